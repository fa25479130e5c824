import * as Effect from "effect/Effect"
import { OpenedReview } from "../../domain/protocol/pluginProtocol.ts"
import { PluginClient, type PluginRequest } from "./PluginClient.ts"
import { fromHost, PluginHost } from "./PluginHost.ts"
import { Watcher } from "./Watcher.ts"

/** Who is asking: the conversation that will get the verdict, and the directory in which targets resolve. */
export interface Caller {
  readonly conversation: string
  readonly cwd: string
}

/** The one launch behind the commands, the tool and the take-over. */
export class Launcher extends Effect.Service<Launcher>()("Launcher", {
  effect: Effect.gen(function* () {
    const host = yield* PluginHost
    const client = yield* PluginClient
    const watcher = yield* Watcher

    const open = (conversation: string, request: PluginRequest & { op: "open" | "review" | "last" | "plan" }) =>
      client.send(conversation, request, OpenedReview).pipe(
        Effect.tap(() => watcher.opened(conversation)),
        // Cut short, it could leave a review in the browser to which nobody listens.
        Effect.uninterruptible
      )

    const openLast = (
      { conversation, cwd }: Caller,
      switches: { readonly gate?: boolean; readonly tailscale?: boolean }
    ) =>
      Effect.flatMap(
        fromHost("read the conversation", () => host.messages(conversation, "assistant")),
        (messages) => open(conversation, { op: "last", cwd, messages, ...switches })
      )

    return { open, openLast }
  })
}) {}
