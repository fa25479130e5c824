import { relative, sep } from "node:path"
import { isDeepStrictEqual } from "node:util"
import * as Effect from "effect/Effect"
import { WITHHELD } from "../../../domain/ask/prompt.ts"
import { SUBMODULE, SYMBOLIC_LINK } from "../../../domain/diff/gitOutput.ts"
import { isMessagePath, messagesIn } from "../../../domain/diff/messages.ts"
import { isSameScope } from "../../../domain/diff/scope.ts"
import { isSecret } from "../../../domain/diff/secretFiles.ts"
import {
  changesOf,
  firstFiles,
  patchesOf,
  pathsChanged,
  type Snapshot,
  type StoredFile,
  snapshotOf
} from "../../../domain/diff/snapshot.ts"
import { asPartialApproval } from "../../../domain/feedback/partialApproval.ts"
import type { Material } from "../../../domain/protocol/serverProtocol.ts"
import type { ChosenPlan } from "../../../domain/review/events.ts"
import type { Request } from "../../../domain/review/request.ts"
import type { Review } from "../../../domain/review/review.ts"
import {
  chosenBaseNotice,
  diffViewOf,
  presentDiffs,
  snapshotsShown,
  withChosenBase
} from "../../../domain/revisions/shownDiffs.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { numeral, oneLine, plural } from "../../../domain/text/text.ts"
import { sha256 } from "../../files.ts"
import { remembered } from "../../remembered.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import type { Project, ReviewSource } from "../ReviewSource.ts"
import { DiffChanges } from "./DiffChanges.ts"
import { DiffTexts } from "./DiffTexts.ts"
import { makeLineages } from "./lineages.ts"
import { makeDiffPictures } from "./pictures.ts"
import { RevisionDiffs } from "./RevisionDiffs.ts"
import { makeDiffWriter } from "./writer.ts"

/** A code review: of a working tree, a patch or a pull request. */
export const makeDiffSource = Effect.gen(function* () {
  const store = yield* DiffStore
  const contents = yield* ContentStore
  const texts = yield* DiffTexts
  const revisions = yield* RevisionDiffs
  const { readWorktree, changes, stamp, compared } = yield* DiffChanges

  const fileAt = (review: Review, path: string) =>
    Effect.map(store.inView(review), ({ files }) => files.find((file) => file.path === path))

  const hasShown = (review: Review, isWanted: (snapshot: Snapshot) => boolean) =>
    Effect.exists(snapshotsShown(review), (hash) => Effect.map(store.get(review.id, hash), isWanted))

  const leftOutByRun = Effect.fn("diffSource.leftOutByRun")(function* (review: Review) {
    const whole = yield* store.inView(review)
    const differing = new Set(pathsChanged(whole, yield* store.onScreen(review)))
    return whole.files.flatMap(({ path }) => (differing.has(path) ? path : []))
  }, Effect.orDie)

  const uncovered = Effect.fn("diffSource.uncovered")(function* (review: Review, askers: ReadonlyArray<Request>) {
    const { subject } = review
    const inOtherCommits = review.diff?.run ? yield* leftOutByRun(review) : []
    for (const { scope: asked } of askers) {
      if (!asked || subject.diff?.type !== "git" || isSameScope(asked, subject.diff)) continue
      const diff = { type: "git" as const, root: subject.diff.root, ...asked }
      const paths = (yield* changes({ ...review, subject: { ...subject, diff } }, "full"))
        .filter((change) => !("snapshot" in change) || change.snapshot.files.some(({ path }) => path === change.path))
        .map(({ path }) => path)
      if (paths.length > 0) return { asked, paths: [...new Set([...paths, ...inOtherCommits])] }
    }
    return inOtherCommits.length > 0 ? { asked: askers[0]?.scope, paths: inOtherCommits } : undefined
  })

  const projectAt = yield* remembered(4, (id: ReviewId, hash: string) =>
    Effect.map(store.get(id, hash), ({ repository, base, files }): Project | undefined => {
      const textOf = (file: StoredFile) =>
        isSecret(file) || file.newMode === SYMBOLIC_LINK || file.newMode === SUBMODULE
          ? Effect.succeed(undefined)
          : Effect.map(texts.side(id, hash, file.path, "new"), ({ text, isWhole }) => (isWhole ? text : undefined))
      const changed = new Map([
        ...files.flatMap(({ status, oldPath }) =>
          status === "renamed" && oldPath ? [[oldPath, undefined] as const] : []
        ),
        ...files.map((file) => [file.path, file.status === "deleted" ? undefined : textOf(file)] as const)
      ])
      const mayHaveGained = (word: string) =>
        files.flatMap(({ path, oldPath, patch }) => (oldPath || patch.includes(word) ? path : []))
      return repository
        ? { folder: repository, revision: { stamp: hash, commit: base, changed, mayHaveGained } }
        : undefined
    })
  )

  /** The event for a `--plan`, unless that is the plan already. */
  const planEvents = Effect.fn("diffSource.planEvents")(function* (
    id: ReviewId,
    given: Material["plan"],
    before?: ChosenPlan
  ) {
    if (!given) return []
    const file = given === "none" ? before?.file : { path: given.path, hash: yield* contents.put(id, given.text) }
    const plan = { choice: given === "none" ? given : "file", file }
    return isDeepStrictEqual(plan, { file: undefined, ...before })
      ? []
      : [{ type: "read" as const, documents: [], plan }]
  })

  return {
    begin: Effect.fn("diffSource.begin")(function* (id, { comparison, subject, plan }) {
      const diff = comparison ? [yield* compared({ id }, snapshotOf(comparison, sha256), subject.diff)] : []
      return { events: [...diff, ...(yield* planEvents(id, plan))] }
    }),
    resume: Effect.fn("diffSource.resume")(function* (review, { comparison, subject, plan }) {
      if (!comparison) return { events: [], subject }
      // The command has read the changes without knowing of a base that the person chose.
      const chosen = withChosenBase(review, subject.diff)
      const rebased = chosen && (yield* Effect.orElseSucceed(readWorktree(review.id, chosen), () => undefined))
      const diff = rebased ? chosen : subject.diff
      const event = yield* compared(review, snapshotOf(rebased ?? comparison, sha256), diff)
      const isSameRevision = presentDiffs(review).some(({ snapshot }) => snapshot === event.snapshot)
      return {
        events: [
          ...(event.snapshot === review.diff?.snapshot ? [] : [{ ...event, isSameRevision }]),
          ...(yield* planEvents(review.id, plan, review.plan))
        ],
        subject: { ...subject, diff },
        isReadAgain: rebased !== undefined,
        notice: chosen && chosenBaseNotice(chosen, rebased !== undefined)
      }
    }),

    changes,
    stamp,
    takeIn: Effect.fn("diffSource.takeIn")(function* (review, [change]) {
      // Each change carries the same new snapshot.
      return change && "snapshot" in change ? [yield* compared(review, change.snapshot, review.subject.diff)] : []
    }),
    writer: yield* makeDiffWriter,

    paths: (review) => Effect.map(store.inView(review), ({ files }) => files.map(({ path }) => path)),
    size: (review) =>
      Effect.map(store.inView(review), ({ files }) => {
        const total = (side: "additions" | "deletions") => numeral(files.reduce((sum, file) => sum + file[side], 0))
        return `${plural(files.length, "file")}, +${total("additions")} −${total("deletions")}`
      }),
    hasHad: (review, path) =>
      hasShown(
        review,
        (shown) =>
          messagesIn(shown).has(path) || shown.files.some((file) => file.path === path || file.oldPath === path)
      ),
    pathsMeant: ({ subject: { diff } }, { typed, real }) =>
      Effect.succeed([diff && "root" in diff ? relative(diff.root, real).replaceAll(sep, "/") : real, typed]),
    text: Effect.fn("diffSource.text")(function* (review, path) {
      const side = (yield* fileAt(review, path))?.status === "deleted" ? "old" : "new"
      return { ...(yield* texts.side(review.id, review.diff?.snapshot ?? "", path, side)), side } as const
    }),
    picture: yield* makeDiffPictures,
    lineage: yield* makeLineages,
    landmarks: (review, anchor) =>
      anchor.type === "text" && anchor.side === "old"
        ? Effect.map(fileAt(review, anchor.path), (file) => ({ oldPath: file?.oldPath }))
        : Effect.succeed({}),

    project: ({ id, diff }) => (diff ? projectAt(id, diff.snapshot) : Effect.succeed(undefined)),

    reading: Effect.fn("diffSource.reading")(function* (review, path) {
      const { files, compared: name, ...history } = yield* store.onScreen(review)
      // The file in question goes first, since the end may be cut.
      const parts = files
        .toSorted((a, b) => Number(b.path === path) - Number(a.path === path))
        .map((file) => {
          const lines = isSecret(file) ? WITHHELD : file.generated && file.path !== path ? "" : file.patch
          return `=== ${file.path} (${file.status})\n${lines}`
        })
      const messages = [...messagesIn(history)].map(([heading, text]) => `=== ${heading}\n${text}`)
      return {
        name,
        text: (path && isMessagePath(path) ? [...messages, ...parts] : [...parts, ...messages]).join("\n")
      }
    }),
    isSecret: (review, path) =>
      hasShown(review, ({ files }) => files.some((file) => file.path === path && isSecret(file))),
    openingPage: Effect.fn("diffSource.openingPage")(function* (review) {
      const since = diffViewOf(review)?.since
      const shown = yield* since
        ? revisions.shown(review, { from: since, to: review.revision })
        : store.onScreen(review)
      return {
        file: "diff.html",
        texts: {},
        diff: { changes: changesOf(shown), patches: patchesOf(firstFiles(shown)) }
      }
    }),
    uncovered,
    qualify: Effect.fn("diffSource.qualify")(function* (review, approval, askers) {
      const { subject, diff: { compared = "", notices = [], run } = {} } = review
      const left = yield* uncovered(review, askers)
      if (left) return asPartialApproval(approval, run?.name ?? compared, left)
      // It names the commit, which is the one to merge, and what the forge did not show.
      return subject.diff?.type === "pull" && approval.decision === "approved"
        ? { ...approval, caveat: [`Compared: ${compared}`, ...notices].map(oneLine).join("\n") }
        : approval
    })
  } satisfies ReviewSource as ReviewSource
})
