import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors/Failure.ts"
import { CliFailed } from "../../domain/errors/plugin.ts"
import { readReply } from "../../domain/protocol/envelope.ts"
import { PLUGIN_PROTOCOL, type PluginMessage } from "../../domain/protocol/pluginProtocol.ts"
import type * as Schema from "../../domain/Schema.ts"
import { messageOf } from "../../domain/text/text.ts"
import { PluginHost, type PluginPort } from "./PluginHost.ts"

type WithoutEnvelope<Message> = Message extends unknown ? Omit<Message, "protocol" | "conversation"> : never
export type PluginRequest = WithoutEnvelope<PluginMessage>

/** Speaks the plugin protocol to the real command, whose failures arrive with their tags. */
export const pluginClientOf = (host: Pick<PluginPort, "name" | "runCli">) => ({
  send: <A, I>(id: string, request: PluginRequest, answer: Schema.Schema<A, I>): Effect.Effect<A, Failure> =>
    Effect.gen(function* () {
      const message = { protocol: PLUGIN_PROTOCOL, conversation: { host: host.name, id }, ...request }
      const { stdout, stderr } = yield* Effect.tryPromise({
        try: (signal) => host.runCli(JSON.stringify(message), signal),
        catch: (error) => new CliFailed({ reason: messageOf(error) })
      })
      if (stdout.trim() === "") return yield* new CliFailed({ reason: stderr.trim() || "it gave no answer" })
      return yield* readReply(answer, stdout)
    })
})

export class PluginClient extends Effect.Service<PluginClient>()("PluginClient", {
  effect: Effect.map(PluginHost, pluginClientOf)
}) {}
