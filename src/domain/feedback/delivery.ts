import { Decision, Verdict } from "../review/events.ts"
import { isConcluded } from "../review/lifecycle.ts"
import { carriesNotes, Mode } from "../review/request.ts"
import {
  currentVerdict,
  type Review,
  requestsOf,
  type StoredRequest,
  type StoredVerdict,
  uncollectedFeedback,
  verdictsOn
} from "../review/review.ts"
import { Subject } from "../review/subject.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"
import { inOneText } from "./nextSteps.ts"
import { replacedMessage, verdictMessage } from "./verdictMessage.ts"

/** What to acknowledge once a delivery has been written out or taken by its host. */
export const Receipt = Schema.Struct({ review: ReviewId, verdicts: Schema.Array(Schema.Number) })
export type Receipt = typeof Receipt.Type

/** A verdict on its way to the agent, with all the feedback that has not reached it yet. */
export const Delivery = Schema.Struct({
  /** The same each time that this is delivered, so that a host can drop a repeat. */
  id: Schema.String,
  receipt: Receipt,
  /** The request on which the verdict was given. */
  request: Schema.String,
  subject: Subject,
  mode: Mode,
  decision: Decision,
  by: Verdict.fields.by,
  choice: Verdict.fields.choice,
  /** The formatted comments; empty if there are none. */
  feedback: Schema.String,
  commentCount: Schema.Number,
  /** The verdict in words, with the feedback in it. */
  message: Schema.String,
  /** What an approval covers, where its fixed words do not say. */
  caveat: Schema.optional(Schema.String)
})
export type Delivery = typeof Delivery.Type

/** Whether the agent goes ahead on this. A hook reads an empty Done as it reads an approval. */
export const letsPass = ({ decision, feedback, mode }: Delivery): boolean =>
  decision === "approved" || (decision === "annotated" && feedback === "" && mode.output === "hook")

const deliveryOf = (review: Review, request: StoredRequest, verdict: StoredVerdict): Delivery => {
  const { decision } = verdict
  // Feedback that this answer has no room for stays uncollected.
  const hasRoom = decision === "annotated" || (decision === "approved" && carriesNotes(request.mode))
  const earlier = hasRoom ? uncollectedFeedback(review).filter(({ n }) => n < verdict.n) : []
  const verdicts = [...earlier, verdict]
  const feedback = inOneText(verdicts)
  return {
    id: `${review.id}-${verdict.n}`,
    receipt: { review: review.id, verdicts: verdicts.map(({ n }) => n) },
    request: verdict.request,
    subject: review.subject,
    mode: request.mode,
    decision,
    by: verdict.by,
    choice: verdict.choice,
    feedback,
    commentCount: verdicts.reduce((sum, { comments }) => sum + comments.length, 0),
    message:
      verdict.by === "newer-request"
        ? replacedMessage(review.subject, review.id)
        : verdictMessage(review, decision, feedback, request.prompts)
  }
}

/** The answer to one request. It is never another request's verdict, so an approval cannot be replayed. */
export const answerTo = (review: Review, requestId: string): Delivery | undefined => {
  const request = requestsOf(review).find(({ id }) => id === requestId)
  const verdicts = verdictsOn(review, requestId)
  const verdict =
    verdicts.findLast(({ decision, collected }) => decision !== "dismissed" && !collected) ?? verdicts.at(-1)
  return request && verdict && deliveryOf(review, request, verdict)
}

/** Uncollected feedback if there is any; else the verdict on the newest request. */
export const latestAnswer = (review: Review): Delivery | undefined => {
  const current = currentVerdict(review)
  const batch = uncollectedFeedback(review).at(-1)
  const { id, mode } = review.request
  // A strict gate would have ended on its feedback, so a later approval does not turn that into notes.
  const refusal = uncollectedFeedback(review).findLast(
    ({ request, decision }) => mode.output === "strict" && request === id && decision === "annotated"
  )
  const comesWithCurrent = isConcluded(review) && current?.collected === false && carriesNotes(mode)
  const verdict = refusal ?? (comesWithCurrent ? current : (batch ?? current))
  return verdict && deliveryOf(review, review.request, verdict)
}

/** What the review's plugin has yet to take. */
export const owedToPlugin = (review: Review): Delivery | undefined => {
  const isOwed = currentVerdict(review)?.collected === false || uncollectedFeedback(review).length > 0
  return review.request.collector === "plugin" && isOwed ? latestAnswer(review) : undefined
}

/** Feedback on the present content that no agent has read, which a repeated command prints at once. */
export const waitingFeedback = (review: Review): Delivery | undefined => {
  const batch = uncollectedFeedback(review).at(-1)
  return batch?.decision === "annotated" && batch.revision === review.revision
    ? deliveryOf(review, review.request, batch)
    : undefined
}

/** The requests whose callers may be behind a `wait`: the newest, and those that it replaced before they had a verdict. */
export const unansweredRequests = (review: Review): ReadonlyArray<StoredRequest> => {
  const wasAnswered = ({ id }: StoredRequest): boolean =>
    verdictsOn(review, id).some(({ by }) => by !== "newer-request")
  return requestsOf(review).slice(review.earlierRequests.findLastIndex(wasAnswered) + 1)
}

/** What `wait` has to know of a review. It cannot tell whose command was cut off, so a strict gate among them rules. */
export const Waiting = Schema.Struct({
  /** The newest request's. */
  mode: Mode,
  /** The newest request that required approval, if any ever did. */
  gate: Schema.optional(Schema.String),
  wasStrict: Schema.Boolean
})
export type Waiting = typeof Waiting.Type

export const waitingOf = (review: Review): Waiting => {
  const gate = requestsOf(review).findLast(({ mode }) => mode.requireApproval)
  return {
    mode: review.request.mode,
    gate: gate?.id,
    wasStrict: requestsOf(review).some(({ mode }) => mode.output === "strict")
  }
}
