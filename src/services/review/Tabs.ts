import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import { dismissal, endsWithItsLastTab } from "../../domain/review/lifecycle.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Reviews } from "../store/Reviews.ts"

const LAST_TAB_GRACE = "30 seconds"

/** How long after the server's start a tab from before may still be finding its way back. */
const RECONNECT_MILLIS = 1200

/** Which reviews are on a screen. */
export class Tabs extends Effect.Service<Tabs>()("Tabs", {
  scoped: Effect.gen(function* () {
    const reviews = yield* Reviews
    const startedAt = yield* Clock.currentTimeMillis
    const dismissals = yield* FiberMap.make<ReviewId>()
    const counts = new Map<ReviewId, number>()
    let homes = 0

    const dismissLater = Effect.fn("Tabs.dismissLater")(function* (id: ReviewId) {
      const { request } = yield* reviews.get(id)
      yield* Effect.sleep(LAST_TAB_GRACE)
      yield* reviews.update(id, (review) =>
        Effect.succeed(
          review.request.id === request.id && endsWithItsLastTab(review) ? dismissal(review, "closed-tab") : []
        )
      )
    }, Effect.ignore)

    const opened = (id: ReviewId): Effect.Effect<void> =>
      Effect.suspend(() => {
        counts.set(id, (counts.get(id) ?? 0) + 1)
        return FiberMap.remove(dismissals, id)
      })

    /** A lost connection or a sleeping laptop is not a closed tab. */
    const gone = (id: ReviewId, how: "closed" | "lost"): Effect.Effect<void> =>
      Effect.suspend(() => {
        const left = (counts.get(id) ?? 1) - 1
        if (left > 0) counts.set(id, left)
        else counts.delete(id)
        return left === 0 && homes === 0 && how === "closed"
          ? FiberMap.run(dismissals, id, Effect.interruptible(dismissLater(id)))
          : Effect.void
      })

    /** Whoever leaves a review for the home still has it before them, so it goes on waiting. */
    const showingHome = Effect.acquireRelease(
      Effect.suspend(() => {
        homes++
        return FiberMap.clear(dismissals)
      }),
      () => Effect.sync(() => homes--)
    )

    const isShown = Effect.fn("Tabs.isShown")(function* (id: ReviewId) {
      while (!counts.has(id) && (yield* Clock.currentTimeMillis) < startedAt + RECONNECT_MILLIS) yield* Effect.sleep(50)
      return counts.has(id)
    })

    return { opened, gone, showingHome, isShown }
  })
}) {}
