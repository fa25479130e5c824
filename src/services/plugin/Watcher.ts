import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Fiber from "effect/Fiber"
import { unheardNotice } from "../../domain/agents/notices.ts"
import { Claimed } from "../../domain/protocol/pluginProtocol.ts"
import { POLL_SECONDS } from "../../domain/protocol/serverProtocol.ts"
import { Answerer } from "./Answerer.ts"
import { Memory } from "./Memory.ts"
import { PluginClient } from "./PluginClient.ts"
import { PluginHost, warn } from "./PluginHost.ts"
import { VerdictSender } from "./VerdictSender.ts"

const FAILURES_BEFORE_TELLING = 3
const LONGEST_PAUSE_MILLIS = 30_000

interface Watch {
  /** When a review was last opened, or the conversation resumed. A server stopped after this stays stopped. */
  since: number
  openings: number
  fiber?: Fiber.RuntimeFiber<void>
}

/** Listens for a conversation's verdicts and questions for as long as any of its reviews can still give one. */
export class Watcher extends Effect.Service<Watcher>()("Watcher", {
  accessors: true,
  scoped: Effect.gen(function* () {
    const host = yield* PluginHost
    const client = yield* PluginClient
    const memory = yield* Memory
    const sender = yield* VerdictSender
    const answerer = yield* Answerer
    const scope = yield* Effect.scope
    const watches = new Map<string, Watch>()

    const listen = Effect.fn("Watcher.listen")(function* (conversation: string, watch: Watch) {
      for (let failures = 0; ; ) {
        const { since, openings } = watch
        const claim = yield* Effect.either(
          client.send(conversation, { op: "claim", seconds: POLL_SECONDS, since }, Claimed)
        )
        if (Either.isLeft(claim)) {
          if (++failures === FAILURES_BEFORE_TELLING) yield* warn(host, conversation, unheardNotice(claim.left))
          yield* Effect.sleep(Math.min(LONGEST_PAUSE_MILLIS, 250 * 2 ** failures))
          continue
        }
        failures = 0
        for (const delivery of claim.right.deliveries) yield* Effect.fork(sender.deliver(conversation, delivery))
        for (const question of claim.right.questions) yield* Effect.fork(answerer.answer(conversation, question))
        if (claim.right.isOver && watch.openings === openings) {
          watches.delete(conversation)
          return yield* memory.forget(conversation)
        }
      }
    })

    const start = Effect.fn("Watcher.start")(function* (conversation: string) {
      const since = yield* Clock.currentTimeMillis
      const running = watches.get(conversation)
      if (running) return void Object.assign(running, { since, openings: running.openings + 1 })
      const watch: Watch = { since, openings: 0 }
      watches.set(conversation, watch)
      watch.fiber = yield* Effect.forkIn(Effect.interruptible(listen(conversation, watch)), scope)
    }, Effect.uninterruptible)

    return {
      /** The conversation has opened a review. */
      opened: (conversation: string): Effect.Effect<void> =>
        Effect.zipRight(start(conversation), memory.noteReview(conversation)),
      /** The conversation has started or come back. If it has no reviews, nothing is run. */
      resume: (conversation: string): Effect.Effect<void> =>
        Effect.asVoid(Effect.whenEffect(start(conversation), memory.hasReviews(conversation))),
      /** The conversation can take no more turns for now. Its verdicts wait in the store. */
      leave: (conversation: string): Effect.Effect<void> =>
        Effect.suspend(() => {
          const fiber = watches.get(conversation)?.fiber
          watches.delete(conversation)
          return fiber ? Fiber.interruptFork(fiber) : Effect.void
        })
    }
  })
}) {}
