import * as Either from "effect/Either"
import { InvalidCall } from "../errors/plugin.ts"
import type { Delivery } from "../feedback/delivery.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"
import { turnOn } from "./notices.ts"
import { PLAN_TOOL, readPlanCall } from "./planTool.ts"
import { QUESTION_SYNTAX } from "./questionSyntax.ts"
import { CALLS, call, callReader, TOOL, type ToolCall } from "./tool.ts"

// The tools as an MCP server offers them. A server cannot start a turn, so the agent collects the verdict with `wait`.

const WAIT = call("wait", { session: ReviewId })
const calls = { ...CALLS, wait: WAIT }
const InFolder = Schema.Struct({ cwd: Schema.optional(Schema.String) })

export type McpCall = (ToolCall | typeof WAIT.Type) & typeof InFolder.Type

const cwd = { type: "string", description: "the absolute path of the project's folder, in which you work" }

const properties = {
  ...TOOL.inputSchema.properties,
  action: { type: "string", enum: Object.keys(calls), description: `one of ${Object.keys(calls).join(", ")}` },
  session: { type: "string", description: 'a review id such as pn-3fa91c (wait, close, reply); for close also "all"' },
  cwd
}

export const MCP_TOOLS = [
  {
    name: TOOL.name,
    description: [
      "Ask the person to review something in their browser: documents, a folder or a URL (annotate), or code changes (review). Give cwd.",
      "That returns at once with an id and a link. Then call wait with that id as session, again and again until it gives the verdict.",
      "To show a revised version, open the same target again. reply answers the person's comments; list and close act on this project's reviews.",
      QUESTION_SYNTAX
    ].join(" "),
    inputSchema: { type: "object" as const, properties, required: ["action"] }
  },
  {
    name: PLAN_TOOL.name,
    description: `Submit your plan to the person, who reviews it in their browser. It returns at once: collect the verdict with the action wait of the ${TOOL.name} tool. If that is feedback, revise the plan and submit all of it again. Start on the work only once the verdict says that the plan is approved. ${QUESTION_SYNTAX}`,
    inputSchema: {
      type: "object" as const,
      properties: { ...PLAN_TOOL.inputSchema.properties, cwd },
      required: ["plan"]
    }
  }
]

export const readMcpCall = callReader<McpCall>({ calls, common: InFolder.fields, properties })

export const readMcpPlan = (input: Readonly<Record<string, unknown>>) =>
  Either.all({
    text: readPlanCall(input),
    cwd:
      !input.cwd || typeof input.cwd === "string"
        ? Either.right(input.cwd ? String(input.cwd) : undefined)
        : Either.left(wrongFolder(input.cwd))
  })

export const wrongFolder = (given: unknown): InvalidCall =>
  new InvalidCall({ reason: `"cwd" is wrong: ${JSON.stringify(given)}. It is: ${cwd.description}.` })

export const noMessages = (): InvalidCall =>
  new InvalidCall({
    reason: "last needs your messages, which MCP does not give. Write the text to a file, and annotate that."
  })

const CLOSED =
  "The review was closed without a verdict. Nothing is approved. Stop waiting, and ask the person how to go on."

/** Unlike a later turn, a call has to be answered whatever the verdict was. */
export const verdictResult = (delivery: Delivery): string =>
  turnOn({ ...delivery, message: delivery.decision === "dismissed" ? CLOSED : delivery.message })
