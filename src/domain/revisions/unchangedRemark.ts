import type { Placed } from "../feedback/feedback.ts"
import { isInProject, type Written } from "../review/threads.ts"
import { isOnPastText } from "./cursor.ts"

type Remark = Placed<Omit<Written, "author" | "status">> & Partial<Pick<Written, "author">>

/**
 * What to say when the agent has the last word in a thread, and what it was asked about stands as it did at the
 * feedback that it answers. Nothing is said of what a script draws or of the project's other files, since
 * those change with no new revision.
 */
export const unchangedRemark = (thread: Remark, last: Remark | undefined, revision: number): string | undefined => {
  const { author, kind, anchor, place, sentIn } = thread
  const asked = last?.answersRevision
  if (asked === undefined || author === "agent" || kind === "answer" || anchor?.type === "rendered") return undefined
  if (isInProject(anchor)) return undefined
  const changedIn = anchor?.type === "text" ? place?.changedIn : revision
  if (changedIn === undefined || changedIn > asked) return undefined
  const what =
    anchor?.type !== "text" ? "nothing has" : isOnPastText(anchor) ? "this file has not" : "this text has not"
  const hasChangedBefore = changedIn > (sentIn?.revision ?? 0) || place?.state === "edited"
  return `The agent replied, but ${what} changed${hasChangedBefore ? " since your last feedback" : ""}.`
}
