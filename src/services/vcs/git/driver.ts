import * as Effect from "effect/Effect"
import { withHistory } from "../../../domain/diff/commits.ts"
import { branchNamed, branchNames, shortName, trunksIn } from "../../../domain/diff/refs.ts"
import { HUGE_BYTES } from "../../../domain/diff/snapshot.ts"
import type { Checkout, Driver, Worktree } from "../Vcs.ts"
import { encoded } from "./byteStrings.ts"
import { readDiff } from "./diffs.ts"
import { dirtyWorktrees, openRepository, pathsBetween, type Repository, rangeOf } from "./history.ts"
import { historyIn } from "./log.ts"
import { contentsInCommit, filesInCommit, filesOnDisk, linesWith } from "./projectFiles.ts"
import * as git from "./runGit.ts"
import { sideBytes } from "./sideBytes.ts"
import { patchOfUnread, statIn } from "./untrackedFiles.ts"
import { isUntouchedSince, stampOf } from "./worktreeStatus.ts"

const worktreeOf = (repository: Repository): Worktree => ({
  root: repository.root,
  branch: repository.branch,
  branches: branchNames(repository.refs),
  headName: "HEAD",
  trunks: trunksIn(repository.refs).map(({ name }) => shortName(name)),
  branchNamed: (word) => branchNamed(repository.refs, word),
  compare: (scope) =>
    Effect.map(rangeOf(repository, scope), (range) => ({
      compared: range.compared,
      read: Effect.zipWith(readDiff(repository, range), historyIn(repository, range), withHistory, { concurrent: true })
    })),
  between: (from, to, compared) =>
    readDiff(repository, { from: from ?? repository.emptyTree, to: to ? { commit: to } : "worktree", compared }),
  dirtySiblings: dirtyWorktrees(repository),
  isUntouchedSince: (time, known) => isUntouchedSince(repository, known, time)
})

const content = (checkout: Checkout, id: string) =>
  git.bytes(checkout, ["cat-file", "blob", id], { mostBytes: HUGE_BYTES })

/** The outer repository's commits do not hold such a file. */
const isInInnerRepository = (root: string, path: string): boolean =>
  [...path.matchAll(/\//g)].some(({ index }) => statIn(root, encoded(`${path.slice(0, index)}/.git`)))

const fileAt = Effect.fn("gitDriver.fileAt")(function* (checkout: Checkout, commit: string, path: string) {
  const entry = yield* git.text(checkout, ["ls-tree", "-z", commit, "--", `:(literal)${path}`])
  const [, blob] = /^\d+ blob (\w+)/.exec(entry) ?? []
  if (blob) return yield* content(checkout, blob)
  return entry === "" && !isInInnerRepository(checkout.root, path) ? null : undefined
})

export const gitDriver: Driver = {
  variablesAmong: git.gitVariables,
  open: (checkout) => Effect.map(openRepository(checkout), worktreeOf),
  commits: git.commits,
  stamp: stampOf,
  content,
  sideBytes,
  fileAt,
  pathsBetween,
  filesOnDisk,
  filesInCommit,
  contentsInCommit,
  linesWith,
  patchOfUnread
}
