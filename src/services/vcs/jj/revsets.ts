import * as Effect from "effect/Effect"
import type { DiffType, Scope } from "../../../domain/diff/model.ts"
import { USUAL_TRUNKS } from "../../../domain/diff/refs.ts"
import { BaseNotFound, CommitNotFound, NothingToCompare, UnusableRevset } from "../../../domain/errors/diff.ts"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { nearNames } from "../../../domain/text/nearest.ts"
import { label, type Named } from "../git/history.ts"
import type { Checkout } from "../Vcs.ts"
import { type Bookmark, bookmarksIn, type Change, changeAt, changesIn, isRoot } from "./changes.ts"

/** A workspace, and where it stands in its history. */
export interface Workspace extends Checkout {
  readonly working: Change
  readonly bookmarks: ReadonlyArray<Bookmark>
  readonly trunk: Named | undefined
}

/** The commits at the two ends of a diff, by id. The working-copy change as `to` stands for what is on disk. */
export interface Span {
  readonly from: string
  readonly to: string
  readonly compared: string
  readonly notices?: ReadonlyArray<string>
  /** The revset of the changes that lead from one end to the other. */
  readonly changes?: string
}

export const openWorkspace = Effect.fn("revsets.openWorkspace")(function* (checkout: Checkout) {
  const [working, bookmarks, [remote]] = yield* Effect.all(
    [
      changeAt(checkout, "@"),
      bookmarksIn(checkout),
      // With no remote, `trunk()` is the root, even beside a local `main`.
      changesIn(checkout, "present(trunk()) ~ root()", 1)
    ],
    { concurrency: "unbounded" }
  )
  const [local] = USUAL_TRUNKS.flatMap((usual) => bookmarks.filter(({ name }) => name === usual))
  const trunk = remote ? { name: "trunk()", id: remote.id } : local
  return { ...checkout, working, bookmarks, trunk } satisfies Workspace as Workspace
})

/** Agents write `HEAD~2` and `origin/main` from habit, and jj would read `main~2` as `main` without the commit `2`. */
export const revsetFor = (word: string, bookmarks: ReadonlyArray<Bookmark>): string => {
  const [, start, steps] = /^([^\s|&]+)(?:~(\d*)|\^1?)$/.exec(word) ?? []
  if (start) return `first_parent(${revsetFor(start, bookmarks)}, ${steps || 1})`
  if (word === "HEAD") return "first_parent(@)"
  return (
    (bookmarks.find(({ name }) => name === word) ?? bookmarks.find(({ gitName }) => gitName === word))?.name ?? word
  )
}

/** The one commit that a word names, or that `pick`, such as `heads`, takes from those that it names. */
const changeNamed = Effect.fn("revsets.changeNamed")(function* (
  workspace: Workspace,
  word: string,
  NotFound: typeof BaseNotFound | typeof CommitNotFound,
  pick = ""
) {
  const { bookmarks, trunk } = workspace
  const revset = word === "trunk()" && trunk ? trunk.id : revsetFor(word, bookmarks)
  const [change, other] = yield* Effect.catchAll(
    changesIn(workspace, pick ? `${pick}(${revset})` : revset, 2),
    ({ reason }) =>
      /^Error: Revision .* doesn't exist/m.test(reason)
        ? Effect.succeed([])
        : new UnusableRevset({ revset: word, reason })
  )
  if (other) {
    const reason = pick
      ? "Its changes do not have one first and one last."
      : "It names several commits, and one is needed."
    return yield* new UnusableRevset({ revset: word, reason })
  }
  const names = bookmarks.map(({ name }) => name)
  if (change) return { ...change, name: word }
  const near = new Set([...names.filter((name) => name.startsWith(`${word}@`)), ...nearNames(word, names)])
  return yield* new NotFound({ ref: word, near: [...near] })
})

/** The commits that a diff type means in a workspace. */
export const spanOf = Effect.fn("revsets.spanOf")(function* (workspace: Workspace, { diffType, base, tip }: Scope) {
  const { working } = workspace
  const lacking = (lacks: NothingToCompare["lacks"]) => new NothingToCompare({ diffType, lacks })
  // The commit id of the working copy changes whenever jj records it, so it is no part of a name.
  const nameOf = (end: Named): string => (end.id === working.id ? "the working copy" : label(end))
  const other = base === undefined ? workspace.trunk : yield* changeNamed(workspace, base, BaseNotFound)
  const [parent = "", secondParent] = working.parents

  /** Without a name, the last change that was finished. A merge has no one parent, and stands for itself. */
  const last = Effect.fn(function* () {
    if (tip !== undefined) return yield* changeNamed(workspace, tip, CommitNotFound, "heads")
    if (isRoot(parent)) return yield* lacking("commit")
    return yield* changeNamed(workspace, secondParent ? "@" : "@-", CommitNotFound)
  })
  const against = (from: Named, to: Named, how: string): Span => ({
    from: from.id,
    to: to.id,
    compared: `${to.id === working.id ? "The working copy" : label(to)} against ${how}`,
    changes: `${from.id}..${to.id}`
  })
  const sinceFork = Effect.fn(function* (to: Named) {
    const { name, id } = other ?? (yield* lacking("trunk"))
    const point = { name, id: (yield* changeAt(workspace, `fork_point(${id} | ${to.id})`)).id }
    return against(point, to, `its fork point with ${nameOf(point)}`)
  })
  const ofMerge = ({ parents }: Change) =>
    parents.length > 1 ? ["This change is a merge, and is compared with its first parent."] : []
  const disk = { name: "@", id: working.id }
  const own: Span = {
    ...against(
      { name: "@-", id: parent },
      disk,
      isRoot(parent) ? "nothing" : `its parent ${label({ name: parent, id: parent })}`
    ),
    changes: "@",
    notices: ofMerge(working)
  }

  const spans: Record<DiffType, () => Effect.Effect<Span, Failure>> = {
    "since-base": () => {
      if (other) return sinceFork(disk)
      const notices = isRoot(parent) ? [] : [`Only the working-copy change is shown: ${lacking("trunk").reason}.`]
      return Effect.succeed({ ...own, notices: [...notices, ...ofMerge(working)] })
    },
    uncommitted: () => Effect.succeed(own),
    staged: () => lacking("index"),
    unstaged: () => lacking("index"),
    "last-commit": Effect.fn(function* () {
      const to = yield* last()
      const first = tip === undefined ? to : yield* changeNamed(workspace, tip, CommitNotFound, "roots")
      const isOne = first.id === to.id
      return {
        from: first.parents[0] ?? first.id,
        to: to.id,
        compared:
          isOne && to.id === working.id
            ? own.compared
            : `The ${isOne ? "change" : "changes"} ${to.id === working.id ? to.name : label(to)}`,
        changes: `${first.id}::${to.id}`,
        notices: ofMerge(first)
      }
    }),
    branch: Effect.fn(function* () {
      // In a revset, `A..B` is what B has and A lacks.
      if (tip !== undefined) return yield* sinceFork(yield* last())
      const from = other ?? (yield* lacking("trunk"))
      return against(from, yield* last(), nameOf(from))
    }),
    "merge-base": () => Effect.flatMap(last(), sinceFork),
    "local-vs-remote": Effect.fn(function* () {
      const [pushed] = yield* changesIn(workspace, "::@ & ::remote_bookmarks() ~ root()", 1)
      const { id } = pushed ?? (yield* lacking("pushed"))
      return against({ name: id, id }, disk, `${label({ name: id, id })}, the latest change that a remote has`)
    }),
    all: () => Effect.succeed({ from: "root()", to: working.id, compared: "Every file in the working copy" })
  }
  return yield* spans[diffType]()
})
