import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commandFailed } from "../../domain/agents/notices.ts"
import type { SlashCommand } from "../../domain/agents/slashCommands.ts"
import { matchFailure } from "../../domain/errors/audience.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { HostNotifier } from "../../services/HostNotifier.ts"
import type { Context } from "./api.ts"

/** Amp maps the error channel to a notification, which joins no thread. */
export const notifierLayer = (ui: Context["ui"], command: SlashCommand): Layer.Layer<HostNotifier> => {
  const notification = (failure: Failure) => Effect.promise(() => ui.notify(commandFailed(command, failure)))
  return Layer.succeed(HostNotifier, {
    inform: (text) => Effect.promise(() => ui.notify(text)),
    fail: matchFailure({ handoff: notification, timeout: notification, error: notification })
  })
}
