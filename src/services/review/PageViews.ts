import * as Effect from "effect/Effect"
import { answerersKind } from "../../domain/ask/question.ts"
import { SUBJECT_KINDS } from "../../domain/feedback/subjectKinds.ts"
import type { ReviewView } from "../../domain/protocol/pageProtocol.ts"
import { lastLook, revisionsOf, unchangedSince } from "../../domain/review/history.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import { carriesNotes } from "../../domain/review/request.ts"
import { currentVerdict, offersApproval, type Review, uncollectedFeedback } from "../../domain/review/review.ts"
import { diffViewOf } from "../../domain/revisions/looks.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** A review as its page sees it. */
export class PageViews extends Effect.Service<PageViews>()("PageViews", {
  effect: Effect.gen(function* () {
    const locator = yield* AnchorLocator

    const of = Effect.fn(function* (review: Review) {
      const { id, sequence, subject, revision, documents, request } = review
      const verdict = currentVerdict(review)
      const threads = review.threads.filter(({ status }) => status !== "removed")
      return {
        id,
        sequence,
        subject,
        revision,
        revisions: revisionsOf(review),
        lastLook: lastLook(review),
        unchangedSince: unchangedSince(review),
        isCompared: !SUBJECT_KINDS[subject.kind].isLive,
        documents,
        texts: review.texts,
        fileChanges: review.fileChanges,
        diff: diffViewOf(review),
        request: {
          id: request.id,
          round: request.round,
          // A plugin stops listening to a review that has ended.
          ask: isConcluded(review) ? undefined : answerersKind(request),
          gate: offersApproval(review),
          choices: request.choices,
          carriesNotes: carriesNotes(request.mode)
        },
        threads: yield* locator.place(review, threads),
        replies: review.replies.filter(({ status }) => status !== "removed"),
        unfinished: yield* locator.place(review, review.unfinished),
        concluded: isConcluded(review),
        verdicts: review.verdicts.length,
        outcome: verdict && { decision: verdict.decision, by: verdict.by, commentCount: verdict.comments.length },
        uncollected:
          uncollectedFeedback(review).length > 0 || (verdict?.collected === false && verdict.decision !== "dismissed")
      } satisfies ReviewView as ReviewView
    })

    return { of }
  })
}) {}
