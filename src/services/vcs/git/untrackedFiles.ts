import { lstatSync, type Stats } from "node:fs"
import { copyFile, mkdtemp, readFile, rm, stat, utimes } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import { patchBetween } from "../../../domain/diff/interdiff.ts"
import { type FileChange, HUGE_BYTES } from "../../../domain/diff/snapshot.ts"
import { systemReason } from "../../../domain/errors/reason.ts"
import { WriteFailed } from "../../../domain/errors/review.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { hasSecretName } from "../../../domain/targets/secrets.ts"
import { encoded } from "./byteStrings.ts"

// Paths here are byte strings, which `FileSystem` cannot take.

export const UNTRACKED_MEGABYTES = 20

/** Synchronous, since thousands of these take a fifth of the time that way. */
export const statIn = (root: string, path: string): Stats | undefined => {
  try {
    return lstatSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]), { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Stands for the content of a file that is not read. A program can set the time of a write back, but not that of a change. */
export const unreadId = (stats: Stats | undefined): string =>
  `${stats?.size}@${stats?.mtimeMs} ${stats?.ctimeMs} ${stats?.ino}`

/** Decides by name and size alone which untracked files git may read, the smallest first. The others become stubs. */
export const sortUntracked = (
  root: string,
  paths: ReadonlyArray<string>
): { readonly readable: ReadonlyArray<string>; readonly stubs: ReadonlyArray<FileChange> } => {
  const readable: Array<string> = []
  const stubs: Array<FileChange> = []
  let room = UNTRACKED_MEGABYTES * MEGABYTE
  const sized = paths.map((path) => {
    const stats = statIn(root, path)
    return { path, stats, size: stats?.size ?? 0 }
  })
  for (const { path, stats, size } of sized.sort((a, b) => a.size - b.size)) {
    const added = { path, status: "added", untracked: true, patch: "" } as const
    const secret = (hasSecretName(path) && !stats?.isSymbolicLink()) || undefined
    // Git lists a repository inside this one as a folder.
    if (path.endsWith("/"))
      stubs.push({ ...added, path: path.slice(0, -1), newMode: SUBMODULE, stub: { reason: "unavailable" } })
    else if (secret || size > Math.min(room, HUGE_BYTES))
      stubs.push({
        ...added,
        secret,
        newId: unreadId(stats),
        stub: { reason: size > HUGE_BYTES ? "huge" : "unavailable", bytes: size }
      })
    else {
      readable.push(path)
      room -= size
    }
  }
  return { readable, stubs }
}

/** The lines of an untracked file that was listed unread. Nothing if it is no longer that file. */
export const patchOfUnread = Effect.fn("untrackedFiles.patchOfUnread")(function* (
  root: string,
  { path, newId }: FileChange
) {
  const location = join(root, path)
  const isSame = (): boolean => unreadId(statIn(root, encoded(path))) === newId
  if (!isSame()) return undefined
  const unreadable = (reason: string) => new Unreadable({ path: location, reason })
  const bytes = yield* Effect.tryPromise({
    try: () => readFile(location),
    catch: (error) => unreadable(systemReason(error))
  })
  if (bytes.includes(0)) return yield* unreadable("it is a binary file")
  return isSame() ? patchBetween("", bytes.toString()) : undefined
})

export const inTemporaryFolder = <A>(work: () => Promise<A>) =>
  Effect.tryPromise({ try: work, catch: (error) => new WriteFailed({ path: tmpdir(), reason: systemReason(error) }) })

/** An index that lasts as long as the scope: a copy of `original` if that exists, or else an empty one. */
export const scratchIndex = Effect.fn("untrackedFiles.scratchIndex")(function* (original: string | undefined) {
  const folder = yield* Effect.acquireRelease(
    inTemporaryFolder(() => mkdtemp(join(tmpdir(), "plannotator-index-"))),
    (made) => Effect.promise(() => rm(made, { recursive: true, force: true }))
  )
  const copy = join(folder, "index")
  yield* inTemporaryFolder(async () => {
    const times = original && (await stat(original).catch(() => undefined))
    if (!times) return
    await copyFile(original, copy)
    // Git looks again at files that are as new as the index. A newer copy would hide their changes.
    await utimes(copy, times.atime, Math.floor(times.mtimeMs / 1000))
  })
  return copy
})
