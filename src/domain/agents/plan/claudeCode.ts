import { entriesOf, hasResultSince } from "../transcripts/claudeCode.ts"
import { conversationOf, type HookEvent, type HookHost, textOrNone } from "./hookHost.ts"

const TOOL = "ExitPlanMode"

const answer = (hookEventName: string, fields: object): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } })

const isWriting = ({ hook_event_name, tool_name }: HookEvent): boolean =>
  hook_event_name === "PostToolUse" && (tool_name === "Write" || tool_name === "Edit")

const draftFileIn = (event: HookEvent): string | undefined =>
  isWriting(event) && event.permission_mode === "plan" && !event.agent_id
    ? textOrNone(event.tool_input?.file_path)
    : undefined

export const claudeCode: HookHost = {
  recognises: (event) => (event.tool_name ?? TOOL) === TOOL || isWriting(event),
  isSubmission: ({ hook_event_name = "PermissionRequest" }) => hook_event_name === "PermissionRequest",
  planIn: ({ tool_input, session_id }) => ({
    text: textOrNone(tool_input?.plan) ?? "",
    file: textOrNone(tool_input?.planFilePath),
    conversation: conversationOf("claude-code", session_id)
  }),
  choices: [
    { id: "default", label: "Ask before edits" },
    { id: "acceptEdits", label: "Accept edits" },
    { id: "auto", label: "Auto mode" }
  ],
  approve: ({ tool_input }, { choice }) =>
    answer("PermissionRequest", {
      decision: {
        behavior: "allow",
        // Without it the approval is ignored, and the terminal's dialog stays up.
        updatedInput: tool_input,
        updatedPermissions: choice && [{ type: "setMode", mode: choice, destination: "session" }]
      }
    }),
  deny: (message) => answer("PermissionRequest", { decision: { behavior: "deny", message } }),
  // Claude Code's own dialog is open all the while, and then decides.
  undecided: () => "",
  hasMovedOn: (transcript, since) => hasResultSince(entriesOf(transcript), TOOL, since),
  drafting: { fileIn: draftFileIn, show: (systemMessage) => JSON.stringify({ systemMessage }) },
  after: {
    is: (event) => event.hook_event_name === "PostToolUse" && !isWriting(event),
    tell: (additionalContext) => answer("PostToolUse", { additionalContext })
  }
}
