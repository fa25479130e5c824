import * as Effect from "effect/Effect"
import { fieldsOf, filesInDiff, SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import { secretNotices } from "../../../domain/diff/secretFiles.ts"
import { type Comparison, type FileChange, HUGE_BYTES } from "../../../domain/diff/snapshot.ts"
import { DiffTooLarge } from "../../../domain/errors/diff.ts"
import type { WriteFailed } from "../../../domain/errors/review.ts"
import { plural, some } from "../../../domain/text/text.ts"
import { decoded, isDecodable, nameOf, toBytes } from "./byteStrings.ts"
import { withFacts } from "./fileFacts.ts"
import { INDEX, type Range, type Repository } from "./history.ts"
import { type IndexEntry, overlookedEntries } from "./indexEntries.ts"
import { changesInside, type Ends, type Found } from "./innerRepositories.ts"
import type { GitError } from "./runGit.ts"
import * as git from "./runGit.ts"
import { scratchIndex, sortUntracked, UNTRACKED_MEGABYTES } from "./untrackedFiles.ts"

const MOST_FILES = 50_000

const FORMAT = [
  ...["--raw", "--patch", "-z", "--full-index", "--no-abbrev", "--unified=3", "--find-copies", "-l1000"],
  ...["--indent-heuristic", "--no-ext-diff", "--no-textconv", "--submodule=short", "--ignore-submodules=dirty"],
  "--diff-algorithm=myers"
]

interface DiffOptions {
  readonly index?: string
  /** Compares only these paths, and takes none of them for binary. */
  readonly asText: ReadonlyArray<string> | undefined
}

const together = { concurrency: "unbounded" } as const

const isText = (bytes: string): boolean => !bytes.includes("\0") && isDecodable(bytes)

/** Of two with one path, the later counts. */
const byPath = (files: ReadonlyArray<FileChange>): ReadonlyArray<FileChange> =>
  [...new Map(files.map((file) => [file.path, file])).values()].sort((a, b) => (a.path < b.path ? -1 : 1))

const diff = (
  repository: Repository,
  [command = "", ...ends]: ReadonlyArray<string>,
  { index, asText }: DiffOptions
) => {
  const selection = asText
    ? ["--text", ...ends, "--", ...asText.map((path) => `:(literal)${decoded(path)}`)]
    : [...ends, "--"]
  const args = ["-c", `core.bigFileThreshold=${HUGE_BYTES}`, command, ...FORMAT, ...selection]
  return Effect.map(git.byteString(repository, args, { index }), filesInDiff)
}

/** The entries get no file times and no flags, so git reads their files. */
const indexWith = Effect.fn("diffs.indexWith")(function* (
  repository: Repository,
  entries: ReadonlyArray<IndexEntry>,
  original?: string
) {
  const index = yield* scratchIndex(original)
  const input = toBytes(entries.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join(""))
  yield* git.bytes(repository, ["update-index", "-z", "--index-info"], { index, input })
  return index
})

/** Compares the working tree as if `untracked` had been added to `index`. No object is written for them. */
const diffAdding = Effect.fn("diffs.diffAdding")(function* (
  repository: Repository,
  from: string,
  untracked: ReadonlyArray<string>,
  { index: original, asText }: DiffOptions
) {
  if (untracked.length === 0) return original ? yield* diff(repository, ["diff-index", from], { asText }) : []
  const anyId = "1".repeat(repository.emptyTree.length)
  const entries = untracked.toSorted().map((path) => ({ mode: "100644", id: anyId, path }))
  const index = yield* indexWith(repository, entries, original)
  const isUntracked = new Set(untracked)
  const files = yield* diff(repository, ["diff-index", from], { index, asText })
  return files.map((file) => (isUntracked.has(file.path) ? { ...file, untracked: true } : file))
}, Effect.scoped)

const filesIn = Effect.fn("diffs.filesIn")(function* (
  repository: Repository,
  { from, to }: Ends,
  untracked: ReadonlyArray<string>,
  asText?: ReadonlyArray<string>
) {
  if (to === "index")
    return yield* diff(repository, ["diff-index", "--cached", "--ita-invisible-in-index", from], { asText })
  if (to !== "worktree") return yield* diff(repository, ["diff-tree", "-r", from, to.commit], { asText })
  if (from !== INDEX) return yield* diffAdding(repository, from, untracked, { index: repository.indexFile, asText })
  const parts = [
    diff(repository, ["diff-files", "--ours"], { asText }),
    diffAdding(repository, repository.emptyTree, untracked, { asText })
  ]
  return (yield* Effect.all(parts, together)).flat()
})

/** What the index says beyond a diff: conflicts, untracked files, and folders that git could not search. */
const surveyed = Effect.fn("diffs.surveyed")(function* (repository: Repository, { to }: Ends) {
  const others = to === "worktree" ? ["--others", "--exclude-standard"] : []
  const { stdout, stderr } =
    typeof to === "string"
      ? yield* git.run(repository, ["ls-files", "-z", "-t", "--unmerged", ...others])
      : { stdout: Buffer.alloc(0), stderr: "" }
  const entries = fieldsOf(stdout.toString("latin1"))
  const paths = entries.flatMap((entry) => (entry[0] === "?" ? entry.slice(2) : []))
  if (paths.length > MOST_FILES) return yield* new DiffTooLarge({ limit: plural(MOST_FILES, "untracked file") })
  return {
    ...sortUntracked(repository.root, paths),
    conflicts: new Set(entries.flatMap((entry) => (entry[0] === "?" ? [] : entry.slice(entry.indexOf("\t") + 1)))),
    closed: [...stderr.matchAll(/^warning: could not open directory '(.*)'/gm)].map(([, path = ""]) => path)
  }
})

/** An attribute such as `-diff` must not keep a text file's lines out of a review. */
const withHiddenText = Effect.fn("diffs.withHiddenText")(function* (
  repository: Repository,
  range: Ends,
  { files, doubted }: Record<"files" | "doubted", ReadonlyArray<FileChange>>
) {
  if (doubted.length === 0) return files
  const untracked = doubted.filter((file) => file.untracked).map(({ path }) => path)
  const paths = doubted.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path]))
  const again = yield* filesIn(repository, range, untracked, paths)
  const key = ({ path, oldId }: FileChange): string => `${oldId} ${path}`
  const texts = new Map(again.filter(({ patch }) => isText(patch)).map((file) => [key(file), file.patch]))
  return files.map((file) => {
    const patch = texts.get(key(file))
    return patch && doubted.includes(file) ? { ...file, patch, stub: undefined } : file
  })
})

/** How the files that git was told to overlook differ from the index. */
const hiddenChanges = Effect.fn("diffs.hiddenChanges")(function* (
  repository: Repository,
  entries: ReadonlyArray<IndexEntry>
) {
  if (entries.length === 0) return []
  return yield* diff(repository, ["diff-files"], {
    index: yield* indexWith(repository, entries),
    asText: undefined
  })
}, Effect.scoped)

/** The changes of this repository's own files, and its submodules, whether or not they have any. */
const ownChanges = Effect.fn("diffs.ownChanges")(function* (repository: Repository, range: Ends) {
  const overlooked =
    range.to === "worktree" ? overlookedEntries(repository) : Effect.succeed({ submodules: [], hidden: [] })
  const [{ readable, stubs, conflicts, closed }, entries] = yield* Effect.all(
    [surveyed(repository, range), overlooked],
    together
  )
  const visible = [
    // A conflict that left our side as it was makes no diff, and still has to be resolved.
    ...[...conflicts].map((path): FileChange => ({ path, status: "modified", patch: "" })),
    ...(yield* filesIn(repository, range, readable)),
    ...stubs
  ]
  const hidden = new Map((yield* hiddenChanges(repository, entries.hidden)).map((file) => [file.path, file]))
  // People hide their local settings this way, passwords included.
  const sorted = byPath([...[...hidden.values()].map((file) => ({ ...file, secret: true })), ...visible])
  const files = yield* withHiddenText(repository, range, yield* withFacts(repository, range, sorted))
  const unread = stubs.filter(({ secret, stub }) => !secret && stub?.reason === "unavailable" && stub.bytes)
  const garbled = files.filter(({ patch }) => !isDecodable(patch)).map(({ path }) => nameOf(path))
  return {
    submodules: entries.submodules.map(({ path }) => nameOf(path)),
    notices: [
      conflicts.size > 0 && `${plural(conflicts.size, "file")} still in conflict.`,
      repository.mergeHead && typeof range.to === "string" && "A merge is in progress.",
      hidden.size > 0 &&
        `Changed on disk, but hidden from git by assume-unchanged or skip-worktree, so a commit would leave that out: ${some([...hidden.keys()].map(nameOf))}`,
      unread.length > 0 &&
        `The untracked files hold more than ${UNTRACKED_MEGABYTES}MB, so the largest are listed without their lines: ${plural(unread.length, "file")}.`,
      closed.length > 0 && `Git could not open these folders, so new files in them are missing: ${some(closed)}`,
      garbled.length > 0 && `Not UTF-8, so some characters show as \ufffd: ${some(garbled)}`
    ].flatMap((notice) => notice || []),
    files: files.map(
      (file): FileChange => ({
        ...file,
        path: nameOf(file.path),
        oldPath: file.oldPath && nameOf(file.oldPath),
        patch: decoded(file.patch),
        conflicted: conflicts.has(file.path) || undefined,
        // A file may have changes that git sees as well. Its version follows both kinds.
        ...(hidden.has(file.path) && { hidden: true, newId: `${file.newId} ${hidden.get(file.path)?.newId}` })
      })
    )
  }
})

const allChanges = (repository: Repository, range: Ends): Effect.Effect<Found, GitError | WriteFailed> =>
  Effect.gen(function* () {
    const own = yield* ownChanges(repository, range)
    const entries = new Map(own.files.filter(({ newMode }) => newMode === SUBMODULE).map((file) => [file.path, file]))
    const inside = yield* Effect.forEach(
      new Set([...entries.keys(), ...own.submodules]),
      (path) => changesInside(allChanges, repository, range, { path, entry: entries.get(path) }),
      { concurrency: 4 }
    )
    const parts = [own, ...inside]
    return { files: byPath(parts.flatMap(({ files }) => files)), notices: parts.flatMap(({ notices }) => notices) }
  })

/** Reads a diff from git, in a handful of processes for each repository, however many files it has. */
export const readDiff = Effect.fn("diffs.readDiff")(function* (repository: Repository, range: Range) {
  const { files, notices } = yield* allChanges(repository, range)
  return {
    compared: range.compared,
    repository: repository.root,
    base: range.from === INDEX ? undefined : range.from,
    notices: [...(range.notices ?? []), ...secretNotices(files), ...notices],
    files
  } satisfies Comparison as Comparison
})
