import { copilotHome } from "../../machine/hostHomes.ts"
import { beforeDialog, conversationOf, type HookHost } from "./hookHost.ts"

const TOOL = "exit_plan_mode"

/** An older Copilot CLI would take a line of progress for the answer. */
const PROGRESS_SINCE = "1.0.55"

const deny = (permissionDecisionReason: string): string =>
  JSON.stringify({ permissionDecision: "deny", permissionDecisionReason })

/** Its events do not say whose they are, so they come to `plannotator copilot-plan`. */
export const copilot: HookHost = {
  recognises: () => true,
  isSubmission: ({ toolName = TOOL }) => toolName === TOOL,
  planIn: ({ sessionId }, around) => ({
    text: "",
    file: sessionId && around.resolve(copilotHome(around), "session-state", sessionId, "plan.md"),
    conversation: conversationOf("copilot-cli", sessionId)
  }),
  planIsInFile: true,
  approve: (_, { feedback, message }) =>
    JSON.stringify({
      permissionDecision: "allow",
      additionalContext: feedback === "" ? undefined : beforeDialog(message)
    }),
  deny,
  undecided: deny,
  progress: (message, { variables: { COPILOT_CLI_BINARY_VERSION: version = "0" } }) =>
    version.localeCompare(PROGRESS_SINCE, "en", { numeric: true }) < 0
      ? ""
      : JSON.stringify({ type: "progress", message })
}
