import { hash, randomUUID } from "node:crypto"
import type { PlatformError } from "@effect/platform/Error"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { systemReason } from "../domain/errors/reason.ts"
import { WriteFailed } from "../domain/errors/review.ts"
import { Unreadable } from "../domain/errors/target.ts"

export const PRIVATE_FILE = 0o600
export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 }

export const sha256 = (content: string | Uint8Array): string => hash("sha256", content)

export const hasReason =
  (reason: string) =>
  (error: PlatformError): boolean =>
    error._tag === "SystemError" && error.reason === reason

export const isMissing = hasReason("NotFound")

type Naming<Failure> = <A, R>(work: Effect.Effect<A, PlatformError, R>) => Effect.Effect<A, Failure, R>

export const writing = (path: string): Naming<WriteFailed> =>
  Effect.mapError((error: PlatformError) => new WriteFailed({ path, reason: systemReason(error) }))

export const readingFrom = (path: string): Naming<Unreadable> =>
  Effect.mapError((error: PlatformError) => new Unreadable({ path, reason: systemReason(error) }))

/** A file that is missing reads as an empty one. */
export const bytesOrNone = (fs: FileSystem, path: string): Effect.Effect<Uint8Array, Unreadable> =>
  fs.readFile(path).pipe(
    Effect.catchIf(isMissing, () => Effect.succeed(new Uint8Array())),
    readingFrom(path)
  )

/** A pipe has no size to ask for, so reading stops just past the limit, and the length says whether it was passed. */
export const bytesUpTo = async (stream: AsyncIterable<Uint8Array>, mostBytes: number): Promise<Buffer> => {
  const chunks: Array<Uint8Array> = []
  let length = 0
  for await (const chunk of stream) {
    chunks.push(chunk)
    length += chunk.length
    if (length > mostBytes) break
  }
  return Buffer.concat(chunks)
}

export const writeSynced = (
  fs: FileSystem,
  path: string,
  content: string | Uint8Array,
  flag: "a" | "wx"
): Effect.Effect<void, PlatformError> =>
  Effect.scoped(
    Effect.flatMap(fs.open(path, { flag, mode: PRIVATE_FILE }), (file) =>
      content.length === 0 ? file.sync : Effect.zipRight(file.writeAll(Buffer.from(content)), file.sync)
    )
  )

/** The data directory may lie in a repository, such as a home of dotfiles. Its keys and texts must join no diff or commit. */
export const hideFromGit = (fs: FileSystem, folder: string): Effect.Effect<void> =>
  Effect.ignore(fs.writeFileString(`${folder}/.gitignore`, "*\n", { mode: PRIVATE_FILE }))

/** Makes the names in a folder durable. Windows cannot open a folder, and does not need to. */
export const syncFolder = (fs: FileSystem, path: string): Effect.Effect<void> =>
  Effect.ignore(Effect.scoped(Effect.flatMap(fs.open(path), (folder) => folder.sync)))

/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const WHILE_OPEN_ELSEWHERE = { times: process.platform === "win32" ? 10 : 0, schedule: Schedule.spaced(50) }

/** The file appears whole or not at all. `rename` replaces what is there, and `link` refuses to. */
export const writeAtomically = (
  fs: FileSystem,
  path: string,
  content: string | Uint8Array,
  publish: "rename" | "link" = "rename"
): Effect.Effect<void, PlatformError> => {
  const temporary = `${path}.${randomUUID().slice(0, 8)}.tmp`
  return writeSynced(fs, temporary, content, "wx").pipe(
    Effect.zipRight(Effect.retry(fs[publish](temporary, path), WHILE_OPEN_ELSEWHERE)),
    Effect.ensuring(Effect.ignore(fs.remove(temporary)))
  )
}
