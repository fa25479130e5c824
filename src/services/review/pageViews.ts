import * as Effect from "effect/Effect"
import type { DiskState, ViewUpdate } from "../../domain/protocol/pageProtocol.ts"
import { reviewView } from "../../domain/protocol/reviewView.ts"
import type { Review } from "../../domain/review/review.ts"
import { Sources } from "../sources/Sources.ts"
import { AnchorLocator } from "./AnchorLocator.ts"
import { PlacedThreads } from "./PlacedThreads.ts"

/** A review as its page sees it, with each comment placed in the present text. `since` is the page's own sequence. */
export const viewOf = Effect.fn("pageViews.viewOf")(function* (review: Review, since?: number) {
  const { merge, ...written } = yield* (yield* PlacedThreads).of(review, since)
  const unfinished = yield* (yield* AnchorLocator).place(review, review.unfinished)
  const source = (yield* Sources).of(review)
  const hasProject = (yield* source.project(review)) !== undefined
  const view = reviewView(review, { ...written, unfinished }, hasProject, yield* source.writer.readOnly(review))
  return { ...view, merge } satisfies ViewUpdate as ViewUpdate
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
