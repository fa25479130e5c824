import { untoldFixes } from "../review/fixes.ts"
import { carriesNotes } from "../review/request.ts"
import type { Review } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { blockingIn } from "../review/threads.ts"
import { verdictMessage } from "./verdictMessage.ts"

/** What a verdict button means to the agent: in a word or two under its name, and in full. */
export interface Consequence {
  readonly gist: string
  readonly detail: string
}

const LONGEST = 300

const told = (message: string): string => {
  const words = message.replace(/^# .*\s*/, "")
  if (words === "") return "The agent is told nothing."
  return `The agent is told: “${words.length > LONGEST ? `${words.slice(0, LONGEST)}…` : words}”`
}

const SEND: Consequence = {
  gist: "act on this",
  detail: "The agent gets your comments to act on. Nothing is approved, and the review goes on."
}

const WITH_NOTES: Consequence = {
  gist: "go ahead",
  detail: "The agent is told that you approve, and gets your comments as guidance. The review ends."
}

/** They are made from the verdicts' own messages, so that the buttons cannot promise other words than are sent. */
export const consequencesOf = (
  review: Review
): Record<"close" | "done" | "send" | "approve" | "approveWithNotes", Consequence> => {
  const { mode, collector, prompts } = review.request
  const kind = kindOf(review.subject)
  const [closed = "", done = "", approved = ""] = (["dismissed", "annotated", "approved"] as const).map((decision) =>
    verdictMessage(review, decision, "", prompts)
  )
  if (!carriesNotes(mode)) {
    const silence = "The hook prints nothing, which lets the agent go ahead."
    const approve = { gist: "go ahead", detail: `${silence} The review ends.` }
    const close = { gist: "lets it pass", detail: `${silence} Your drafts are kept.` }
    return { close, done: { ...approve, gist: close.gist }, send: SEND, approve, approveWithNotes: approve }
  }
  // A plugin starts no turn for a verdict that gives the agent nothing to do, but a plan's tool call gets an answer.
  const isQuiet = collector === "plugin" && !kind.startsBuilding
  const hasEdits = untoldFixes(review).length > 0
  return {
    close: {
      gist: "no verdict",
      detail: `${told(isQuiet ? "" : closed)} Your drafts are kept, and you can still decide.`
    },
    done: {
      gist: kind.startsBuilding ? "not approved" : "no feedback",
      detail: `${hasEdits ? "The agent gets your own edits, as done, and no comments." : told(isQuiet ? "" : done)} The review ends, with no approval.`
    },
    send: SEND,
    approve:
      blockingIn(review).length > 0
        ? WITH_NOTES
        : {
            gist: "go ahead",
            detail: `${hasEdits ? "The agent is told that you approve, and gets your own edits, as done." : told(isQuiet && !mode.gate ? "" : approved)} The review ends.`
          },
    approveWithNotes: WITH_NOTES
  }
}
