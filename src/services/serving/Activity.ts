import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { isUndecided, WEEK_MILLIS } from "../../domain/review/lifecycle.ts"
import { Reviews } from "../store/Reviews.ts"

const IDLE_MILLIS = 30 * 60 * 1000

/** Knows when the server is no longer needed. */
export class Activity extends Effect.Service<Activity>()("Activity", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    let underWay = 0
    let lastAt = yield* Clock.currentTimeMillis

    const step = (by: number) =>
      Effect.map(Clock.currentTimeMillis, (now) => {
        underWay += by
        lastAt = now
      })

    const during = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
      Effect.acquireUseRelease(
        step(1),
        () => work,
        () => step(-1)
      )

    /** Returns after half an hour without a request. An undecided review keeps its link alive for up to a week. */
    const untilIdle = Effect.gen(function* () {
      for (let until = lastAt + IDLE_MILLIS; ; ) {
        yield* Effect.sleep(Math.min(IDLE_MILLIS, until - (yield* Clock.currentTimeMillis)))
        const stored = yield* Effect.orElseSucceed(
          Effect.map(reviews.all, (all) => all.reviews),
          () => []
        )
        const now = yield* Clock.currentTimeMillis
        until = Math.max(
          (underWay > 0 ? now : lastAt) + IDLE_MILLIS,
          ...stored.filter(isUndecided).map(({ updatedAt }) => updatedAt + WEEK_MILLIS)
        )
        if (until <= now) return
      }
    })

    return { during, untilIdle }
  })
}) {}
