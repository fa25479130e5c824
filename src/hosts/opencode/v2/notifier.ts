import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commandFailed } from "../../../domain/agents/notices.ts"
import type { SlashCommand } from "../../../domain/agents/slashCommands.ts"
import { matchFailure } from "../../../domain/errors/audience.ts"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { HostNotifier } from "../../../services/HostNotifier.ts"
import type { OpenCode } from "../plugin.ts"

/** OpenCode 2 maps the error channel to a synthetic notice in the transcript, which resumes no turn. */
export const notifierLayer = (
  postNotice: OpenCode["tell"],
  session: string,
  command: SlashCommand
): Layer.Layer<HostNotifier> => {
  const notice = (failure: Failure) =>
    Effect.promise(() => postNotice(session, { level: "error", text: commandFailed(command, failure) }))
  return Layer.succeed(HostNotifier, {
    inform: (text) => Effect.promise(() => postNotice(session, { level: "info", text })),
    fail: matchFailure({ handoff: notice, timeout: notice, error: notice })
  })
}
