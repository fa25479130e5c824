import { statSync } from "node:fs"
import * as Effect from "effect/Effect"
import { isWithheld, type Scope } from "../../../domain/diff/model.ts"
import { branchNames } from "../../../domain/diff/refs.ts"
import {
  type Comparison,
  pathsChanged,
  type Snapshot,
  type StoredFile,
  snapshotOf,
  versionOf
} from "../../../domain/diff/snapshot.ts"
import type { Failure } from "../../../domain/errors/Failure.ts"
import { OutOfDate, ReviewEnded } from "../../../domain/errors/review.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import type { Event } from "../../../domain/review/events.ts"
import { isConcluded } from "../../../domain/review/lifecycle.ts"
import type { Review } from "../../../domain/review/review.ts"
import { sha256 } from "../../files.ts"
import { makePullWatch, PULL_LOOK_MILLIS } from "../../forge/pullWatch.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { type Checkout, Git } from "../../vcs/git/Git.ts"
import { GitDiffs } from "../../vcs/git/GitDiffs.ts"
import { GitHistory } from "../../vcs/git/GitHistory.ts"
import { patchOfUnread } from "../../vcs/git/untrackedFiles.ts"
import { isUntouchedSince, stampOf } from "../../vcs/git/worktreeStatus.ts"
import type { DiskChange } from "../Sources.ts"
import { patchBytes, patchComparison, unreadablePatch } from "./patchFiles.ts"

const gitSource = ({ subject }: Review) => (subject.diff?.type === "git" ? subject.diff : undefined)

/** What a code review's changes were read from, and can be read from again. */
interface Origin {
  readonly location: string
  /** It may give back what is held, if it knows that nothing has changed since. */
  readonly read: (held?: Snapshot) => Effect.Effect<Comparison, Failure>
  /** Changes whenever what is read may have, and is cheap enough to ask for often. */
  readonly stamp: Effect.Effect<string, Failure>
  readonly isRemote?: true
}

const statOf = (path: string) => Effect.try({ try: () => statSync(path), catch: unreadablePatch(path) })

const readPatchFile = Effect.fn(function* (path: string) {
  // Reading a pipe that has taken its place would never end.
  if (!(yield* statOf(path)).isFile()) return yield* unreadablePatch(path)(new Error("it is no longer a file"))
  return yield* patchComparison(yield* patchBytes(path), path)
})

/** Compares a code review with its working tree, patch file or pull request. A piped patch never moves on. */
export class DiffChanges extends Effect.Service<DiffChanges>()("DiffChanges", {
  effect: Effect.gen(function* () {
    const git = yield* Git
    const history = yield* GitHistory
    const diffs = yield* GitDiffs
    const store = yield* DiffStore
    const pulls = makePullWatch()

    const read = Effect.fn(function* (checkout: Checkout, scope: Scope) {
      const repository = yield* history.open(checkout)
      return yield* diffs.read(repository, yield* history.rangeOf(repository, scope))
    })

    const originOf = ({ id, openedAt, subject: { diff: source, target } }: Review): Origin | undefined => {
      if (source?.type === "git") {
        const checkout = store.checkout(id, source.root)
        return { location: source.root, read: () => read(checkout, source), stamp: stampOf(git, checkout) }
      }
      if (source?.type === "pull")
        return {
          location: source.url,
          read: (held) => pulls.present(source, store.variablesOf(id), held),
          stamp: Effect.sync(() => `${openedAt} ${Math.floor((Date.now() - openedAt) / PULL_LOOK_MILLIS)}`),
          isRemote: true
        }
      if (source?.type !== "patch" || typeof target !== "string") return undefined
      const stamp = Effect.map(statOf(target), ({ size, ctimeMs }) => `${size} ${ctimeMs}`)
      return { location: target, read: () => readPatchFile(target), stamp }
    }

    const of = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> => {
      const { id, diff } = review
      const origin = originOf(review)
      if (!origin || !diff) return Effect.succeed([])
      return Effect.gen(function* () {
        const held = yield* store.get(id, diff.snapshot)
        const present = yield* origin.read(held)
        if (present === held) return []
        const snapshot = snapshotOf(present, sha256)
        const paths = pathsChanged(held, snapshot)
        // A rebase may leave the diff as it was, and still makes another commit the one that is approved.
        return (paths.length === 0 && snapshot.head !== held.head ? [origin.location] : paths).map((path) => ({
          path,
          snapshot
        }))
      }).pipe(Effect.catchAll((failure) => Effect.succeed([{ path: origin.location, failure }])))
    }

    /** What a page takes in as it loads. It does not wait for a forge. */
    const inView = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> =>
      originOf(review)?.isRemote ? Effect.succeed([]) : of(review)

    const stamp = (review: Review): Effect.Effect<string> =>
      Effect.match(originOf(review)?.stamp ?? Effect.succeed(""), {
        onFailure: ({ _tag }) => _tag,
        onSuccess: (files) => `${review.diff?.snapshot} ${files}`
      })

    const readSecret = Effect.fn(function* (review: Review, file: StoredFile) {
      const patchIn = (files: Comparison["files"]): string | undefined =>
        files.find((other) => other.path === file.path && !other.stub && versionOf(other, sha256) === file.version)
          ?.patch
      const known = patchIn(store.callerOf(review.id)?.secrets ?? [])
      if (known !== undefined) return known
      const origin = originOf(review)
      if (!origin)
        return yield* new Unreadable({ path: file.path, reason: "its lines were not stored. Pipe the patch in again" })
      const unread = file.untracked ? yield* patchOfUnread(origin.location, file) : undefined
      return unread ?? patchIn((yield* origin.read()).files)
    })

    /** The hunks of a secret, for the person who asks. They are those of the version that the page lists, or none. */
    const secretLines = Effect.fn(function* (review: Review, { path, version }: Pick<StoredFile, "path" | "version">) {
      const changed = new OutOfDate({ changed: "content" })
      const { files } = yield* review.diff ? store.get(review.id, review.diff.snapshot) : changed
      const file =
        files.find((other) => other.path === path && other.version === version && isWithheld(other)) ?? (yield* changed)
      const patch = (yield* store.keptSecret(review.id, file)) ?? (yield* readSecret(review, file)) ?? (yield* changed)
      yield* store.keepSecret(review.id, file, patch)
      return patch
    })

    /** Whether the tree is as the command found it, going by times alone. It spares a page's first look a whole diff. */
    const isUntouched = (review: Review): Effect.Effect<boolean> =>
      Effect.gen(function* () {
        const [source, readAt] = [gitSource(review), store.callerOf(review.id)?.readAt]
        if (!source || !readAt || !review.diff) return false
        const { compared, files } = yield* store.get(review.id, review.diff.snapshot)
        const repository = yield* history.open(store.checkout(review.id, source.root))
        const paths = files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path))
        return (
          (yield* isUntouchedSince(git, repository, paths, readAt)) &&
          (yield* history.rangeOf(repository, source)).compared === compared
        )
      }).pipe(Effect.orElseSucceed(() => false))

    const taking = (review: Review, changes: ReadonlyArray<DiskChange>) => {
      const [snapshot] = changes.flatMap((change) => ("snapshot" in change ? change.snapshot : []))
      return snapshot && !isConcluded(review)
        ? store.put(review.id, snapshot, review.subject.diff, review.diff?.snapshot)
        : Effect.succeed<ReadonlyArray<Event>>([])
    }

    /** The events that make the review compare something else. */
    const rescoping = Effect.fn(function* (review: Review, scope: Scope) {
      const { root } = gitSource(review) ?? (yield* new OutOfDate({ changed: "request" }))
      if (isConcluded(review)) return yield* new ReviewEnded({ id: review.id })
      const snapshot = snapshotOf(yield* read(store.checkout(review.id, root), scope), sha256)
      return yield* store.put(review.id, snapshot, { type: "git", root, ...scope })
    })

    const choices = Effect.fn(function* (review: Review) {
      const source = gitSource(review)
      if (!source) return { refs: [], dirtyWorktrees: [] }
      const repository = yield* history.open(store.checkout(review.id, source.root))
      return { refs: branchNames(repository.refs), dirtyWorktrees: yield* history.dirtyWorktrees(repository) }
    })

    return { read, of, inView, stamp, secretLines, isUntouched, taking, rescoping, choices }
  })
}) {}
