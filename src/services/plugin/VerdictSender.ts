import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import { isTurnOn, laterTurn, stillPlanningNotice, undeliveredNotice } from "../../domain/agents/notices.ts"
import { approvesPlan } from "../../domain/agents/planTool.ts"
import { defectsAsFailures, type Failure } from "../../domain/errors/Failure.ts"
import type { Delivery, Receipt } from "../../domain/feedback/delivery.ts"
import { Acknowledged, Reclaimed } from "../../domain/protocol/pluginProtocol.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Memory } from "./Memory.ts"
import { PluginClient } from "./PluginClient.ts"
import { fromHost, PluginHost, warn } from "./PluginHost.ts"

const FRESH_MILLIS = 500

/** Gets a claimed verdict into its conversation, once. What it cannot deliver stays owed, and is claimed again. */
export class VerdictSender extends Effect.Service<VerdictSender>()("VerdictSender", {
  effect: Effect.gen(function* () {
    const host = yield* PluginHost
    const client = yield* PluginClient
    const memory = yield* Memory
    const inFlight = new Map<ReviewId, { claimedAgain: boolean }>()
    const reported = new Set<string>()

    // The verdict is remembered as taken, so an acknowledgement that is lost is made up for at its next claim.
    const acknowledge = (conversation: string, receipt: Receipt) =>
      Effect.isSuccess(client.send(conversation, { op: "acknowledge", receipt }, Acknowledged))

    // The warning is not waited for, since a host may show none until the turn has ended.
    const prepare = (conversation: string, delivery: Delivery) =>
      fromHost("move on to building", async () => approvesPlan(delivery) && host.startBuilding?.(conversation)).pipe(
        Effect.catchAll((failure) => Effect.forkDaemon(warn(host, conversation, stillPlanningNotice(failure))))
      )

    /** For a verdict that a waiting tool call is about to return, so that it does not come as a turn too. */
    const takeAsResult = (conversation: string, delivery: Delivery) =>
      prepare(conversation, delivery).pipe(
        Effect.zipRight(memory.noteTaken(conversation, delivery.receipt)),
        // In the background: a call that was cut off while it waited for this would lose the verdict.
        Effect.zipRight(Effect.forkDaemon(acknowledge(conversation, delivery.receipt)))
      )

    /** Nothing if the host cannot say, and a turn is then repeated rather than lost. */
    const turnsOn = (conversation: string, { review }: Receipt) =>
      Effect.match(
        fromHost("read the conversation", () => host.messages(conversation, "user")),
        { onFailure: () => undefined, onSuccess: (said) => said.filter((text) => isTurnOn(review, text)).length }
      )

    /** A host may be killed between taking a turn and our noting that. The conversation itself then tells. */
    const settleOffer = Effect.fn("VerdictSender.settleOffer")(function* (conversation: string, receipt: Receipt) {
      const offer = yield* memory.openOffer(conversation, receipt)
      if (offer && ((yield* turnsOn(conversation, receipt)) ?? 0) > offer.turnsBefore)
        yield* memory.noteTaken(conversation, offer.receipt)
    })

    /** Says whether the review has to be looked at again. */
    const attempt = Effect.fn("VerdictSender.attempt")(function* (conversation: string, delivery: Delivery) {
      const { receipt } = delivery
      yield* settleOffer(conversation, receipt)
      const taken = yield* memory.alreadyTaken(conversation, receipt)
      if (taken.length > 0) return yield* acknowledge(conversation, { ...receipt, verdicts: taken })
      const text = laterTurn(delivery)
      if (text !== undefined) {
        const [waited] = yield* Effect.timed(fromHost("wait", (signal) => host.whenIdle(conversation, signal)))
        // During that turn the agent may have collected the verdict itself, or changed what was approved.
        if (Duration.toMillis(waited) > FRESH_MILLIS) return true
        if ((yield* memory.alreadyTaken(conversation, receipt)).length > 0) return true
        yield* prepare(conversation, delivery)
        const turnsBefore = yield* turnsOn(conversation, receipt)
        if (turnsBefore !== undefined) yield* memory.noteOffer(conversation, { receipt, turnsBefore })
        yield* fromHost("start a turn", () => host.startTurn(conversation, text)).pipe(
          Effect.zipRight(memory.noteTaken(conversation, receipt)),
          Effect.uninterruptible
        )
      }
      return yield* Effect.as(acknowledge(conversation, receipt), false)
    })

    const carry = Effect.fn("VerdictSender.carry")(function* (
      conversation: string,
      first: Delivery,
      flight: { claimedAgain: boolean }
    ) {
      for (let delivery: Delivery | undefined = first; delivery; ) {
        if (!((yield* attempt(conversation, delivery)) || flight.claimedAgain)) return
        flight.claimedAgain = false
        delivery = (yield* client.send(conversation, { op: "reclaim", id: first.receipt.review }, Reclaimed)).delivery
      }
    })

    const report = (conversation: string, delivery: Delivery, failure: Failure) => {
      if (reported.has(delivery.id)) return Effect.void
      reported.add(delivery.id)
      return warn(host, conversation, undeliveredNotice(delivery, failure))
    }

    const deliver = (conversation: string, delivery: Delivery): Effect.Effect<void> =>
      Effect.uninterruptibleMask((restore) => {
        const { review } = delivery.receipt
        const running = inFlight.get(review)
        if (running) {
          running.claimedAgain = true
          return Effect.void
        }
        const flight = { claimedAgain: false }
        inFlight.set(review, flight)
        return restore(defectsAsFailures(carry(conversation, delivery, flight))).pipe(
          Effect.ensuring(Effect.sync(() => inFlight.delete(review))),
          Effect.catchAll((failure) => restore(report(conversation, delivery, failure)))
        )
      })

    return { deliver, takeAsResult }
  })
}) {}
