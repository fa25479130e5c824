import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as PubSub from "effect/PubSub"
import * as Queue from "effect/Queue"
import type { Event } from "../../domain/review/events.ts"
import { applyRecord, type Review } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { keepRecent } from "../../domain/text/recent.ts"
import { ReviewStore } from "./ReviewStore.ts"

const MOST_CACHED = 200

/** The reviews as they stand now. Changes to one review happen one at a time, and are announced once stored. */
export class Reviews extends Effect.Service<Reviews>()("Reviews", {
  effect: Effect.gen(function* () {
    const store = yield* ReviewStore
    const changes = yield* PubSub.unbounded<ReviewId>()
    const cache = new Map<ReviewId, Review>()
    const changeCounts = new Map<ReviewId, number>()
    const locks = new Map<ReviewId, Effect.Semaphore>()

    // A caller that hangs up must not leave the log and the cache apart.
    const exclusively = <A, E, R>(id: ReviewId, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
      Effect.suspend(() => {
        const lock = locks.get(id) ?? Effect.unsafeMakeSemaphore(1)
        locks.set(id, lock)
        return lock.withPermits(1)(Effect.uninterruptible(work))
      })

    const remember = (review: Review): Review => keepRecent(cache, MOST_CACHED, review.id, review)

    const announce = (id: ReviewId) => {
      changeCounts.set(id, (changeCounts.get(id) ?? 0) + 1)
      return PubSub.publish(changes, id)
    }

    const current = Effect.fnUntraced(function* (id: ReviewId) {
      return cache.get(id) ?? remember(yield* store.load(id))
    })

    const get = Effect.fnUntraced(function* (id: ReviewId) {
      return cache.get(id) ?? (yield* exclusively(id, current(id)))
    })

    const create = <E, R>(
      keys: ReadonlyArray<string>,
      eventsFor: (id: ReviewId) => Effect.Effect<ReadonlyArray<Event>, E, R>
    ) =>
      Effect.flatMap(store.reserveId, (id) =>
        exclusively(
          id,
          Effect.gen(function* () {
            const events = yield* eventsFor(id)
            const created = remember(yield* store.create(id, keys, { at: yield* Clock.currentTimeMillis, events }))
            yield* announce(id)
            return created
          }).pipe(Effect.tapError(() => Effect.ignore(store.remove(id))))
        )
      )

    /** Stores the events that `decide` gives for the present state, all or none, and gives the new state. */
    const update = <E, R>(id: ReviewId, decide: (review: Review) => Effect.Effect<ReadonlyArray<Event>, E, R>) =>
      exclusively(
        id,
        Effect.gen(function* () {
          const review = yield* current(id)
          const events = yield* decide(review)
          if (events.length === 0) return review
          const record = { at: yield* Clock.currentTimeMillis, events }
          yield* store.append(id, record)
          const updated = remember(applyRecord(review, record))
          yield* announce(id)
          return updated
        })
      )

    /** Deletes a review, unless it can be read and `keep` says so. Says whether it did. */
    const remove = (id: ReviewId, keep?: (review: Review) => boolean) =>
      exclusively(
        id,
        Effect.gen(function* () {
          if (keep?.(yield* current(id))) return false
          cache.delete(id)
          yield* store.remove(id)
          yield* announce(id)
          return true
        })
      )

    /** The given reviews, apart from why some cannot be read. */
    const getMany = Effect.fn("Reviews.getMany")(function* (ids: ReadonlyArray<ReviewId>) {
      const [failures, reviews] = yield* Effect.partition(ids, get, { concurrency: 8 })
      return { reviews, unreadable: failures.filter(({ _tag }) => _tag !== "ReviewNotFound") }
    })

    /** Runs `look` now and after each change that matters, until it finds something. */
    const watch = <A, E, R>(
      matters: (id: ReviewId) => boolean,
      look: Effect.Effect<A | undefined, E, R>
    ): Effect.Effect<A, E, R> =>
      Effect.scoped(
        Effect.gen(function* () {
          const changed = yield* PubSub.subscribe(changes)
          for (;;) {
            const found = yield* look
            if (found !== undefined) return found
            yield* Effect.repeat(Queue.takeBetween(changed, 1, 1000), { until: (ids) => [...ids].some(matters) })
          }
        })
      )

    return {
      get,
      create,
      update,
      remove,
      watch,
      getMany,
      /** How often a review has changed since the server started. What was made from it holds while this stays. */
      changeCount: (id: ReviewId): number => changeCounts.get(id) ?? 0,
      ids: store.ids,
      /** Gives an effect that waits for the next changes to any review. */
      changed: Effect.map(PubSub.subscribe(changes), Queue.takeBetween(1, 1000)),
      all: Effect.flatMap(store.ids, getMany),
      under: (key: string) => Effect.flatMap(store.idsUnder(key), getMany),
      newestUnder: (key: string, most = 1) => Effect.flatMap(store.idsUnder(key), (ids) => getMany(ids.slice(-most)))
    }
  })
}) {}
