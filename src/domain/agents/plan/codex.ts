import { hookBlock } from "../../feedback/output.ts"
import { planBeforeTurn, planBlockIn, planOfTurn } from "../transcripts/codex.ts"
import { beforeDialog, conversationOf, type HookHost } from "./hookHost.ts"

const PROMPT = "UserPromptSubmit"

/** Every turn ends with a `Stop`. One that is let through brings up Codex's own "Implement this plan?". */
export const codex: HookHost = {
  recognises: ({ hook_event_name }) => hook_event_name === "Stop" || hook_event_name === PROMPT,
  isSubmission: ({ hook_event_name }) => hook_event_name === "Stop",
  planIn: ({ session_id }) => ({ text: "", conversation: conversationOf("codex", session_id) }),
  planInTranscript: (transcript, { hook_event_name, turn_id, last_assistant_message = "" }) =>
    hook_event_name === PROMPT
      ? planBeforeTurn(transcript, turn_id)
      : (planOfTurn(transcript, turn_id) ?? planBlockIn(last_assistant_message)),
  approve: (_, { feedback, message }) =>
    JSON.stringify(feedback === "" ? {} : { systemMessage: `These notes go with your next message.\n\n${message}` }),
  deny: hookBlock,
  undecided: hookBlock,
  after: {
    is: ({ hook_event_name }) => hook_event_name === PROMPT,
    staysOpen: true,
    handOverIn: ({ prompt = "" }) => /^Read the approved plan at (.+) and implement it\.\s*$/.exec(prompt)?.[1],
    tell: (notes) =>
      JSON.stringify({ hookSpecificOutput: { hookEventName: PROMPT, additionalContext: beforeDialog(notes) } })
  }
}
