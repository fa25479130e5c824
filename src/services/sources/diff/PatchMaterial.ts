import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import { informOf } from "../../HostNotifier.ts"
import { patchBytes, patchComparison, unreadablePatch } from "./patchFiles.ts"

/** Loads a patch, which needs neither git nor a repository. */
export class PatchMaterial extends Effect.Service<PatchMaterial>()("PatchMaterial", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const { basename } = yield* Path

    /** With no `file`, it came down a pipe, and nothing makes it the same thing as an earlier one. */
    const ofBytes = Effect.fn(function* (bytes: Uint8Array, file?: string) {
      const title = file ? basename(file) : "Piped patch"
      const comparison = yield* patchComparison(bytes, file)
      yield* informOf(comparison.notices)
      return {
        subject: { kind: "diff", title, target: file, diff: { type: "patch", name: title } },
        identity: file ? ["patch", file] : undefined,
        contents: [],
        comparison
      } satisfies Material as Material
    })

    const ofFile = Effect.fn(function* (path: string) {
      const bytes = yield* patchBytes(path)
      const { type } = yield* Effect.mapError(fs.stat(path), unreadablePatch(path))
      // A shell's here-document can be a file that has no name any more.
      const file = type === "File" ? yield* Effect.orElseSucceed(fs.realPath(path), () => undefined) : undefined
      return yield* ofBytes(bytes, file)
    })

    return { ofBytes, ofFile }
  })
}) {}
