import * as Context from "effect/Context"
import type { Effect } from "effect/Effect"
import type { DiffType, Scope, Side } from "../../domain/diff/model.ts"
import type { Comparison, FileChange } from "../../domain/diff/snapshot.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import type { Hit } from "../../domain/project/occurrences.ts"

/** Where a version control program runs, and with whose environment. */
export interface Checkout {
  readonly root: string
  readonly variables: Variables
}

/** A working tree, as it stood in its history when it was opened. */
export interface Worktree {
  readonly root: string
  readonly branch: string | undefined
  readonly branches: ReadonlyArray<string>
  /** What a revision calls the commit that is checked out. It stands for an end that a range leaves out. */
  readonly headName: string
  /** The names of the trunk and its copies, best first. */
  readonly trunks: ReadonlyArray<string>
  /** The name in `branches` that a word stands for, as against a tag or a commit. */
  readonly branchNamed: (word: string) => string | undefined
  /** Finds the two ends of a diff, which is quick. `read` makes the diff, and lists the commits that lead to it. */
  readonly compare: (scope: Scope) => Effect<{ compared: string; read: Effect<Comparison, Failure> }, Failure>
  /** The diff from a commit, or else from nothing, to a commit, or else to the working tree. It lists no commits. */
  readonly between: (from: string | undefined, to: string | undefined, compared: string) => Effect<Comparison, Failure>
  /** The diff types that this system has nothing for. */
  readonly lacks?: ReadonlyArray<DiffType>
  /** The repository's other worktrees that have uncommitted changes. */
  readonly dirtySiblings: Effect<ReadonlyArray<string>, Failure>
  /** Goes by file times alone. `known` are the paths that had changes at that time. */
  readonly isUntouchedSince: (time: number, known: ReadonlyArray<string>) => Effect<boolean, Failure>
}

export type SearchedIn = { readonly commit: string } | "worktree" | "folder"

export interface Driver {
  /** Those of a caller's variables that the program needs. */
  readonly variablesAmong: (all: Variables) => Readonly<Record<string, string>>
  readonly open: (checkout: Checkout) => Effect<Worktree, Failure>
  /** The commit that each name stands for, if any. */
  readonly commits: (checkout: Checkout, names: ReadonlyArray<string>) => Effect<Array<string | undefined>, Failure>
  /** Changes whenever a diff may have, and is cheap enough to ask for often. */
  readonly stamp: (checkout: Checkout) => Effect<string, Failure>
  /** The content that a file's `oldId` names. */
  readonly content: (checkout: Checkout, id: string) => Effect<Buffer, Failure>
  /** One side of a changed file, exactly as its diff found it. Nothing if that is gone, or is too large. */
  readonly sideBytes: (
    checkout: Checkout,
    file: FileChange,
    side: Side,
    mostBytes: number
  ) => Effect<Buffer | undefined>
  /** A file as a commit has it. `null` if there is none, and nothing if that cannot be told. */
  readonly fileAt: (checkout: Checkout, commit: string, path: string) => Effect<Buffer | null | undefined, Failure>
  readonly pathsBetween: (checkout: Checkout, from: string, to: string) => Effect<ReadonlyArray<string>, Failure>
  /** The files that are tracked or would be. With `among`, it may leave out any others. */
  readonly filesOnDisk: (checkout: Checkout, among?: ReadonlyArray<string>) => Effect<FilesOnDisk, Failure>
  /** These two leave out links. */
  readonly filesInCommit: (checkout: Checkout, commit: string) => Effect<ReadonlyArray<string>, Failure>
  readonly contentsInCommit: (
    checkout: Checkout,
    commit: string,
    paths: ReadonlyArray<string>
  ) => Effect<ReadonlyMap<string, Uint8Array | "tooLarge">, Failure>
  /** The lines of text files that hold a whole word. A `folder` is in no repository. */
  readonly linesWith: (checkout: Checkout, word: string, where: SearchedIn) => Effect<ReadonlyArray<Hit>, Failure>
  /** The hunks of an untracked file that was listed unread. Nothing if it has changed since. */
  readonly patchOfUnread: (root: string, file: FileChange) => Effect<string | undefined, Failure>
}

/** Reads a repository, and never writes to it. Each version control system has a driver in a folder of its own. */
export class Vcs extends Context.Tag("Vcs")<Vcs, Driver>() {}

interface FilesOnDisk {
  readonly files: ReadonlySet<string>
  /** The tracked links, and the untracked files, whose kind is not known. */
  readonly mayBeLinks: ReadonlySet<string>
}
