import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { MOST_COMMITS, withHistory } from "../../../domain/diff/commits.ts"
import { fieldsOf } from "../../../domain/diff/gitOutput.ts"
import type { Commit } from "../../../domain/diff/model.ts"
import type { Comparison } from "../../../domain/diff/snapshot.ts"
import { withLineFeeds } from "../../../domain/text/lines.ts"
import { oneLine, plural } from "../../../domain/text/text.ts"
import { readDiff } from "../git/diffs.ts"
import { hasUncommitted, type Repository } from "../git/history.ts"
import * as git from "../git/runGit.ts"
import { type Change, changeAt, changesIn, isRoot } from "./changes.ts"
import { diskViewOf, viewOf } from "./gitView.ts"
import type { Span, Workspace } from "./revsets.ts"
import * as jj from "./runJj.ts"

/** What git calls a change's files. */
const treeOf = ({ emptyTree }: Repository, id: string): string => (isRoot(id) ? emptyTree : id)

/** In a colocated workspace, jj learns of what git did only at its next command that may write. */
const hasGitMoved = Effect.fn("jjDiffs.hasGitMoved")(function* (workspace: Workspace) {
  if (!existsSync(join(workspace.root, ".git"))) return false
  const [head] = yield* git.commits(workspace, ["HEAD"])
  return head !== undefined && head !== workspace.working.parents[0]
})

/** Another workspace has rewritten this one's change since its files were last brought up to date. */
const isStale = Effect.fn("jjDiffs.isStale")(function* (workspace: Workspace, view: Repository) {
  const [, operation] =
    /operation: \w+\("(\w+)"\)/.exec(yield* jj.text(workspace, ["debug", "local-working-copy"])) ?? []
  const { id } = yield* changeAt(workspace, "@", operation)
  const trees =
    id === workspace.working.id ? "" : yield* git.text(view, ["diff-tree", "--name-only", id, workspace.working.id])
  return trees !== ""
})

const diskNotices = Effect.fn("jjDiffs.diskNotices")(function* (workspace: Workspace, view: Repository) {
  const [moved, stale] = yield* Effect.forEach(
    [hasGitMoved(workspace), isStale(workspace, view)],
    Effect.orElseSucceed(() => false),
    { concurrency: 2 }
  )
  return [
    moved &&
      "Git has moved HEAD since jj last ran, so the base and the list of changes may be behind. Run `jj status`.",
    stale &&
      "This workspace is stale, so changes that it has not received yet show as undone. Run `jj workspace update-stale`."
  ].flatMap((notice) => notice || [])
})

/** A conflict is resolved on disk once its markers are gone, which jj learns only later. */
const stillMarked = (view: Repository, paths: ReadonlyArray<string>) =>
  paths.length === 0
    ? Effect.succeed([])
    : Effect.map(
        git.text(view, [
          "grep",
          "-l",
          "-z",
          "--no-color",
          "-e",
          "^<<<<<<<",
          "--",
          ...paths.map((path) => `:(literal)${path}`)
        ]),
        fieldsOf
      )

const commitOf = ({ id, parents: [parent], changeId, author, message }: Change): Commit => ({
  id,
  parent: parent && !isRoot(parent) ? parent : undefined,
  changeId,
  author,
  message: withLineFeeds(message).trimEnd() || "(no description set)"
})

/** The working-copy change is listed once it has a description. Until then it is the uncommitted rest. */
const historyIn = Effect.fn("jjDiffs.historyIn")(function* (
  workspace: Workspace,
  view: Repository,
  revset: string,
  isOnDisk: boolean
) {
  const { working } = workspace
  const isListed = working.message !== ""
  const changes = yield* changesIn(workspace, `(${revset}) ~ root()${isListed ? "" : " ~ @"}`, MOST_COMMITS + 1)
  const [latest] = changes
  if (!latest) return {}
  const hasRest =
    isOnDisk &&
    ((yield* hasUncommitted(view)) ||
      (yield* git.text(view, ["diff-tree", "--name-only", latest.id, working.id])) !== "")
  return { commits: changes.map(commitOf).reverse(), hasUncommitted: hasRest || undefined }
})

/** With `isOnDisk`, the new side is the disk, and not what jj last recorded of it. */
export const readSpan = Effect.fn("jjDiffs.readSpan")(function* (workspace: Workspace, span: Span, isOnDisk: boolean) {
  const [from, to] = yield* Effect.all([changeAt(workspace, span.from), changeAt(workspace, span.to)], {
    concurrency: 2
  })
  const { view, inner } = isOnDisk
    ? yield* diskViewOf(workspace, to, [from])
    : { view: yield* viewOf(workspace, [from, to]), inner: [] }
  const [found, history, conflicts, warnings] = yield* Effect.all(
    [
      readDiff(view, {
        from: treeOf(view, from.id),
        to: isOnDisk ? "worktree" : { commit: treeOf(view, to.id) },
        compared: span.compared
      }),
      span.changes ? historyIn(workspace, view, span.changes, isOnDisk) : Effect.succeed({}),
      isOnDisk ? stillMarked(view, to.conflicts) : Effect.succeed(to.conflicts),
      isOnDisk ? diskNotices(workspace, view) : Effect.succeed([])
    ],
    { concurrency: "unbounded" }
  )
  const comparison: Comparison = {
    ...found,
    files: found.files.map((file) => (conflicts.includes(file.path) ? { ...file, conflicted: true } : file)),
    notices: [
      ...warnings,
      ...(span.notices ?? []),
      ...found.notices,
      ...(conflicts.length > 0 ? [`${plural(conflicts.length, "file")} still in conflict.`] : []),
      ...inner.map((path) => `The files in ${oneLine(path)} are not part of this review: it is another workspace.`)
    ]
  }
  return withHistory(comparison, history)
}, Effect.scoped)
