import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { commandFailed, handoffTurn } from "../../../domain/agents/notices.ts"
import type { SlashCommand } from "../../../domain/agents/slashCommands.ts"
import { matchFailure } from "../../../domain/errors/audience.ts"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { HostNotifier } from "../../../services/HostNotifier.ts"
import { fromHost, type PluginPort, warn } from "../../../services/plugin/PluginHost.ts"

/** The Claude mod maps the error channel to the command's own line, and a handoff to a turn for the agent. */
export const notifierLayer = (
  port: PluginPort,
  conversation: string,
  command: SlashCommand,
  show: (line: string) => void
): Layer.Layer<HostNotifier> => {
  const inform = (text: string) => Effect.sync(() => show(text))
  const line = (failure: Failure) => inform(commandFailed(command, failure))
  const handoff = (failure: Failure) =>
    fromHost("start a turn", async (signal) => {
      await port.whenIdle(conversation, signal)
      await port.startTurn(conversation, handoffTurn(command, failure))
    }).pipe(
      Effect.orElse(() => warn(port, conversation, { level: "error", text: commandFailed(command, failure) })),
      // Claude Code starts no turn until the command has ended.
      Effect.forkDaemon,
      Effect.zipRight(inform("Those words name no file, so the agent is asked what they mean."))
    )
  return Layer.succeed(HostNotifier, { inform, fail: matchFailure({ handoff, timeout: line, error: line }) })
}
