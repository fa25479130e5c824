import type { Changes, Scope, Side, SideText, ViewedMark } from "../diff/model.ts"
import type { Viewed } from "../diff/viewed.ts"
import type { RevisionPair } from "../review/history.ts"
import type { ReviewView } from "./pageProtocol.ts"

/** Hunks by file path, as git prints them from the first `@@` on, with carriage returns and `\ No newline` lines. */
export type Patches = Readonly<Record<string, string>>

/** What a review's view adds when it is a code review. */
export interface DiffView {
  /** Names the present revision's changes. */
  readonly snapshot: string
  readonly viewed: Viewed
  /** In a later round, the revision that the page opens on the changes since. It may be the present one. */
  readonly since: number | undefined
}

/** One revision's diff, or what changed between two. */
export type Showing = { readonly snapshot: string } | RevisionPair

/** Comes inside the page, with the first screens' patches. */
export interface DiffBoot {
  readonly changes: Changes
  readonly patches: Patches
}

/** The calls of a code review's page, as `[input, output]`. */
export interface DiffCalls {
  readonly changes: [Showing, Changes]
  /** Also loads a `large` or `minified` stub. */
  readonly patches: [Showing & { paths: ReadonlyArray<string> }, Patches]
  /** The hunks of a file that may hold secrets. Only the person's own click asks for them. */
  readonly secret: [{ path: string; version: string }, string]
  /** For context, highlighting and anchors. An anchor on this hash, with the file's `path` and this `side`, can be saved. */
  readonly side: [Showing & { path: string; side: Side }, SideText]
  readonly viewed: [ViewedMark, ReviewView]
  /** Compares something else, as a new revision. The comments stay. */
  readonly scope: [Scope, ReviewView]
  /** Branches to offer as a base, and other worktrees that have uncommitted changes. */
  readonly choices: [object, { refs: ReadonlyArray<string>; dirtyWorktrees: ReadonlyArray<string> }]
}
