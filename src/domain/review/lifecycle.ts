import type { Event, Verdict } from "./events.ts"
import type { Conversation } from "./request.ts"
import { currentVerdict, documentAt, type Review, uncollectedFeedback, wasAnsweredInTerminal } from "./review.ts"
import type { Document } from "./subject.ts"
import { kindOf } from "./subjectKinds.ts"
import { draftsOf } from "./threads.ts"

export const WEEK_MILLIS = 7 * 24 * 60 * 60 * 1000

/** An approval or a Done is the last word, even if it tells of the person's own edits. */
export const isConcluded = (review: Review): boolean => {
  const verdict = currentVerdict(review)
  return verdict?.decision === "approved" || (verdict?.decision === "annotated" && verdict.comments.length === 0)
}

/** Whether deleting the review would lose something that the person wrote and no agent has read. */
export const holdsUnreadWork = (review: Review): boolean =>
  draftsOf(review).length + review.unfinished.length + uncollectedFeedback(review).length > 0

/** An ended review is not continued: opening the same thing starts a new one. */
export const hasEnded = (review: Review, now: number): boolean =>
  isConcluded(review) ||
  wasAnsweredInTerminal(review) ||
  (now - review.updatedAt > WEEK_MILLIS && !holdsUnreadWork(review))

export const isUndecided = (review: Review): boolean => currentVerdict(review) === undefined

const REVISING_MILLIS = 60 * 60 * 1000

/** Its agent has read the verdict lately, so a new request takes nobody's place. */
export const awaitsNextRound = (review: Review, now: number): boolean =>
  currentVerdict(review)?.collected === true && !hasEnded(review, now) && now - review.updatedAt < REVISING_MILLIS

export const offersApproval = (review: Review): boolean =>
  (review.request.mode.gate || kindOf(review.subject).isAlwaysGate === true) && !wasAnsweredInTerminal(review)

/** Whether the page on which a verdict was given was showing what the review holds now. */
export const isAboutPresent = (review: Review, seen: Pick<Verdict, "revision" | "snapshot">): boolean =>
  seen.revision === review.revision && seen.snapshot === (review.diff?.run ?? review.diff)?.snapshot

/** Dismisses the newest request, unless it has its verdict. An answer in the terminal also follows a Close or feedback. */
export const dismissal = (review: Review, by: Verdict["by"]): ReadonlyArray<Event> =>
  isUndecided(review) || (by === "terminal" && !hasEnded(review, review.updatedAt))
    ? [
        {
          type: "decided",
          verdict: {
            request: review.request.id,
            decision: "dismissed",
            by,
            revision: review.revision,
            comments: [],
            feedback: ""
          }
        }
      ]
    : []

/** Under a hook a dismissal could be read as a pass, and with nobody blocked there is nothing to release. */
export const endsWithItsLastTab = ({ request, subject }: Review): boolean =>
  request.collector === "command" && request.mode.output !== "hook" && !kindOf(subject).outlivesItsTabs

/** Those of `documents` that the review does not hold in that state. */
export const unheldAmong = (review: Review, documents: ReadonlyArray<Document>): ReadonlyArray<Document> =>
  documents.filter(({ path, hash, format, convertedFrom }) => {
    const held = documentAt(review, path)
    return held?.hash !== hash || held.format !== format || held.convertedFrom !== convertedFrom
  })

export const conversationKey = ({ host, id }: Conversation): string => JSON.stringify(["conversation", host, id])

export const PLAN_IDENTITY: ReadonlyArray<string> = ["plan"]

/** Two openings with the same key are of the same thing. */
export const identityKey = (identity: ReadonlyArray<string>, conversation: Conversation | undefined): string =>
  JSON.stringify(["identity", identity, conversation?.host, conversation?.id])
