import { join, sep } from "node:path"
import * as Effect from "effect/Effect"
import { SUBMODULE } from "../../../domain/diff/gitOutput.ts"
import type { FileChange } from "../../../domain/diff/snapshot.ts"
import { NotARepository } from "../../../domain/errors/diff.ts"
import { numeral, oneLine } from "../../../domain/text/text.ts"
import { encoded } from "./byteStrings.ts"
import { openRepository, pathsBetween, type Range, type Repository } from "./history.ts"
import type { GitError } from "./runGit.ts"
import * as git from "./runGit.ts"
import { statIn } from "./untrackedFiles.ts"

/** What one repository's diff holds. */
export interface Found {
  readonly files: ReadonlyArray<FileChange>
  readonly notices: ReadonlyArray<string>
}

export type Ends = Pick<Range, "from" | "to">

type ReadChanges = (repository: Repository, ends: Ends) => Effect.Effect<Found, { readonly message: string }>

/** A submodule, or a repository that merely lies inside. Its entry is absent while it is at the recorded commit. */
export interface Inner {
  readonly path: string
  readonly entry: FileChange | undefined
}

// A library's new release would bury the change under review.
const MOST_COMMITTED_FILES = 1000
const MOST_REMOTE_TIPS = 200

const LINKED_WORKTREE = /[\\/]worktrees[\\/][^\\/]+[\\/]index$/

/** Of a repository that is new here, what its remotes have is not this change's work. */
const lastPublished = Effect.fn("innerRepositories.lastPublished")(function* (inner: Repository, tip: string) {
  const tips = new Set(inner.refs.flatMap(({ name, id }) => (name.startsWith("refs/remotes/") ? id : [])))
  const shared = tips.size > 0 && (yield* git.text(inner, ["merge-base", tip, ...[...tips].slice(0, MOST_REMOTE_TIPS)]))
  return shared || inner.emptyTree
})

/** Where the diff starts, and why that is `tip` if the commits before it cannot be shown. */
const startOf = (inner: Repository, { entry }: Inner, tip: string) =>
  Effect.gen(function* () {
    const from = entry?.oldMode === SUBMODULE && entry.oldId ? entry.oldId : yield* lastPublished(inner, tip)
    const paths = yield* pathsBetween(inner, from, tip)
    return paths.length > MOST_COMMITTED_FILES
      ? { from: tip, gap: `its commits change more than ${numeral(MOST_COMMITTED_FILES)} files` }
      : { from, gap: undefined }
  }).pipe(Effect.catchTag("GitFailed", () => Effect.succeed({ from: tip, gap: "it does not have both commits" })))

/** Git would record a repository that lies inside as it does a submodule: by its commit. */
const withHead = (entry: FileChange, { head }: Repository): FileChange =>
  head ? { ...entry, newId: head, patch: `@@ -0,0 +1 @@\n+Subproject commit ${head}\n`, stub: undefined } : entry

const opened = ({ root, variables }: Repository, path: string): Effect.Effect<Repository, GitError> =>
  Effect.filterOrFail(
    openRepository({ root: join(root, path), variables }),
    // Past a broken `.git`, git goes on up and finds the outer repository. A link may lead anywhere.
    (inner) => inner.root.startsWith(join(root, sep)),
    () => new NotARepository({ path: join(root, path) })
  )

/** The changes inside, under the paths that they have in the outer repository. What cannot be compared is a notice. */
export const changesInside = (
  read: ReadChanges,
  outer: Repository,
  { to }: Ends,
  target: Inner
): Effect.Effect<Found> => {
  const { path, entry } = target
  const notCompared = (reason: string): Found => ({
    files: [],
    notices: [`The files in ${oneLine(path)} are not part of this review: ${oneLine(reason)}`]
  })
  return Effect.gen(function* () {
    if (!statIn(outer.root, `${encoded(path)}/.git`))
      return entry ? notCompared("it is not checked out.") : { files: [], notices: [] }
    const inner = yield* opened(outer, path)
    // Agents keep their worktrees inside the main one, and each is a change of its own.
    if (entry?.untracked && LINKED_WORKTREE.test(inner.indexFile)) return notCompared("it is another worktree.")
    const tip = (to === "worktree" ? inner.head : entry?.newId) ?? inner.emptyTree
    const { from, gap } =
      entry && tip !== inner.emptyTree ? yield* startOf(inner, target, tip) : { from: tip, gap: undefined }
    const { files, notices } =
      to !== "worktree" && from === tip
        ? { files: [], notices: [] }
        : yield* read(inner, { from, to: to === "worktree" ? to : { commit: tip } })
    const within = (name: string): string => `${path}/${name}`
    return {
      files: [
        ...(entry?.untracked ? [withHead(entry, inner)] : []),
        ...files.map((file) => ({
          ...file,
          path: within(file.path),
          oldPath: file.oldPath && within(file.oldPath),
          inside: file.inside ? within(file.inside) : path
        }))
      ],
      notices: [
        ...(gap ? [`What was committed in ${oneLine(path)} is shown only by its commit id, since ${gap}.`] : []),
        ...notices.map((notice) => `In ${oneLine(path)}: ${notice}`)
      ]
    }
  }).pipe(Effect.catchAll(({ message }) => Effect.succeed(notCompared(message))))
}
