import * as Effect from "effect/Effect"
import { answerersKind } from "../../domain/ask/question.ts"
import type { DiskState, ReviewView } from "../../domain/protocol/pageProtocol.ts"
import { lastLook, revisionsOf, unchangedSince } from "../../domain/review/history.ts"
import { isConcluded, offersApproval } from "../../domain/review/lifecycle.ts"
import { carriesNotes } from "../../domain/review/request.ts"
import { currentVerdict, type Review, uncollectedFeedback } from "../../domain/review/review.ts"
import { kindOf } from "../../domain/review/subjectKinds.ts"
import { diffViewOf } from "../../domain/revisions/shownDiffs.ts"
import { Sources } from "../sources/Sources.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** A review as its page sees it. */
export class PageViews extends Effect.Service<PageViews>()("PageViews", {
  effect: Effect.gen(function* () {
    const locator = yield* AnchorLocator
    const sources = yield* Sources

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
        isCompared: !kindOf(subject).isLive,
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
        outcome: verdict && {
          decision: verdict.decision,
          by: verdict.by,
          leavesOut: verdict.leavesOut,
          commentCount: verdict.comments.length
        },
        uncollected:
          uncollectedFeedback(review).length > 0 || (verdict?.collected === false && verdict.decision !== "dismissed")
      } satisfies ReviewView as ReviewView
    })

    /** What an open page should announce. Nothing if the `known` stamp still holds. */
    const diskState = Effect.fn(function* (review: Review, known: string) {
      const source = sources.of(review)
      const stamp = yield* source.stamp(review)
      if (stamp === known) return null
      const changes = (yield* source.changes(review, "notice")).map((change) => ({
        path: change.path,
        what: "difference" in change ? change.difference.what : ("edited" as const),
        problem: "failure" in change ? change.failure.message : undefined
      }))
      return { stamp, changes } satisfies DiskState
    })

    return { of, diskState }
  })
}) {}
