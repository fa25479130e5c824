import { join } from "node:path"
import * as Effect from "effect/Effect"
import { type McpCall, noMessages, readMcpCall, readMcpPlan, verdictResult } from "../../domain/agents/mcpTools.ts"
import { PLAN_TOOL } from "../../domain/agents/planTool.ts"
import { openedResult } from "../../domain/agents/results.ts"
import { TOOL } from "../../domain/agents/tool.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { CallTooSlow, InvalidCall } from "../../domain/errors/plugin.ts"
import { Delivery, type Receipt } from "../../domain/feedback/delivery.ts"
import { Acknowledged, OpenedReview } from "../../domain/protocol/pluginProtocol.ts"
import { callPerformer } from "../../services/plugin/AgentTool.ts"
import { type PluginRequest, pluginClientOf } from "../../services/plugin/PluginClient.ts"
import { cliRunner } from "../../services/plugin/runCli.ts"
import { impliedFolder, namedFolder, type Start } from "./workingFolder.ts"

/** The strictest clients give a call a minute. */
const CALL_SECONDS = 50
const STARTING_SECONDS = 5

export interface McpOptions {
  readonly installation: { readonly folder: string; readonly version: string }
  readonly start: Start
  readonly waitSeconds: number
}

export interface Client {
  readonly name: string
  readonly roots: Effect.Effect<ReadonlyArray<string>>
}

export interface Answer {
  readonly text: string
  /** To be acknowledged once the text is written out. */
  readonly receipt?: Receipt
}

/** Answers the tools. Each call runs the command anew, so it meets the present settings, server and build. */
export const mcpCalls = ({ installation, start, waitSeconds }: McpOptions) => {
  const command = [process.execPath, join(installation.folder, "plannotator.cjs")] as const
  const cliIn = (folder?: string) =>
    pluginClientOf({ name: "mcp", runCli: cliRunner(command, folder ? { PLANNOTATOR_CWD: folder } : {}) })
  let lastOpenedIn: string | undefined

  /** It outlasts this process, so that a client that restarts continues its reviews. */
  const conversationOf = ({ name }: Client, folder = ""): string => `${name} ${folder}`

  const folderFor = (client: Client, cwd: string | undefined): Effect.Effect<string, Failure> =>
    cwd === undefined ? impliedFolder(start, client.roots) : namedFolder(cwd)

  const open = (conversation: string, request: PluginRequest & { readonly cwd?: string | undefined }) =>
    Effect.tap(cliIn(request.cwd).send(conversation, request, OpenedReview), () => {
      lastOpenedIn = request.cwd
    })

  const perform = callPerformer(cliIn(), { open, openLast: noMessages }, "wait")

  const act = Effect.fn("mcp.act")(function* (client: Client, call: McpCall) {
    if (call.action === "last") return yield* noMessages()
    if (call.action === "wait") {
      const request = { op: "wait", id: call.session, seconds: waitSeconds } as const
      const delivery = yield* cliIn().send(conversationOf(client), request, Delivery)
      return { text: verdictResult(delivery), receipt: delivery.receipt }
    }
    const known = call.action === "list" || call.action === "close" ? lastOpenedIn : undefined
    // An id is enough for a reply.
    const cwd = call.action === "reply" ? "" : yield* folderFor(client, call.cwd ?? known)
    return { text: yield* perform({ conversation: conversationOf(client, cwd), cwd }, call) }
  })

  /** A plan names no file, so without a folder it only loses its links to the project's. */
  const submit = Effect.fn("mcp.submit")(function* (client: Client, input: Readonly<Record<string, unknown>>) {
    const plan = yield* readMcpPlan(input)
    const cwd = yield* Effect.catchTag(folderFor(client, plan.cwd), "NoWorkingFolder", () => Effect.succeed(undefined))
    return {
      text: openedResult(yield* open(conversationOf(client, cwd), { op: "plan", cwd, text: plan.text }), "wait")
    }
  })

  const answer = (
    client: Client,
    tool: string,
    input: Readonly<Record<string, unknown>>
  ): Effect.Effect<Answer, Failure> => {
    if (tool === PLAN_TOOL.name) return submit(client, input)
    if (tool !== TOOL.name) return new InvalidCall({ reason: `there is no tool "${tool}".` })
    return Effect.flatMap(readMcpCall(input), (call) => act(client, call))
  }

  const seconds = Math.max(CALL_SECONDS, waitSeconds + STARTING_SECONDS)

  return {
    answer,
    inTime: Effect.timeoutFail({ duration: seconds * 1000, onTimeout: () => new CallTooSlow({ seconds }) }),
    /** If this fails, the verdict can only be collected again. */
    acknowledge: (receipt: Receipt): Effect.Effect<void> =>
      Effect.ignore(cliIn().send("", { op: "acknowledge", receipt }, Acknowledged))
  }
}
