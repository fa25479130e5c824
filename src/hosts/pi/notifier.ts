import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commandFailed } from "../../domain/agents/notices.ts"
import type { SlashCommand } from "../../domain/agents/slashCommands.ts"
import { matchFailure } from "../../domain/errors/audience.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { HostNotifier } from "../../services/HostNotifier.ts"
import type { Context } from "./api.ts"
import { tell } from "./session.ts"

/** Pi maps the error channel to a notification, which the model never sees. */
export const notifierLayer = (context: Context, command: SlashCommand): Layer.Layer<HostNotifier> => {
  const notification = (failure: Failure) =>
    Effect.sync(() => tell(context, { level: "error", text: commandFailed(command, failure) }))
  return Layer.succeed(HostNotifier, {
    inform: (text) => Effect.sync(() => tell(context, { level: "info", text })),
    fail: matchFailure({ handoff: notification, timeout: notification, error: notification })
  })
}
