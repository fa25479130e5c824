import { hasEnded, WEEK_MILLIS } from "./lifecycle.ts"
import { canHaveNextRound } from "./nextRound.ts"
import { currentVerdict, type Review, uncollectedFeedback } from "./review.ts"

/** Whom a review is waiting for. */
export type Turn = "person" | "agent" | "uncollected" | "done"

export const turnOf = (review: Review, now: number): Turn => {
  const verdict = currentVerdict(review)
  const isOver = hasEnded(review, now)
  if (!verdict && !isOver) return "person"
  // A verdict with no words loses nothing by being left, so it is not held up for ever.
  const isOwed =
    verdict?.collected === false && verdict.decision !== "dismissed" && now - review.updatedAt < WEEK_MILLIS
  if (isOwed || uncollectedFeedback(review).length > 0) return "uncollected"
  return isOver || verdict?.decision === "dismissed" || !canHaveNextRound(review.subject) ? "done" : "agent"
}

/** When the present turn began. An agent that asks again before it has an answer does not lose its place in the queue. */
export const turnSince = (review: Review): number =>
  (currentVerdict(review) ? review.decidedAt : undefined) ?? review.askedAt
