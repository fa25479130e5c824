import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"
import { hasEnded, holdsUnreadWork, isConcluded } from "./lifecycle.ts"
import { originOf } from "./origin.ts"
import { Origin } from "./request.ts"
import { currentVerdict, pagePath, type Review, uncollectedFeedback } from "./review.ts"
import { Target } from "./subject.ts"
import { unsentCount } from "./threads.ts"

/** A review in a list. */
export const Summary = Schema.Struct({
  id: ReviewId,
  title: Schema.String,
  target: Schema.optional(Target),
  ...Origin.fields,
  /** `uncollected` is feedback that no agent has read; `answered` is feedback that one has. */
  state: Schema.Literal("open", "uncollected", "answered", "approved", "dismissed", "ended"),
  round: Schema.Number,
  drafts: Schema.Number,
  openedAt: Schema.Number,
  pagePath: Schema.String
})
export type Summary = typeof Summary.Type

const stateOf = (review: Review, now: number): Summary["state"] => {
  if (uncollectedFeedback(review).length > 0) return "uncollected"
  const decision = currentVerdict(review)?.decision
  if (decision === "approved" || decision === "dismissed") return decision
  if (hasEnded(review, now)) return "ended"
  return decision === "annotated" ? "answered" : "open"
}

export const summarize = (review: Review, now: number): Summary => ({
  id: review.id,
  title: review.subject.title,
  target: review.subject.target,
  ...originOf(review),
  state: stateOf(review, now),
  round: review.request.round,
  drafts: unsentCount(review),
  openedAt: review.openedAt,
  pagePath: pagePath(review)
})

/** Whether someone still has to do something: the person to decide, or an agent to collect. */
export const isOpen = ({ state }: Summary): boolean => state === "open" || state === "uncollected"

export const canBeCleaned = (review: Review, now: number): boolean =>
  hasEnded(review, now) && !holdsUnreadWork(review) && !(isConcluded(review) && !currentVerdict(review)?.collected)
