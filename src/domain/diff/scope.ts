import type { DiffOrigin, DiffType, Scope } from "./model.ts"

/** Only a worktree has a choice of what to compare. */
export const scopeOf = (origin: DiffOrigin | undefined): Scope | undefined =>
  origin?.type === "git" ? { diffType: origin.diffType, base: origin.base } : undefined

export const isSameScope = (a: Scope | undefined, b: Scope | undefined): boolean =>
  a?.diffType === b?.diffType && a?.base === b?.base

const NEW_SIDES: Readonly<Record<DiffType, "worktree" | "index" | "commit">> = {
  "since-base": "worktree",
  uncommitted: "worktree",
  unstaged: "worktree",
  "local-vs-remote": "worktree",
  all: "worktree",
  staged: "index",
  "last-commit": "commit",
  branch: "commit",
  "merge-base": "commit"
}

/** Where a diff's new side is read. A patch or a pull request has only one such place. */
export const newSideOf = (scope: Scope | undefined): string => (scope ? NEW_SIDES[scope.diffType] : "")
