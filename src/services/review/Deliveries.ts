import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { ApprovalOutdated } from "../../domain/errors/gate.ts"
import {
  answerTo,
  type Delivery,
  latestAnswer,
  letsPass,
  owedToPlugin,
  type Receipt,
  unansweredRequests
} from "../../domain/feedback/delivery.ts"
import { type Input, POLL_SECONDS } from "../../domain/protocol/serverProtocol.ts"
import { conversationKey, dismissal, hasEnded, identityKey, PLAN_IDENTITY } from "../../domain/review/lifecycle.ts"
import type { Conversation } from "../../domain/review/request.ts"
import { currentVerdict, type Review, requestsOf } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { sha256 } from "../files.ts"
import { Sources } from "../sources/Sources.ts"
import { Reviews } from "../store/Reviews.ts"

export const LEASE_MILLIS = 15_000

/** Hands verdicts to those who wait for them. A verdict stays owed until it is acknowledged. */
export class Deliveries extends Effect.Service<Deliveries>()("Deliveries", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const sources = yield* Sources
    const leasedUntil = new Map<ReviewId, number>()

    /** An approval goes out only if it still holds, and as a yes only if it covers what `askers` asked for. */
    const stillHolding = Effect.fn("Deliveries.stillHolding")(function* (
      review: Review,
      delivery: Delivery,
      askers = unansweredRequests(review)
    ) {
      if (!letsPass(delivery)) return delivery
      const source = sources.of(review)
      const changes = yield* source.changes(review, "full")
      const paths = changes.map(({ path }) => path)
      const [unchecked] = changes.flatMap((change) =>
        "failure" in change && change.failure._tag === "NotChecked" ? change.failure.reason : []
      )
      if (paths.length > 0)
        return yield* new ApprovalOutdated({ id: review.id, paths, unchecked, notes: delivery.feedback })
      return source.qualify ? yield* source.qualify(review, delivery, askers) : delivery
    })

    /** Looks at least once, however short the wait. */
    const within = <A, E>(seconds: number, matters: (id: ReviewId) => boolean, look: Effect.Effect<A | undefined, E>) =>
      Effect.filterOrElse(
        look,
        (found) => found !== undefined || seconds <= 0,
        () =>
          Effect.map(
            Effect.timeoutOption(reviews.watch(matters, look), Math.min(seconds, POLL_SECONDS) * 1000),
            Option.getOrUndefined
          )
      )

    const answer = ({ id, request, seconds }: Input<"answer">) =>
      within(
        seconds,
        (changed) => changed === id,
        Effect.gen(function* () {
          const review = yield* reviews.get(id)
          const delivery = request === undefined ? latestAnswer(review) : answerTo(review, request)
          const askers = request === undefined ? undefined : requestsOf(review).filter(({ id }) => id === request)
          return delivery && (yield* stillHolding(review, delivery, askers))
        })
      )

    const lease = Effect.fn("Deliveries.lease")(function* (review: Review) {
      const now = yield* Clock.currentTimeMillis
      const delivery = owedToPlugin(review)
      if (!delivery || (leasedUntil.get(review.id) ?? 0) > now) return []
      // A later turn has no exit code, so an outdated approval arrives as something to act on.
      const checked = yield* Effect.catchAll(stillHolding(review, delivery), ({ message }) =>
        Effect.succeed<Delivery>({ ...delivery, decision: "annotated", feedback: message, message })
      )
      if ((leasedUntil.get(review.id) ?? 0) > now) return []
      leasedUntil.set(review.id, now + LEASE_MILLIS)
      return [checked]
    })

    /** Even after a Close the person can come back and send, so a review counts until it has ended. */
    const isOver = Effect.fn("Deliveries.isOver")(function* (conversation: Conversation) {
      const now = yield* Clock.currentTimeMillis
      return (yield* reviews.under(conversationKey(conversation))).reviews.every(
        (review) => review.request.collector !== "plugin" || (hasEnded(review, now) && !owedToPlugin(review))
      )
    })

    /** The wait ends when a lease does, so that what a dead plugin held is claimed again at once. */
    const claim = Effect.fn("Deliveries.claim")(function* ({ conversation, seconds }: Input<"claim">) {
      const now = yield* Clock.currentTimeMillis
      const leases = [...leasedUntil.values()].map((until) => (until - now) / 1000).filter((left) => left > 0)
      const look = Effect.gen(function* () {
        const { reviews: own } = yield* reviews.under(conversationKey(conversation))
        const owed = (yield* Effect.forEach(own, lease)).flat()
        return owed.length > 0 || (seconds > 0 && (yield* isOver(conversation))) ? owed : undefined
      })
      return yield* within(Math.min(seconds, ...leases), () => true, look)
    })

    const reclaim = Effect.fn("Deliveries.reclaim")(function* (id: ReviewId) {
      const review = yield* reviews.get(id)
      leasedUntil.delete(id)
      return (yield* lease(review))[0]
    })

    /** The newest approved plan of that host with this very text. Nothing else links it to the new conversation. */
    const approvedPlan = Effect.fn("Deliveries.approvedPlan")(function* ({ host }: Conversation, text: string) {
      const approved = (yield* reviews.all).reviews
        .filter(
          (review) => review.request.conversation?.host === host && currentVerdict(review)?.decision === "approved"
        )
        .toSorted((a, b) => b.updatedAt - a.updatedAt)
      const hashes = [text, text.trim(), `${text.trim()}\n`].map(sha256)
      return approved.find(({ documents: [plan] }) => plan && hashes.includes(plan.hash))
    })

    const settlePlan = Effect.fn("Deliveries.settlePlan")(function* ({
      conversation,
      staysOpen,
      handedOver
    }: Input<"settlePlan">) {
      const found =
        handedOver === undefined
          ? (yield* reviews.newestUnder(identityKey(PLAN_IDENTITY, conversation))).reviews[0]
          : yield* approvedPlan(conversation, handedOver)
      const review =
        found &&
        (yield* reviews.update(found.id, (plan) => Effect.succeed(staysOpen ? [] : dismissal(plan, "terminal"))))
      const verdict = review && currentVerdict(review)
      const delivery = review && verdict?.decision === "approved" && !verdict.collected && latestAnswer(review)
      return delivery && delivery.feedback !== "" ? { delivery } : {}
    })

    const acknowledge = ({ review: id, verdicts }: Receipt) =>
      reviews
        .update(id, (review) => {
          const owed = review.verdicts
            .filter(({ n, collected }) => !collected && verdicts.includes(n))
            .map(({ n }) => n)
          return Effect.succeed(owed.length > 0 ? [{ type: "collected", verdicts: owed }] : [])
        })
        .pipe(Effect.tap(() => leasedUntil.delete(id)))

    return { answer, claim, reclaim, isOver, settlePlan, acknowledge }
  })
}) {}
