import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type HomeEntry, homeEntry } from "../../domain/review/homeEntry.ts"
import { WEEK_MILLIS } from "../../domain/review/lifecycle.ts"
import { hostNamesOf } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Sources } from "../sources/Sources.ts"
import { Reviews } from "../store/Reviews.ts"

interface Row {
  readonly entry: HomeEntry
  readonly hostNames: ReadonlyArray<string>
  readonly changeCount: number
  /** A review that is left alone ends by itself. */
  readonly goodUntil: number
}

/** Every review in brief. Each log is read once, when the home is first asked for, and again only after it changes. */
export class Home extends Effect.Service<Home>()("Home", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const sources = yield* Sources
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)
    let rows = new Map<ReviewId, Row>()

    /** An entry that has not changed is the same object as last time. */
    const list = Effect.gen(function* () {
      const now = yield* Clock.currentTimeMillis
      const counts = new Map((yield* reviews.ids).map((id) => [id, reviews.changeCount(id)]))
      rows = new Map([...rows].filter(([id, row]) => row.changeCount === counts.get(id) && now < row.goodUntil))
      const found = yield* reviews.getMany([...counts.keys()].filter((id) => !rows.has(id)))
      for (const review of found.reviews) {
        const endsAt = review.updatedAt + WEEK_MILLIS
        rows.set(review.id, {
          entry: homeEntry(review, now),
          hostNames: hostNamesOf(review),
          changeCount: counts.get(review.id) ?? 0,
          goodUntil: now <= endsAt ? endsAt : Number.POSITIVE_INFINITY
        })
      }
      return {
        entries: [...rows.values()].map(({ entry }) => entry),
        unreadable: found.unreadable.map(({ message }) => message)
      }
    }).pipe(oneAtATime, Effect.withSpan("Home.list"))

    /** The names under which any review may be reached. */
    const hostNames = Effect.map(list, () => [...new Set([...rows.values()].flatMap((row) => row.hostNames))])

    /** A row does without its size if the content cannot be read. Opening the review says why. */
    const sizes = (ids: ReadonlyArray<ReviewId>) =>
      Effect.forEach(ids, (id) =>
        Effect.orElseSucceed(
          Effect.flatMap(reviews.get(id), (review) => sources.of(review).size(review)),
          () => ""
        )
      )

    return { list, hostNames, sizes }
  })
}) {}
