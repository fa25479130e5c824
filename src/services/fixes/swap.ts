import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync
} from "node:fs"
import { dirname, join } from "node:path"
import type { Hindrance } from "../../domain/errors/fix.ts"
import { PRIVATE_FILE } from "../files.ts"

// Replaces a file that another process may be writing. The calls are synchronous, so that nothing of ours comes
// between the last look and the renaming.

export interface Swap {
  readonly file: string
  /** Holds the new bytes until they take the file's place. */
  readonly staged: string
  /** A second name for the old file, which shows whether anyone wrote to it at the last moment. */
  readonly aside: string
}

export const swapOf = (file: string, mark: string): Swap => ({
  file,
  staged: join(dirname(file), `.plannotator-${mark}.new`),
  aside: join(dirname(file), `.plannotator-${mark}.old`)
})

const succeeds = (work: () => void): boolean => {
  try {
    work()
    return true
  } catch {
    return false
  }
}

const holds = (path: string, bytes: Uint8Array): boolean => readFileSync(path).equals(bytes)

const isStill = (path: string, { ino, mode, size, mtimeMs }: Stats): boolean => {
  const now = lstatSync(path, { throwIfNoEntry: false })
  return now?.ino === ino && now.mode === mode && now.size === size && now.mtimeMs === mtimeMs
}

export interface Original {
  readonly bytes: Uint8Array
  readonly facts: Stats
}

/** Renaming needs only the folder's permission, so the file's own is checked here. */
export const readOriginal = (file: string): Original | Hindrance => {
  const facts = lstatSync(file, { throwIfNoEntry: false })
  if (!facts?.isFile()) return { reason: "changed" }
  if ((facts.mode & 0o222) === 0 || !succeeds(() => accessSync(file, constants.W_OK))) return { reason: "readOnly" }
  return facts.nlink > 1 ? { reason: "linked" } : { facts, bytes: readFileSync(file) }
}

export const stage = ({ staged }: Swap, { uid, gid, mode }: Stats, bytes: Uint8Array): void => {
  const descriptor = openSync(staged, "wx", PRIVATE_FILE)
  try {
    writeFileSync(descriptor, bytes)
    const made = fstatSync(descriptor)
    if (made.uid !== uid || made.gid !== gid) fchownSync(descriptor, uid, gid)
    if (made.mode !== mode) fchmodSync(descriptor, mode & 0o7777)
    fsyncSync(descriptor)
  } finally {
    closeSync(descriptor)
  }
}

/** Puts the staged file in place if the old one is untouched, and says whether it did. */
export const publish = ({ file, staged, aside }: Swap, { bytes, facts }: Original): boolean => {
  // Some file systems have no hard links, and have to do with the look before.
  succeeds(() => linkSync(file, aside))
  if (!existsSync(file) || !holds(file, bytes) || !isStill(file, facts)) return false
  renameSync(staged, file)
  return true
}

/**
 * No system renames only if nothing was written, so a process that had the old file open may have written to it after
 * the last look. Then that file gets its name back, and this says so. A later write to the new file stands.
 */
export const yieldToLateWriter = ({ file, aside }: Swap, before: Uint8Array, after: Uint8Array): boolean => {
  if (!existsSync(aside) || holds(aside, before) || !existsSync(file) || !holds(file, after)) return false
  renameSync(aside, file)
  return true
}

export const isStaged = ({ staged }: Swap): boolean => existsSync(staged)

export const clearAway = ({ staged, aside }: Swap): void => {
  for (const path of [staged, aside]) succeeds(() => rmSync(path, { force: true }))
}
