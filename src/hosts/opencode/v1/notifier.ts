import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commandFailed } from "../../../domain/agents/notices.ts"
import type { SlashCommand } from "../../../domain/agents/slashCommands.ts"
import { matchFailure } from "../../../domain/errors/audience.ts"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { HostNotifier } from "../../../services/HostNotifier.ts"
import type { OpenCode } from "../plugin.ts"

/** OpenCode 1 maps the error channel to an error toast. */
export const notifierLayer = (
  showToast: OpenCode["tell"],
  session: string,
  command: SlashCommand
): Layer.Layer<HostNotifier> => {
  const errorToast = (failure: Failure) =>
    Effect.promise(() => showToast(session, { level: "error", text: commandFailed(command, failure) }))
  return Layer.succeed(HostNotifier, {
    inform: (text) => Effect.promise(() => showToast(session, { level: "info", text })),
    fail: matchFailure({ handoff: errorToast, timeout: errorToast, error: errorToast })
  })
}
