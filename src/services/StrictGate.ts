import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { FlagValues } from "../domain/cli/commands.ts"
import { ResultFileExists, ResultFolderMissing, StrictMisuse } from "../domain/errors/gate.ts"
import type { WriteFailed } from "../domain/errors/review.ts"
import { expandPath } from "../domain/targets/words.ts"
import { Environment } from "./Environment.ts"
import { hasReason, writeAtomically, writing } from "./files.ts"
import { Settings } from "./Settings.ts"

type GateFlags = Pick<FlagValues<"annotate">, "gate" | "json" | "hook" | "no-wait" | "require-approval" | "result-file">

/** The rules of `--require-approval` and `--result-file`. */
export class StrictGate extends Effect.Service<StrictGate>()("StrictGate", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const environment = yield* Environment
    const { root } = yield* Settings

    /** Refuses a gate that could not report its verdict, before anyone reviews. Gives the result file's path. */
    const check = Effect.fn("StrictGate.check")(function* (flags: GateFlags) {
      const typed = flags["result-file"]
      if (!flags["require-approval"] && typed === undefined) return undefined
      if (!flags.gate || !flags.json) return yield* new StrictMisuse({ rule: "gate-and-json" })
      if (flags.hook) return yield* new StrictMisuse({ rule: "no-hook" })
      if (flags["no-wait"]) return yield* new StrictMisuse({ rule: "must-wait" })
      if (typed === undefined) return undefined

      const file = path.resolve(root, expandPath(typed, environment))
      const folder = path.dirname(file)
      const isTaken = yield* Effect.isSuccess(Effect.orElse(fs.stat(file), () => fs.readLink(file)))
      if (isTaken) return yield* new ResultFileExists({ path: file })
      const parent = yield* Effect.orElseSucceed(fs.stat(folder), () => undefined)
      if (parent?.type !== "Directory") return yield* new ResultFolderMissing({ folder })
      yield* fs.access(folder, { writable: true }).pipe(writing(file))
      return file
    })

    const publish = (file: string, content: string): Effect.Effect<void, ResultFileExists | WriteFailed> =>
      writeAtomically(fs, file, content, "link").pipe(
        Effect.catchAll(
          (error): Effect.Effect<never, ResultFileExists | WriteFailed> =>
            hasReason("AlreadyExists")(error) ? new ResultFileExists({ path: file }) : writing(file)(Effect.fail(error))
        )
      )

    return { check, publish }
  })
}) {}
