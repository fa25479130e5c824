import type { Placed } from "../feedback/feedback.ts"
import { currentVerdict, type Review } from "../review/review.ts"
import type { Document } from "../review/subject.ts"
import { kindOf } from "../review/subjectKinds.ts"
import { repliesTo, type Thread, type Written } from "../review/threads.ts"
import type { PlanThread, PlanWords } from "./model.ts"

/** The document that an approval of this review makes a plan, if it does. */
export const planIn = ({ subject, documents: [first] }: Review): Document | undefined =>
  kindOf(subject).mayBePlan && first?.format === "markdown" && !first.convertedFrom ? first : undefined

export const isApprovedPlan = (review: Review): boolean =>
  planIn(review) !== undefined && currentVerdict(review)?.decision === "approved"

/** The store's index of the plans that were approved in a worktree, and of those on one branch of it. */
export const worktreeKey = (root: string): string => JSON.stringify(["plans", root])
export const branchKey = (root: string, branch: string | undefined): string =>
  JSON.stringify(["plans", root, branch ?? ""])

const wordsOf = ({ kind, body, choices, author, images = [] }: Written): PlanWords => ({
  kind,
  body,
  choices,
  author,
  imageCount: images.length
})

/** A thread of an approved plan, for reading only. What was never sent is left out. */
export const planThread = (plan: Review, thread: Placed<Thread>): PlanThread => {
  const { n, place, anchor, resolved } = thread
  const replies = repliesTo(plan, thread).filter(({ status }) => status === "sent")
  const notes = currentVerdict(plan)?.comments ?? []
  const isInText = place && place.state !== "outdated" && place.hash === planIn(plan)?.hash
  return {
    ...wordsOf(thread),
    n,
    quote: place?.quote ?? anchor?.quote,
    span: isInText ? { start: place.start, end: place.end } : undefined,
    resolved,
    isNote: [thread, ...replies].some(({ key }) => notes.includes(key)),
    replies: replies.map(wordsOf)
  }
}
