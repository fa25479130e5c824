import type { DiffOrigin, DiffType, Scope } from "./model.ts"

/** Only a worktree has a choice of what to compare. */
export const scopeOf = (origin: DiffOrigin | undefined): Scope | undefined =>
  origin?.type === "git" ? { diffType: origin.diffType, base: origin.base, tip: origin.tip } : undefined

export const isSameScope = (a: Scope | undefined, b: Scope | undefined): boolean =>
  a?.diffType === b?.diffType && a?.base === b?.base && a?.tip === b?.tip

/** The ends of `A..B` or `A...B`. One that is left out is empty. */
export const rangeIn = (word: string): (Scope & Record<"base" | "tip", string>) | undefined => {
  const [, base = "", dots, tip = ""] = /^(\S*?)(\.{2,3})(\S*)$/.exec(word) ?? []
  // A slash beside the dots makes it a path.
  const isRange = dots && (base || tip) && !/[\\/]$/.test(base) && !/^[\\/]/.test(tip)
  return isRange ? { diffType: dots === ".." ? "branch" : "merge-base", base, tip } : undefined
}

/** The commit or range as it is written after `review`. Nothing for a scope that flags describe. */
export const revisionsWord = ({ diffType, base, tip }: Scope): string | undefined =>
  tip && (diffType === "last-commit" ? tip : `${base}${diffType === "branch" ? ".." : "..."}${tip}`)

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
