import * as Schema from "../Schema.ts"
import { treeRows } from "../targets/fileTree.ts"
import { MEGABYTE } from "../targets/fileTypes.ts"
import { baseName } from "../text/baseName.ts"
import { ChangedFile, type Changes, Commit, History, NamedRun, Stub } from "./model.ts"
import { withoutSecret } from "./secretFiles.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

const { version, additions, deletions, ...described } = ChangedFile.fields

/** One file, as any source hands it over. The store adds its version, counts, lock-file mark and size stub. */
export const FileChange = Schema.Struct({
  ...described,
  /** From the first `@@` on, with carriage returns and `\ No newline` lines. Empty if there are no hunks. */
  patch: Schema.String,
  /** Git's names for the two contents. Without them, a change that has no hunks does not change the version. */
  oldId: Schema.optional(Schema.String),
  newId: Schema.optional(Schema.String),
  /** The whole old side, from a source that has it and no `repository`. */
  oldText: Schema.optional(Schema.String),
  /** The submodule or other inner repository that has its `oldId`, as a path from the root. */
  inside: Schema.optional(Schema.String),
  /** In a patch of several commits: the one that it belongs to. */
  commit: Schema.optional(Schema.String)
})
export type FileChange = typeof FileChange.Type

/** What a source found: git, a patch file or a forge. */
export const Comparison = Schema.Struct({
  compared: Schema.String,
  notices: Schema.Array(Schema.String),
  /** A folder in which `git cat-file` finds each `oldId`. A file with no old side to be had shows only its hunks. */
  repository: Schema.optional(Schema.String),
  /** The commit or tree in that repository which is the old side, unless the index is. */
  base: Schema.optional(Schema.String),
  /** A pull request's last commit. */
  head: Schema.optional(Schema.String),
  ...History.fields,
  files: Schema.Array(FileChange)
})
export type Comparison = typeof Comparison.Type

const StoredFile = Schema.Struct({ ...FileChange.fields, version, additions, deletions })
export type StoredFile = typeof StoredFile.Type

/** One diff of a code review. */
export const Snapshot = Schema.Struct({ ...Comparison.fields, files: Schema.Array(StoredFile) })
export type Snapshot = typeof Snapshot.Type

const KEYS = [Snapshot, StoredFile, Stub, Commit, NamedRun].flatMap(({ fields }) => Object.keys(fields))

/** With its keys in one order, so that the same changes have one hash whether the command or the server read them. */
export const snapshotText = (snapshot: Snapshot): string => JSON.stringify(snapshot, KEYS)

/** A file over this is never shown. */
export const HUGE_BYTES = 5 * MEGABYTE
const LARGE_BYTES = MEGABYTE / 2
const LARGE_LINES = 5000
const MINIFIED_LINE = 5000

const LOCK_FILE =
  /\.lock$|\.lockfile$|[-.]lock\.(json|ya?ml|hcl)$|^(npm-shrinkwrap\.json|go\.sum|go\.work\.sum|Package\.resolved)$/

const measure = (patch: string) => {
  const found = { additions: 0, deletions: 0, longest: 0 }
  for (let at = 0; at < patch.length; ) {
    const next = patch.indexOf("\n", at) + 1 || patch.length
    if (patch[at] === "+") found.additions++
    if (patch[at] === "-") found.deletions++
    found.longest = Math.max(found.longest, next - at)
    at = next
  }
  return found
}

export const storedFile = (file: FileChange, digest: (text: string) => string): StoredFile => {
  const { path, oldMode, newMode, oldId, newId, patch } = file
  const { additions, deletions, longest } = measure(patch)
  const isLarge = patch.length > LARGE_BYTES || additions + deletions > LARGE_LINES
  const reason = longest > MINIFIED_LINE ? "minified" : isLarge ? "large" : undefined
  const stub: Stub | undefined = file.stub ?? (reason && { reason, bytes: patch.length })
  return {
    ...file,
    version: digest([oldMode, newMode, oldId, newId, digest(patch)].join()).slice(0, 16),
    additions,
    deletions,
    generated: file.generated ?? (LOCK_FILE.test(baseName(path)) || undefined),
    stub
  }
}

export const snapshotOf = (comparison: Comparison, digest: (text: string) => string): Snapshot => ({
  ...comparison,
  files: comparison.files.map((file) => storedFile(withoutSecret(file, digest), digest))
})

/** The version under which a snapshot lists this file. */
export const versionOf = (file: FileChange, digest: (text: string) => string): string =>
  storedFile(withoutSecret(file, digest), digest).version

export const historyOf = ({ commits, hasUncommitted, description, run }: History): History => ({
  commits,
  hasUncommitted,
  description,
  run
})

export const changesOf = ({ compared, notices, files, ...rest }: Snapshot): Changes => ({
  compared,
  notices,
  ...historyOf(rest),
  files: files.map(({ patch, oldId, newId, oldText, inside, commit, ...listed }) => listed)
})

export const patchesOf = (files: ReadonlyArray<StoredFile>): Readonly<Record<string, string>> =>
  Object.fromEntries(files.map(({ path, patch }) => [path, patch]))

const FIRST_FILES = 12
const FIRST_BYTES = 100_000

/** The files whose patches come inside the page: the first in the order of its tree. */
export const firstFiles = ({ files }: Snapshot): ReadonlyArray<StoredFile> => {
  let bytes = 0
  const byPath = new Map(files.map((file) => [file.path, file]))
  return treeRows([...byPath.keys()])
    .flatMap(({ path }) => byPath.get(path) ?? [])
    .filter(({ stub, generated, patch }) => !stub && !generated && patch !== "")
    .slice(0, FIRST_FILES)
    .filter(({ patch }) => {
      const hasRoom = bytes < FIRST_BYTES
      bytes += patch.length
      return hasRoom
    })
}

/** The files that are in only one of the two, or in both at different versions. */
export const pathsChanged = (before: Snapshot, after: Snapshot): ReadonlyArray<string> => {
  const versionsIn = ({ files }: Snapshot) => new Map(files.map((file) => [file.path, file.version]))
  const [earlier, later] = [versionsIn(before), versionsIn(after)]
  return [...new Set([...later.keys(), ...earlier.keys()])].filter((path) => earlier.get(path) !== later.get(path))
}
