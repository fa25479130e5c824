import type { Surroundings } from "../../machine/hostHomes.ts"
import * as Schema from "../../Schema.ts"
import { beforeDialog, conversationOf, type HookEvent, type HookHost, textOrNone } from "./hookHost.ts"

const TOOL = "exit_plan_mode"

const plansFolder = ({ transcript_path, session_id }: HookEvent, { variables, resolve }: Surroundings) =>
  variables.GEMINI_PLANS_DIR ||
  (transcript_path && session_id && resolve(transcript_path, "../..", session_id, "plans"))

/** The path, read from the project's folder, if that is a file in the plans folder. */
const amongPlans = (name: string, event: HookEvent, around: Surroundings): string | undefined => {
  const [file, plans] = [around.resolve(event.cwd ?? around.cwd, name), plansFolder(event, around)]
  const prefix = plans && around.resolve(plans, "_").slice(0, -1)
  return prefix && file.startsWith(prefix) ? file : undefined
}

const planFileIn = (event: HookEvent, around: Surroundings): string | undefined => {
  const name = textOrNone(event.tool_input?.plan_filename ?? event.tool_input?.plan_path)?.trim()
  return (
    name &&
    (amongPlans(name, event, around) ?? around.resolve(plansFolder(event, around) || (event.cwd ?? around.cwd), name))
  )
}

const isWritten = Schema.is(Schema.Struct({ returnDisplay: Schema.Struct({ filePath: Schema.String }) }))

/** By the tool's result: while planning, its input may be a bare name that is meant for the plans folder. */
const draftFileIn = (event: HookEvent, around: Surroundings): string | undefined =>
  isWritten(event.tool_response) ? amongPlans(event.tool_response.returnDisplay.filePath, event, around) : undefined

const deny = (reason: string): string => JSON.stringify({ decision: "deny", reason })

export const gemini: HookHost = {
  recognises: ({ hook_event_name, tool_name }) =>
    tool_name === TOOL || hook_event_name === "BeforeTool" || hook_event_name === "AfterTool",
  isSubmission: ({ tool_name }) => tool_name === TOOL,
  planIn: (event, around) => ({
    text: "",
    file: planFileIn(event, around),
    conversation: conversationOf("gemini-cli", event.session_id)
  }),
  planIsInFile: true,
  // Only the person sees a `systemMessage`. The agent gets the notes after the tool has run.
  approve: (_, { feedback, message }) => JSON.stringify(feedback === "" ? {} : { systemMessage: message }),
  deny,
  undecided: deny,
  drafting: { fileIn: draftFileIn, show: (systemMessage) => JSON.stringify({ systemMessage }) },
  after: {
    is: ({ hook_event_name, tool_name }) => hook_event_name === "AfterTool" && tool_name === TOOL,
    staysOpen: true,
    tell: (notes) =>
      JSON.stringify({ hookSpecificOutput: { hookEventName: "AfterTool", additionalContext: beforeDialog(notes) } })
  }
}
