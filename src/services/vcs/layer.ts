import { existsSync, realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Comparison } from "../../domain/diff/snapshot.ts"
import { JjMissing } from "../../domain/errors/diff.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { findProgram } from "../findProgram.ts"
import { gitDriver } from "./git/driver.ts"
import { jjVariables } from "./jj/runJj.ts"
import { type Checkout, type Driver, Vcs } from "./Vcs.ts"

/** The Jujutsu workspace that a folder lies in, unless a git repository is nearer. Git alone would look past it. */
const workspaceAround = (start: string): string | undefined => {
  if (!existsSync(start)) return undefined
  for (let folder = realpathSync.native(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".jj", "repo"))) return folder
    if (existsSync(join(folder, ".git")) || folder === dirname(folder)) return undefined
  }
}

const WITHOUT_JJ =
  "This is a Jujutsu workspace, but jj was not found on the PATH. It is read as git sees it, where HEAD and @ are the parent of the working-copy change."

const withoutJj = (found: Comparison): Comparison => ({ ...found, notices: [WITHOUT_JJ, ...found.notices] })

const gitInPlaceOfJj: Driver = {
  ...gitDriver,
  open: (checkout) =>
    Effect.map(gitDriver.open(checkout), (worktree) => ({
      ...worktree,
      compare: (scope) =>
        Effect.map(worktree.compare(scope), ({ compared, read }) => ({ compared, read: Effect.map(read, withoutJj) }))
    }))
}

const driverFor = Effect.fn("Vcs.driverFor")(function* (checkout: Checkout) {
  const root = workspaceAround(checkout.root)
  if (!root) return gitDriver
  if (findProgram("jj", checkout.variables))
    return (yield* Effect.promise(() => import("./jj/driver.ts"))).jjDriver(root)
  return existsSync(join(root, ".git")) ? gitInPlaceOfJj : yield* new JjMissing({ root })
})

const chosen =
  <Rest extends Array<unknown>, A>(
    method: (driver: Driver) => (checkout: Checkout, ...rest: Rest) => Effect.Effect<A, Failure>
  ) =>
  (checkout: Checkout, ...rest: Rest): Effect.Effect<A, Failure> =>
    Effect.flatMap(driverFor(checkout), (driver) => method(driver)(checkout, ...rest))

/** Hands each call to the system whose `.jj` or `.git` is nearest. */
export const vcsLayer = Layer.succeed(Vcs, {
  variablesAmong: jjVariables,
  open: chosen((driver) => driver.open),
  commits: chosen((driver) => driver.commits),
  stamp: chosen((driver) => driver.stamp),
  content: chosen((driver) => driver.content),
  sideBytes: (...args) => Effect.orElseSucceed(chosen((driver) => driver.sideBytes)(...args), () => undefined),
  fileAt: chosen((driver) => driver.fileAt),
  pathsBetween: chosen((driver) => driver.pathsBetween),
  filesOnDisk: chosen((driver) => driver.filesOnDisk),
  filesInCommit: chosen((driver) => driver.filesInCommit),
  contentsInCommit: chosen((driver) => driver.contentsInCommit),
  linesWith: chosen((driver) => driver.linesWith),
  patchOfUnread: gitDriver.patchOfUnread
})
