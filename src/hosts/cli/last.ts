import * as Effect from "effect/Effect"
import { MOST_ENCODED_MEGABYTES, materialOfMessages, tooLarge } from "../../domain/agents/agentMessages.ts"
import type { Call } from "../../domain/cli/commands.ts"
import { FlagConflict } from "../../domain/errors/usage.ts"
import { openingSwitches, readSlashText } from "../../domain/targets/slash.ts"
import { Settings } from "../../services/Settings.ts"
import { agentMessages } from "../../services/sources/documents/transcripts.ts"
import { STDIN_MEGABYTES, Streams } from "./Streams.ts"
import { openAndAnswer } from "./verdict.ts"

export const last = Effect.fn(function* (flags: Call<"annotate-last">) {
  if (flags.stdin && flags["args-stdin"]) return yield* new FlagConflict({ first: "--stdin", second: "--args-stdin" })
  const { readText } = yield* Streams
  const typed = flags["args-stdin"] ? readSlashText(yield* readText(STDIN_MEGABYTES.words)).flags : []
  const piped = Effect.catchTag(readText(MOST_ENCODED_MEGABYTES), "StdinTooLarge", () => tooLarge("the latest message"))
  const load = Effect.gen(function* () {
    return yield* flags.stdin
      ? materialOfMessages([yield* piped], "stdin")
      : materialOfMessages(yield* agentMessages, "conversation")
  })
  yield* openAndAnswer({ ...flags, ...openingSwitches(typed), project: (yield* Settings).root }, load)
})
