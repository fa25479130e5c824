import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

export const DiffType = Schema.Literal(
  "since-base",
  "uncommitted",
  "staged",
  "unstaged",
  "last-commit",
  "branch",
  "merge-base",
  "local-vs-remote",
  "all"
)
export type DiffType = typeof DiffType.Type

export const Side = Schema.Literal("old", "new")
export type Side = typeof Side.Type

/** What to compare in a worktree. With no base, the trunk is looked up. */
export const Scope = Schema.Struct({
  diffType: DiffType,
  base: Schema.optional(Schema.String),
  /** Names the commit that `last-commit`, `branch` and `merge-base` end at, in place of the one that is checked out. */
  tip: Schema.optional(Schema.String)
})
export type Scope = typeof Scope.Type

export const Commit = Schema.Struct({
  id: Schema.String,
  /** Its first parent, where that is known. */
  parent: Schema.optional(Schema.String),
  /** Stays the same when the commit is amended or rebased. Others may share it. */
  changeId: Schema.optional(Schema.String),
  author: Schema.String,
  message: Schema.String
})
export type Commit = typeof Commit.Type

/** Neighbouring commits of a review's list, by id. Either end may be the uncommitted rest. */
export const Run = Schema.Struct({ first: Schema.String, last: Schema.String })
export type Run = typeof Run.Type

export const NamedRun = Schema.Struct({ ...Run.fields, name: Schema.String })

/** A run and its stored diff. That is only a view: threads, revisions and changes on disk go by the whole diff. */
export const ShownRun = Schema.Struct({ ...NamedRun.fields, snapshot: Hash })
export type ShownRun = typeof ShownRun.Type

/** The run in which a comment was made, and what its file was called there. */
export const MadeOn = Schema.Struct({ ...ShownRun.fields, path: Schema.String })
export type MadeOn = typeof MadeOn.Type

/** What the authors of a diff say about it. */
export const History = Schema.Struct({
  /** Oldest first. */
  commits: Schema.optional(Schema.Array(Commit)),
  /** Whether the working tree goes on from the last of them. */
  hasUncommitted: Schema.optional(Schema.Boolean),
  /** A pull request's title and description, or a patch series' cover letter. */
  description: Schema.optional(Schema.String),
  /** Present if the diff is only that of some of the commits. */
  run: Schema.optional(NamedRun)
})
export type History = typeof History.Type

export const DiffOrigin = Schema.Union(
  Schema.Struct({ type: Schema.Literal("git"), root: Schema.String, ...Scope.fields }),
  /** Whole files, by their paths from `root`. In a repository, `marks` says which changes are marked in them. */
  Schema.Struct({
    type: Schema.Literal("files"),
    root: Schema.String,
    paths: Schema.Array(Schema.String),
    marks: Schema.optional(Scope)
  }),
  Schema.Struct({ type: Schema.Literal("patch"), name: Schema.String }),
  Schema.Struct({ type: Schema.Literal("pull"), url: Schema.String, hunksOnly: Schema.optional(Schema.Boolean) })
)
export type DiffOrigin = typeof DiffOrigin.Type

/** Why a file's lines are not shown. Only `large` and `minified` ones, and a secret's, can still be asked for. */
export const Stub = Schema.Struct({
  reason: Schema.Literal("binary", "large", "minified", "huge", "unavailable"),
  bytes: Schema.optional(Schema.Number)
})
export type Stub = typeof Stub.Type

export const ChangedFile = Schema.Struct({
  /** From the repository's root, with `/`. For a deleted file, where it was. */
  path: Schema.String,
  /** Where a renamed or copied file came from. */
  oldPath: Schema.optional(Schema.String),
  status: Schema.Literal("added", "deleted", "modified", "renamed", "copied"),
  untracked: Schema.optional(Schema.Boolean),
  conflicted: Schema.optional(Schema.Boolean),
  /** Git's modes, such as `100755`, `120000` for a link and `160000` for a submodule. */
  oldMode: Schema.optional(Schema.String),
  newMode: Schema.optional(Schema.String),
  /** Changes whenever either side of the file does. Viewed marks are tied to it. */
  version: Schema.String,
  additions: Schema.Number,
  deletions: Schema.Number,
  /** A lock file, or marked `linguist-generated`. */
  generated: Schema.optional(Schema.Boolean),
  /** It may hold secrets. Its lines are not in the snapshot, and it has a stub. */
  secret: Schema.optional(Schema.Boolean),
  /** It has changes on disk that `assume-unchanged` or `skip-worktree` hides from git. */
  hidden: Schema.optional(Schema.Boolean),
  /** Its patch is one hunk with every line of the file, and may change none of them. */
  whole: Schema.optional(Schema.Literal("changed", "unchanged")),
  stub: Schema.optional(Stub)
})
export type ChangedFile = typeof ChangedFile.Type

/** Marks a version of a file as viewed. With none, it takes the mark off the one that `was` marked, or else off all. */
export const ViewedMark = Schema.Struct({
  path: Schema.String,
  version: Schema.NullOr(Schema.String),
  was: Schema.optional(Schema.String)
})
export type ViewedMark = typeof ViewedMark.Type

/**
 * What is special about a file when two revisions are compared. `reverted` and `left` ones are no longer in the diff:
 * the first equals the base that it started from, and of the second that is not known. Under a `rebased` or `mixed` one
 * the base has changed, and those changes are left out of the first and may be part of the second. A `full` one could
 * not be compared, and shows its whole diff.
 */
export type Course = "unchanged" | "reverted" | "left" | "rebased" | "mixed" | "full"

export interface ListedFile extends ChangedFile {
  readonly course?: Course | undefined
}

/** One revision of a code review, or the difference between two, as its page lists it. */
export interface Changes extends History {
  /** What was compared, in words, for the page and the feedback. */
  readonly compared: string
  readonly files: ReadonlyArray<ListedFile>
  /** What the person should know about this diff, such as a shallow clone or files that a forge left out. */
  readonly notices: ReadonlyArray<string>
}

/** One side of a file, with `\n` for every line end. Lines that a bare patch does not hold are empty. */
export interface SideText {
  readonly text: string
  readonly hash: string
  /** False if only the lines in the hunks are known. */
  readonly isWhole: boolean
  /** The side that an anchor on it names, if not its own. Between two revisions, both are new sides. */
  readonly anchorsOn?: Side
}
