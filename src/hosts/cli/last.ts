import * as Effect from "effect/Effect"
import { materialOfMessages } from "../../domain/agents/agentMessages.ts"
import type { Call } from "../../domain/cli/commands.ts"
import { FlagConflict } from "../../domain/errors/usage.ts"
import { openingSwitches, readSlashText } from "../../domain/targets/slash.ts"
import { Settings } from "../../services/Settings.ts"
import { agentMessages } from "../../services/sources/documents/transcripts.ts"
import { Streams } from "./Streams.ts"
import { openAndAnswer } from "./verdict.ts"

export const last = Effect.fn(function* (flags: Call<"annotate-last">) {
  if (flags.stdin && flags["args-stdin"]) return yield* new FlagConflict({ first: "--stdin", second: "--args-stdin" })
  const { readText } = yield* Streams
  const typed = flags["args-stdin"] ? readSlashText(yield* readText).flags : []
  const load = Effect.gen(function* () {
    return yield* flags.stdin
      ? materialOfMessages([yield* readText], "stdin")
      : materialOfMessages(yield* agentMessages, "conversation")
  })
  yield* openAndAnswer({ ...flags, ...openingSwitches(typed), project: (yield* Settings).root }, load)
})
