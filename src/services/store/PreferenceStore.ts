import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { readMessage } from "../../domain/protocol/envelope.ts"
import { Preferences } from "../../domain/protocol/pageProtocol.ts"
import { DataDir } from "../DataDir.ts"
import { writeAtomically, writing } from "../files.ts"

/** The page's settings. They have a file of their own, since `config.json` is the person's to write. */
export class PreferenceStore extends Effect.Service<PreferenceStore>()("PreferenceStore", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const file = (yield* Path).join(yield* DataDir, "page-settings.json")
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const get: Effect.Effect<Preferences> = fs.readFileString(file).pipe(
      Effect.flatMap((json) => readMessage(Preferences, json)),
      Effect.orElseSucceed(() => ({}))
    )

    const change = (changes: Preferences) =>
      oneAtATime(
        Effect.flatMap(get, (before) =>
          writeAtomically(fs, file, JSON.stringify({ ...before, ...changes })).pipe(writing(file))
        )
      )

    return { get, change }
  })
}) {}
