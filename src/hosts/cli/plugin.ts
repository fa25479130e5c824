import * as Effect from "effect/Effect"
import { readMessage, replyOf } from "../../domain/protocol/envelope.ts"
import { PluginMessage } from "../../domain/protocol/pluginProtocol.ts"
import { Forge } from "../../services/forge/Forge.ts"
import { inOrder } from "../../services/inOrder.ts"
import { ConversationReviews } from "../../services/plugin/ConversationReviews.ts"
import { vcsLayer } from "../../services/vcs/layer.ts"
import { AnnotateLayer } from "./layer.ts"
import { print, STDIN_MEGABYTES, Streams } from "./Streams.ts"

const answer = Effect.gen(function* () {
  const message = yield* readMessage(PluginMessage, yield* (yield* Streams).readText(STDIN_MEGABYTES.json))
  return yield* (yield* ConversationReviews).answer(message)
})

/** A failure is part of the answer, so the exit code is 0 whenever there is an answer. */
export const plugin = Effect.provide(
  Effect.flatMap(replyOf(answer), print),
  inOrder(AnnotateLayer, vcsLayer, Forge.Default, ConversationReviews.Default)
)
