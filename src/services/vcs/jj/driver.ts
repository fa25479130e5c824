import * as Effect from "effect/Effect"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { gitDriver } from "../git/driver.ts"
import { hasUncommitted, type Repository } from "../git/history.ts"
import * as git from "../git/runGit.ts"
import type { Checkout, Driver, Worktree } from "../Vcs.ts"
import { bookmarksIn, changeAt, changesIn, workspaceRoots } from "./changes.ts"
import { readSpan } from "./diffs.ts"
import { diskViewOf, showConflicts, viewOf } from "./gitView.ts"
import { openWorkspace, revsetFor, spanOf, type Workspace } from "./revsets.ts"
import * as jj from "./runJj.ts"

const MOST_CONFLICTED_CHANGES = 20

const hasChanges = Effect.fn("jjDriver.hasChanges")(function* (checkout: Checkout) {
  if ((yield* changesIn(checkout, "@ ~ empty()", 1)).length > 0) return true
  return yield* hasUncommitted((yield* diskViewOf(checkout, yield* changeAt(checkout, "@"))).view)
}, Effect.scoped)

const worktreeOf = (workspace: Workspace): Worktree => {
  const { root, variables, working, bookmarks, trunk } = workspace
  const copies = bookmarks.filter(({ id }) => id === trunk?.id).map(({ name }) => name)
  return {
    root,
    // Bookmarks come and go while work goes on, so a review belongs to the workspace.
    branch: "@",
    branches: bookmarks.map(({ name }) => name),
    headName: "@",
    trunks: [
      ...new Set([
        ...(trunk ? [trunk.name] : []),
        ...copies.filter((name) => name.includes("@")).flatMap((name) => [name, name.replace(/@[^@]*$/, "")])
      ])
    ],
    branchNamed: (word) => {
      const bookmark = bookmarks.find(({ name }) => name === revsetFor(word, bookmarks))
      return bookmark && [working.id, ...working.parents].includes(bookmark.id) ? "@" : bookmark?.name
    },
    compare: (scope) =>
      Effect.map(spanOf(workspace, scope), (span) => ({
        compared: span.compared,
        read: readSpan(workspace, span, span.to === working.id)
      })),
    between: (from, to, compared) =>
      readSpan(workspace, { from: from ?? "root()", to: to ?? working.id, compared }, !to),
    lacks: ["staged", "unstaged"],
    dirtySiblings: Effect.flatMap(
      workspaceRoots(workspace),
      Effect.filter((other) =>
        other === root
          ? Effect.succeed(false)
          : Effect.orElseSucceed(hasChanges({ root: other, variables }), () => false)
      )
    ),
    // File times do not show that jj has rewritten a change.
    isUntouchedSince: () => Effect.succeed(false)
  }
}

/** Jujutsu names the commits, and git reads them and the disk. `root` is the workspace's top folder. */
export const jjDriver = (root: string): Driver => {
  const top = ({ variables }: Checkout): Checkout => ({ root, variables })

  /** Git gives paths from the folder that it runs in, which stays the caller's. */
  const inCommits = <A>(
    checkout: Checkout,
    ids: ReadonlyArray<string>,
    read: (view: Repository) => Effect.Effect<A, Failure>
  ) =>
    Effect.gen(function* () {
      const named = ids.map((id) => `present(${id})`).join(" | ")
      const view = yield* viewOf(top(checkout), named ? yield* changesIn(top(checkout), named, ids.length) : [])
      return yield* read({ ...view, root: checkout.root })
    }).pipe(Effect.scoped)

  const onDisk = <A>(checkout: Checkout, read: (view: Repository) => Effect.Effect<A, Failure>) =>
    Effect.gen(function* () {
      const { view } = yield* diskViewOf(top(checkout), yield* changeAt(top(checkout), "@"))
      return yield* read({ ...view, root: checkout.root })
    }).pipe(Effect.scoped)

  /** A text with conflict markers is in no store, and has to be made again. */
  const contentWithConflicts = Effect.fn("jjDriver.contentWithConflicts")(function* (view: Repository, id: string) {
    for (const change of yield* changesIn(view, "conflicts()", MOST_CONFLICTED_CHANGES)) {
      yield* showConflicts(view, change)
      if ((yield* git.run(view, ["cat-file", "-e", id])).code === 0) break
    }
    return yield* gitDriver.content(view, id)
  })

  return {
    variablesAmong: jj.jjVariables,
    open: (checkout) => Effect.map(openWorkspace(top(checkout)), worktreeOf),
    commits: Effect.fn("jjDriver.commits")(function* (checkout, names) {
      const bookmarks = yield* bookmarksIn(checkout)
      const named = (name: string) =>
        Effect.match(changeAt(checkout, revsetFor(name, bookmarks)), {
          onSuccess: ({ id }) => id,
          onFailure: () => undefined
        })
      return yield* Effect.forEach(names, named, { concurrency: 4 })
    }),
    stamp: (checkout) =>
      Effect.zipWith(
        jj.text(checkout, ["operation", "log", "--no-graph", "--limit=1", "--template=self.id()"]),
        onDisk(checkout, gitDriver.stamp),
        (operation, files) => `${operation} ${files}`
      ),
    content: (checkout, id) =>
      inCommits(checkout, [], (view) =>
        Effect.orElse(gitDriver.content(view, id), () => contentWithConflicts(view, id))
      ),
    sideBytes: (checkout, ...rest) =>
      Effect.orElseSucceed(
        inCommits(checkout, [], (view) => gitDriver.sideBytes(view, ...rest)),
        () => undefined
      ),
    fileAt: (checkout, id, path) => inCommits(checkout, [id], (view) => gitDriver.fileAt(view, id, path)),
    pathsBetween: (checkout, from, to) =>
      inCommits(checkout, [from, to], (view) => gitDriver.pathsBetween(view, from, to)),
    filesOnDisk: (checkout, among) => onDisk(checkout, (view) => gitDriver.filesOnDisk(view, among)),
    filesInCommit: (checkout, id) => inCommits(checkout, [id], (view) => gitDriver.filesInCommit(view, id)),
    contentsInCommit: (checkout, id, paths) =>
      inCommits(checkout, [id], (view) => gitDriver.contentsInCommit(view, id, paths)),
    linesWith: (checkout, word, where) => {
      const search = (view: Checkout) => gitDriver.linesWith(view, word, where)
      if (where === "folder") return search(checkout)
      return where === "worktree" ? onDisk(checkout, search) : inCommits(checkout, [where.commit], search)
    },
    patchOfUnread: gitDriver.patchOfUnread
  }
}
