import { statSync } from "node:fs"
import * as Effect from "effect/Effect"
import { messagesChanged } from "../../../domain/diff/messages.ts"
import type { Scope } from "../../../domain/diff/model.ts"
import { isSameScope } from "../../../domain/diff/scope.ts"
import { isWithheld } from "../../../domain/diff/secretFiles.ts"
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
import { isConcluded } from "../../../domain/review/lifecycle.ts"
import type { Review, ShownDiff } from "../../../domain/review/review.ts"
import type { Subject } from "../../../domain/review/subject.ts"
import { baselineFor } from "../../../domain/revisions/shownDiffs.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { sha256 } from "../../files.ts"
import { Forge } from "../../forge/Forge.ts"
import { PULL_LOOK_MILLIS } from "../../forge/pullWatch.ts"
import { Callers } from "../../store/Callers.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import type { Look } from "../ReviewSource.ts"
import { DiffTexts } from "./DiffTexts.ts"
import { patchBytes, patchComparison, unreadablePatch } from "./patchFiles.ts"
import { makeRuns } from "./runs.ts"
import { readWholeFiles, stampOfFiles } from "./wholeFiles.ts"

const JUST_OPENED_MILLIS = 5000

const worktreeOf = ({ subject }: Review) => (subject.diff?.type === "git" ? subject.diff : undefined)

/** Reads a code review's changes again, from where they came. */
interface Reader {
  readonly location: string
  /** It may give back what is held, if it knows that nothing has changed since. */
  readonly read: (held?: Snapshot) => Effect.Effect<Comparison, Failure>
  /** Changes whenever what is read may have, and is cheap enough to ask for often. */
  readonly stamp: Effect.Effect<string, Failure>
  readonly isRemote?: true
}

const statOf = (path: string) => Effect.try({ try: () => statSync(path), catch: unreadablePatch(path) })

const readPatchFile = Effect.fn("DiffChanges.readPatchFile")(function* (path: string) {
  // Reading a pipe that has taken its place would never end.
  if (!(yield* statOf(path)).isFile()) return yield* unreadablePatch(path)(new Error("it is no longer a file"))
  return yield* patchComparison(yield* patchBytes(path), path)
})

/** Compares a code review with its working tree, patch file or pull request. A piped patch never moves on. */
export class DiffChanges extends Effect.Service<DiffChanges>()("DiffChanges", {
  effect: Effect.gen(function* () {
    const vcs = yield* Vcs
    const callers = yield* Callers
    const store = yield* DiffStore
    const texts = yield* DiffTexts
    const forge = yield* Forge

    const runs = yield* makeRuns

    const readWorktree = Effect.fn("DiffChanges.readWorktree")(function* (
      id: ReviewId,
      { root, ...scope }: Scope & { readonly root: string }
    ) {
      const { compare } = yield* vcs.open(callers.checkout(id, root))
      return yield* (yield* compare(scope)).read
    })

    const readerOf = ({ id, openedAt, subject: { diff: origin, target } }: Review): Reader | undefined => {
      if (origin?.type === "git") {
        const stamp = vcs.stamp(callers.checkout(id, origin.root))
        return { location: origin.root, read: () => readWorktree(id, origin), stamp }
      }
      if (origin?.type === "files") {
        const read = () => readWholeFiles(vcs, origin, callers.variablesOf(id))
        return { location: origin.root, read, stamp: stampOfFiles(origin) }
      }
      if (origin?.type === "pull")
        return {
          location: origin.url,
          read: (held) => forge.readAgain(origin, callers.variablesOf(id), held),
          stamp: Effect.sync(() => `${openedAt} ${Math.floor((Date.now() - openedAt) / PULL_LOOK_MILLIS)}`),
          isRemote: true
        }
      if (origin?.type !== "patch" || typeof target !== "string") return undefined
      const stamp = Effect.map(statOf(target), ({ size, ctimeMs }) => `${size} ${ctimeMs}`)
      return { location: target, read: () => readPatchFile(target), stamp }
    }

    const changesIn = Effect.fn("DiffChanges.changesIn")(function* (review: Review, { read, location }: Reader) {
      const held = yield* store.inView(review)
      const present = yield* read(held)
      if (present === held) return []
      const snapshot = snapshotOf(present, sha256)
      const paths = [...pathsChanged(held, snapshot), ...messagesChanged(held, snapshot)]
      // A rebase may leave the diff as it was, and still makes another commit the one that is approved.
      return (paths.length === 0 && snapshot.head !== held.head ? [location] : paths).map((path) => ({
        path,
        snapshot
      }))
    })

    /** Whether the tree is as the command found it, going by times alone. It spares a page's first look a whole diff. */
    const isUntouched = Effect.fn("DiffChanges.isUntouched")(
      function* (review: Review) {
        const [origin, { readAt }] = [worktreeOf(review), callers.of(review.id)]
        if (!origin || !readAt) return false
        const { compared, files } = yield* store.inView(review)
        const { isUntouchedSince, compare } = yield* vcs.open(callers.checkout(review.id, origin.root))
        const paths = files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path))
        return (yield* isUntouchedSince(readAt, paths)) && (yield* compare(origin)).compared === compared
      },
      Effect.orElseSucceed(() => false)
    )

    const changes = Effect.fn("DiffChanges.changes")(function* (review: Review, look: Look) {
      const reader = readerOf(review)
      if (!reader || (look === "notice" && (yield* isUntouched(review)))) return []
      // Making the diff a second time would hold up the first paint. The page's poll reports what has changed since.
      if (look === "pageLoad" && Date.now() - review.openedAt < JUST_OPENED_MILLIS) return []
      if ((look === "local" || look === "pageLoad") && reader.isRemote) return []
      return yield* Effect.catchAll(changesIn(review, reader), (failure) =>
        Effect.succeed([{ path: reader.location, failure }])
      )
    })

    const stamp = (review: Review): Effect.Effect<string> =>
      Effect.match(readerOf(review)?.stamp ?? Effect.succeed(""), {
        onFailure: ({ _tag }) => _tag,
        onSuccess: (files) => `${review.diff?.snapshot} ${files}`
      })

    const readSecret = Effect.fn("DiffChanges.readSecret")(function* (review: Review, file: StoredFile) {
      const patchIn = (files: Comparison["files"]): string | undefined =>
        files.find((other) => other.path === file.path && !other.stub && versionOf(other, sha256) === file.version)
          ?.patch
      const known = patchIn(callers.of(review.id).secrets ?? [])
      if (known !== undefined) return known
      const reader = readerOf(review)
      if (!reader)
        return yield* new Unreadable({ path: file.path, reason: "its lines were not stored. Pipe the patch in again" })
      const unread = file.untracked ? yield* vcs.patchOfUnread(reader.location, file) : undefined
      if (unread !== undefined) return unread
      const inRun = review.diff?.run && (yield* runs.read(review, review.diff.run))
      return patchIn((inRun ?? (yield* reader.read())).files)
    })

    /** The hunks of a secret, for the person who asks. They are those of the version that the page lists, or none. */
    const secretLines = Effect.fn("DiffChanges.secretLines")(function* (
      review: Review,
      { path, version }: Pick<StoredFile, "path" | "version">
    ) {
      const changed = new OutOfDate({ changed: "content" })
      const { files } = yield* review.diff ? store.onScreen(review) : changed
      const file =
        files.find((other) => other.path === path && other.version === version && isWithheld(other)) ?? (yield* changed)
      const patch = (yield* texts.keptSecret(review.id, file)) ?? (yield* readSecret(review, file)) ?? (yield* changed)
      yield* texts.keepSecret(review.id, file, patch)
      return patch
    })

    /** Stores a snapshot, and gives the event that brings it into view. */
    const compared = Effect.fn("DiffChanges.compared")(function* (
      { id, diff }: Pick<Review, "id" | "diff">,
      snapshot: Snapshot,
      source: Subject["diff"]
    ) {
      const { compared, notices } = snapshot
      const hash = yield* store.put(id, snapshot, diff?.snapshot)
      return { type: "compared" as const, snapshot: hash, compared, notices, source }
    })

    /** Shows another diff type or base. That starts a revision only if the files have been edited meanwhile. */
    const switchTo = Effect.fn("DiffChanges.switchTo")(function* (review: Review, scope: Scope) {
      const { id } = review
      const { root } = worktreeOf(review) ?? (yield* new OutOfDate({ changed: "request" }))
      if (isConcluded(review)) return yield* new ReviewEnded({ id })
      const origin = { type: "git" as const, root, ...scope }
      const read = yield* readWorktree(id, origin)
      const isUnedited = Effect.fn("DiffChanges.isUnedited")(function* (baseline: ShownDiff) {
        const now = isSameScope(baseline.scope, scope)
          ? read
          : yield* readWorktree(id, { root, ...(baseline.scope ?? scope) })
        return pathsChanged(yield* store.get(id, baseline.snapshot), snapshotOf(now, sha256)).length === 0
      })
      const baseline = baselineFor(review, scope)
      const isSameRevision = !baseline || (yield* Effect.orElseSucceed(isUnedited(baseline), () => false))
      return [{ ...(yield* compared(review, snapshotOf(read, sha256), origin)), isSameRevision }]
    })

    const choices = Effect.fn("DiffChanges.choices")(function* (review: Review) {
      const origin = worktreeOf(review)
      if (!origin) return { refs: [], dirtyWorktrees: [] }
      const { branches, dirtySiblings, lacks } = yield* vcs.open(callers.checkout(review.id, origin.root))
      return { refs: branches, dirtyWorktrees: yield* dirtySiblings, lacks }
    })

    return { readWorktree, changes, stamp, secretLines, compared, switchTo, step: runs.step, choices }
  })
}) {}
