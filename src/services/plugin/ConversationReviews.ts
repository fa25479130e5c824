import { randomUUID } from "node:crypto"
import * as Effect from "effect/Effect"
import { NotInConversation } from "../../domain/errors/plugin.ts"
import type { Claimed, PluginMessage } from "../../domain/protocol/pluginProtocol.ts"
import type { Conversation } from "../../domain/review/request.ts"
import { ReviewClient } from "../serving/ReviewClient.ts"
import { ServerLauncher } from "../serving/ServerLauncher.ts"
import { openForConversation } from "./openForConversation.ts"

const NOTHING: Claimed = { deliveries: [], questions: [] }

/**
 * Answers the plugin protocol: it opens, lists, closes and collects one conversation's reviews. A plugin reaches it
 * through `plannotator plugin`. A host that runs in our own process can call it directly.
 */
export class ConversationReviews extends Effect.Service<ConversationReviews>()("ConversationReviews", {
  effect: Effect.gen(function* () {
    const client = yield* ReviewClient
    const launcher = yield* ServerLauncher

    const claim = Effect.fn("ConversationReviews.claim")(function* ({
      conversation,
      seconds,
      since
    }: PluginMessage & { op: "claim" }) {
      // `plannotator stop` would be of no use if every listening plugin started the server again.
      for (let left = seconds; since !== undefined && (yield* launcher.isStoppedSince(since)); left--) {
        if (left <= 0) return NOTHING
        yield* Effect.sleep("1 second")
      }
      return yield* Effect.gen(function* () {
        const { isOver } = yield* client.call("outlook", { conversation })
        return isOver ? { ...NOTHING, isOver } : yield* client.call("claim", { conversation, seconds })
      }).pipe(Effect.catchTag("ServerStopped", () => Effect.succeed(NOTHING)))
    })

    const list = Effect.fn("ConversationReviews.list")(function* (conversation: Conversation) {
      return yield* Effect.forEach((yield* client.call("list", { conversation })).reviews, client.withLink)
    })

    const close = Effect.fn("ConversationReviews.close")(function* ({
      conversation,
      id: named
    }: PluginMessage & { op: "close" }) {
      const ids = (yield* list(conversation)).map(({ id }) => id).filter((id) => named === "all" || id === named)
      if (named !== "all" && ids.length === 0) return yield* new NotInConversation({ id: named })
      return yield* Effect.filter(ids, (id) => Effect.map(client.call("close", { id }), ({ wasOpen }) => wasOpen))
    })

    const answer = Effect.fn("ConversationReviews.answer")(function* (message: PluginMessage) {
      switch (message.op) {
        case "open":
        case "review":
        case "last":
        case "plan":
          return yield* openForConversation(message)
        case "wait":
          return yield* client.awaitAnswer(message.id, message.request, message.seconds)
        case "claim":
          return yield* claim(message)
        case "reclaim":
          return yield* client.call("reclaim", message)
        case "answer":
          return yield* client.call("answerPiece", { ...message, key: randomUUID() })
        case "acknowledge":
          return yield* client.call("acknowledge", message.receipt)
        case "list":
          return { reviews: yield* list(message.conversation) }
        case "close":
          return { closed: yield* close(message) }
        case "reply":
          return yield* client.call("reply", {
            id: message.id,
            replies: message.replies.map((reply) => ({ ...reply, key: randomUUID() }))
          })
      }
    })

    return { answer }
  })
}) {}
