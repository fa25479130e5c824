import { createReadStream } from "node:fs"
import { basename } from "node:path"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import * as Effect from "effect/Effect"
import { readPatch } from "../../../domain/diff/patch.ts"
import { comparisonOf } from "../../../domain/diff/patchComparison.ts"
import { BadPatch, MOST_PATCH_BYTES, PatchUnreadable } from "../../../domain/errors/patch.ts"
import { systemReason } from "../../../domain/errors/reason.ts"
import { bytesUpTo } from "../../files.ts"

export const unreadablePatch =
  (path: string) =>
  (error: unknown): PatchUnreadable =>
    new PatchUnreadable({ path, reason: systemReason(error) })

/** The path may be a pipe, as with a shell's `<(git diff)`. */
export const patchBytes = (path: string): Effect.Effect<Buffer, PatchUnreadable> =>
  Effect.tryPromise({
    try: (signal) => bytesUpTo(createReadStream(path, { signal }), MOST_PATCH_BYTES),
    catch: unreadablePatch(path)
  })

/** With no `file`, it came down a pipe. Windows PowerShell saves a patch as UTF-16, with a byte order mark. */
export const patchComparison = Effect.fn("patchFiles.patchComparison")(function* (
  bytes: Uint8Array,
  file: string | undefined
) {
  if (bytes.length > MOST_PATCH_BYTES) return yield* new BadPatch({ fault: "tooLarge" })
  const patch = yield* readPatch(legacyHookDecode(bytes))
  // Most often the command that should have written it failed.
  if (patch.files.length === 0) return yield* new BadPatch({ fault: "empty" })
  return comparisonOf(file ? `The patch ${basename(file)}` : "A piped patch", patch)
})
