import * as Effect from "effect/Effect"
import type { Call } from "../../domain/cli/commands.ts"
import { WrongArguments } from "../../domain/errors/usage.ts"
import { flagsFrom } from "../../domain/review/reopening.ts"
import { modeOf } from "../../domain/review/request.ts"
import { readSlashText } from "../../domain/targets/slash.ts"
import { Settings } from "../../services/Settings.ts"
import { StrictGate } from "../../services/StrictGate.ts"
import { loadAnnotated } from "../../services/sources/loadAnnotated.ts"
import { STDIN_MEGABYTES, Streams } from "./Streams.ts"
import { openAndAnswer } from "./verdict.ts"

export const annotate = Effect.fn(function* ({ words, ...flags }: Call<"annotate">) {
  const resultFile = yield* (yield* StrictGate).check(flags)
  if (flags["args-stdin"] && words.length > 0)
    return yield* new WrongArguments({ usage: "annotate --args-stdin < text" })
  const text = flags["args-stdin"] ? readSlashText(yield* (yield* Streams).readText(STDIN_MEGABYTES.words)) : undefined
  const switches = Object.entries(flags).flatMap(([name, value]) => (value === true ? `--${name}` : []))
  const given = [...switches, ...(text?.flags ?? [])]
  const load = loadAnnotated({
    root: (yield* Settings).root,
    strict: modeOf(flags).output === "strict",
    wording: text ?? words,
    flags: given
  })
  yield* openAndAnswer({ ...flags, ...flagsFrom(given) }, load, resultFile)
})
