import * as Effect from "effect/Effect"
import type { DiskState } from "../../domain/protocol/pageProtocol.ts"
import { reviewView } from "../../domain/protocol/reviewView.ts"
import type { Review } from "../../domain/review/review.ts"
import { Sources } from "../sources/Sources.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** What the server tells a page about its review. */
export class PageViews extends Effect.Service<PageViews>()("PageViews", {
  effect: Effect.gen(function* () {
    const locator = yield* AnchorLocator
    const sources = yield* Sources

    const of = Effect.fn(function* (review: Review) {
      const threads = review.threads.filter(({ status }) => status !== "removed")
      return reviewView(review, yield* locator.place(review, threads), yield* locator.place(review, review.unfinished))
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
