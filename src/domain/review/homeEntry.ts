import type { Review } from "./review.ts"
import { kindOf } from "./subjectKinds.ts"
import { summarize } from "./summary.ts"
import { unreadCount } from "./threads.ts"
import { turnOf, turnSince } from "./turn.ts"

/** A review's row on the home. */
export const homeEntry = (review: Review, now: number) => ({
  ...summarize(review, now),
  kind: kindOf(review.subject).label,
  request: review.request.id,
  /** Differs whenever its size may. */
  content: `${review.id} ${review.revision} ${review.diff?.snapshot ?? ""}`,
  turn: turnOf(review, now),
  since: turnSince(review),
  unread: unreadCount(review),
  /** How many threads it has. */
  comments: review.threads.filter(({ status }) => status !== "removed").length,
  /** Every comment and reply, for the search. */
  said: [...review.threads, ...review.replies].flatMap(({ status, body, choices = [] }) =>
    status === "removed" ? [] : [...choices, body].filter(Boolean)
  )
})
export type HomeEntry = ReturnType<typeof homeEntry>
