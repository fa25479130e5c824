import * as Effect from "effect/Effect"
import type { DiskState } from "../../domain/protocol/pageProtocol.ts"
import { reviewView } from "../../domain/protocol/reviewView.ts"
import type { Review } from "../../domain/review/review.ts"
import { Sources } from "../sources/Sources.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** A review as its page sees it, with each comment placed in the present text. */
export const viewOf = Effect.fn("pageViews.viewOf")(function* (review: Review) {
  const { place } = yield* AnchorLocator
  const threads = review.threads.filter(({ status }) => status !== "removed")
  const source = (yield* Sources).of(review)
  const hasProject = (yield* source.project(review)) !== undefined
  const readOnly = yield* source.writer.readOnly(review)
  return reviewView(
    review,
    yield* place(review, threads),
    yield* place(review, review.unfinished),
    hasProject,
    readOnly
  )
})

/** What an open page should announce. Nothing if the `known` stamp still holds. */
export const diskState = Effect.fn("pageViews.diskState")(function* (
  review: Review,
  known: { readonly stamp: string }
) {
  const source = (yield* Sources).of(review)
  const stamp = yield* source.stamp(review)
  if (stamp === known.stamp) return null
  const changes = (yield* source.changes(review, "notice")).map((change) => ({
    path: change.path,
    what: "difference" in change ? change.difference.what : ("edited" as const),
    problem: "failure" in change ? change.failure.message : undefined
  }))
  return { stamp, changes } satisfies DiskState
})
