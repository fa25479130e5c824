import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { type Delivery, waitingFeedback } from "../../domain/feedback/delivery.ts"
import type { Input } from "../../domain/protocol/serverProtocol.ts"
import { awaitsNextRound, conversationKey, dismissal, hasEnded, identityKey } from "../../domain/review/lifecycle.ts"
import { pagePath, type Review, requestsOf, uncollectedFeedback } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Sources } from "../sources/Sources.ts"
import { Callers } from "../store/Callers.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"
import { Tabs } from "./Tabs.ts"

const opened = (review: Review, notice?: string) => ({
  id: review.id,
  pagePath: pagePath(review),
  notices: notice ? [notice] : []
})

/** Takes in an opening: it continues the review of the same thing, or starts one. */
export class Intake extends Effect.Service<Intake>()("Intake", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const sources = yield* Sources
    const callers = yield* Callers
    const tabs = yield* Tabs
    const locator = yield* AnchorLocator
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const start = Effect.fn("Intake.start")(function* (key: string, input: Input<"open">) {
      const { request, subject } = input
      let afterwards: ((review: Review) => Effect.Effect<void>) | undefined
      const review = yield* reviews.create(
        [key, ...(request.conversation ? [conversationKey(request.conversation)] : [])],
        Effect.fn(function* (id) {
          callers.remember(id, input)
          const begun = yield* sources.of(input).begin(id, input)
          afterwards = begun.afterwards
          return [{ type: "requested" as const, request, subject }, ...begun.events]
        })
      )
      if (afterwards) yield* afterwards(review)
      return review
    })

    const resume = Effect.fn("Intake.resume")(function* (id: ReviewId, input: Input<"open">) {
      const { request } = input
      let waiting: Delivery | undefined
      let told: { notice?: string | undefined; isReadAgain?: boolean | undefined } = {}
      const review = yield* reviews.update(
        id,
        Effect.fn(function* (review) {
          const { events: changes, subject, notice, isReadAgain } = yield* sources.of(review).resume(review, input)
          told = { notice, isReadAgain }
          const printsAtOnce =
            changes.length === 0 && request.collector === "command" && request.mode.output !== "strict"
          waiting = printsAtOnce ? waitingFeedback(review) : undefined
          return waiting
            ? []
            : [...dismissal(review, "newer-request"), ...changes, { type: "requested" as const, request, subject }]
        })
      )
      yield* locator.keepUp(review)
      return { ...opened(review, told.notice), waiting, isReadAgain: told.isReadAgain }
    })

    const admit = Effect.fn("Intake.admit")(function* (input: Input<"open">) {
      const { request } = input
      const key = identityKey(input.identity ?? ["request", request.id], request.conversation)
      const now = yield* Clock.currentTimeMillis
      const hasRequest = (review: Review): boolean => requestsOf(review).some(({ id }) => id === request.id)
      const found = yield* input.isIdentityShared ? reviews.under(key) : reviews.newestUnder(key)
      const earlier = found.reviews
        .toSorted((a, b) => b.updatedAt - a.updatedAt)
        .find((review) => !input.isIdentityShared || hasRequest(review) || awaitsNextRound(review, now))
      const [unreadable] = found.unreadable
      if (unreadable?._tag === "NewerFormat") return yield* unreadable
      const isRepeat = earlier && hasRequest(earlier)
      if (earlier && (isRepeat || !hasEnded(earlier, now))) {
        callers.remember(earlier.id, input)
        return { ...(isRepeat ? opened(earlier) : yield* resume(earlier.id, input)), isNew: false }
      }
      const notice =
        earlier && uncollectedFeedback(earlier).length > 0
          ? `An earlier review of this holds notes that nobody collected: \`plannotator wait ${earlier.id}\` prints them.`
          : unreadable?.message
      return { ...opened(yield* start(key, input), notice), isNew: true }
    })

    const open = Effect.fn("Intake.open")(function* (input: Input<"open">) {
      const { isNew, ...admitted } = yield* oneAtATime(admit(input))
      return {
        ...admitted,
        hasTab: !isNew && !("waiting" in admitted && admitted.waiting) && (yield* tabs.isShown(admitted.id))
      }
    })

    return { open }
  })
}) {}
