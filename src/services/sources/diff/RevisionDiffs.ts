import * as Effect from "effect/Effect"
import { type Bases, type FilePair, homeOf, needsBases, pairsOf, stepOf } from "../../../domain/diff/between.ts"
import { isMessagePath, messageNotices } from "../../../domain/diff/messages.ts"
import type { Side, SideText } from "../../../domain/diff/model.ts"
import { isSameScope } from "../../../domain/diff/scope.ts"
import { hunkLines } from "../../../domain/diff/sides.ts"
import { historyOf, type Snapshot, type StoredFile, storedFile } from "../../../domain/diff/snapshot.ts"
import { OutsideReview } from "../../../domain/errors/review.ts"
import type { Showing } from "../../../domain/protocol/pageCalls.ts"
import type { RevisionPair } from "../../../domain/review/history.ts"
import type { Review } from "../../../domain/review/review.ts"
import { endsOf } from "../../../domain/revisions/shownDiffs.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { plural, some } from "../../../domain/text/text.ts"
import { sha256 } from "../../files.ts"
import { remembered } from "../../remembered.ts"
import { Callers } from "../../store/Callers.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { Vcs } from "../../vcs/Vcs.ts"
import { DiffTexts } from "./DiffTexts.ts"

const OTHER_SCOPE = "These two revisions have different diff types or bases, so a difference need not be an edit."

const holdsLines = (text: string, wanted: string): boolean => {
  const lines = text.split("\n")
  return wanted.split(/\r?\n/).every((line, at) => line === "" || line === lines[at])
}

/** What a code review's page shows: one diff, or what changed from one revision to another. */
export class RevisionDiffs extends Effect.Service<RevisionDiffs>()("RevisionDiffs", {
  effect: Effect.gen(function* () {
    const store = yield* DiffStore
    const contents = yield* ContentStore
    const texts = yield* DiffTexts
    const callers = yield* Callers
    const vcs = yield* Vcs

    /** Names what the comparison leaves out, since the base's new commits may be anybody's, the agent's too. */
    const movedBase = Effect.fn("RevisionDiffs.movedBase")(function* (
      id: ReviewId,
      before: Snapshot,
      after: Snapshot,
      known: Array<string>
    ) {
      const { base, repository } = after
      const leftOut = (paths: ReadonlyArray<string>): string =>
        `What came with it, in ${plural(paths.length, "file")}, is left out unless a file says otherwise: ${some(paths)}.`
      if (!before.base || !base || !repository || before.base === base)
        return known.length > 0 ? [`The base has moved. ${leftOut(known)}`] : []
      const [from, to] = [before.base.slice(0, 7), base.slice(0, 7)]
      const paths = yield* Effect.option(vcs.pathsBetween(callers.checkout(id, repository), before.base, base))
      if (paths._tag === "Some" && paths.value.length === 0) return []
      const what = paths._tag === "Some" ? leftOut(paths.value) : "What came with it is left out."
      return [`The base has moved from ${from} to ${to}. ${what} To read it, run: git diff ${from} ${to}`]
    })

    const compare = yield* remembered(3, (id: ReviewId, from: string, to: string) =>
      Effect.gen(function* () {
        const [before, after] = [yield* store.get(id, from), yield* store.get(id, to)]
        // A repository inside has a base of its own, which may have moved. In a whole file, every edit counts.
        const hasSameBase = ({ was }: FilePair): boolean =>
          was?.whole !== undefined || (before.base !== undefined && before.base === after.base && !was?.inside)
        const basesOf = ({ was, now }: FilePair): Effect.Effect<Bases> =>
          was && needsBases({ was, now }, hasSameBase({ was }))
            ? Effect.all({
                earlier: texts.oldSide(id, before, was),
                later: now ? texts.oldSide(id, after, now) : texts.inBase(id, after, homeOf(was))
              })
            : Effect.succeed({})
        const found = yield* Effect.forEach(
          pairsOf(before, after),
          (pair) =>
            Effect.map(basesOf(pair), (bases) => {
              const step = stepOf(pair, bases, hasSameBase(pair))
              const hasMoved =
                step?.course === "rebased" || (step?.course === "unchanged" && step.oldText !== undefined)
              // One mark serves both views of a file.
              const version = pair.now?.version ?? `left ${pair.was?.version}`
              const file = step && { ...step, ...storedFile(step, sha256), version }
              return file ? [{ ...pair, file, hasMoved }] : []
            }),
          { concurrency: 4 }
        )
        const entries = found.flat()
        const moved = entries.flatMap(({ file, hasMoved }) => (hasMoved ? file.path : []))
        return {
          entries,
          after,
          notices: [...(yield* movedBase(id, before, after, moved)), ...messageNotices(before, after)]
        }
      })
    )

    const comparePair = Effect.fn("RevisionDiffs.comparePair")(function* (review: Review, pair: RevisionPair) {
      const { earlier, later } =
        endsOf(review, pair) ?? (yield* new OutsideReview({ reference: `revisions ${pair.from} and ${pair.to}` }))
      return { earlier, later, ...(yield* compare(review.id, earlier.snapshot, later.snapshot)) }
    })

    /** Between two revisions, it also lists the files that did not change, since they may have threads. */
    const shown = Effect.fn("RevisionDiffs.shown")(function* (review: Review, showing: Showing) {
      if (!("from" in showing)) return yield* store.get(review.id, showing.snapshot)
      const { earlier, later, entries, after, notices } = yield* comparePair(review, showing)
      return {
        compared: after.compared,
        ...historyOf(after),
        notices: [...(isSameScope(earlier.scope, later.scope) ? notices : [OTHER_SCOPE]), ...after.notices],
        files: entries.map(({ file: { newText, ...file } }) => file)
      } satisfies Snapshot as Snapshot
    })

    /** Wherever it can be, this is the very text that its revision shows, so that an anchor on it is an ordinary one. */
    const side = Effect.fn("RevisionDiffs.side")(function* (
      review: Review,
      showing: Showing,
      path: string,
      which: Side
    ) {
      const { id } = review
      if (!("from" in showing)) return yield* texts.side(id, showing.snapshot, path, which)
      const { earlier, later, entries } = yield* comparePair(review, showing)
      const [from, to] = [earlier.snapshot, later.snapshot]
      if (isMessagePath(path)) return yield* texts.side(id, to, path, which)
      const { was, now, file } =
        entries.find((entry) => entry.file.path === path) ?? (yield* new OutsideReview({ reference: path }))
      const made = Effect.fn("RevisionDiffs.made")(function* (raw: string, isWhole: boolean) {
        const hash = yield* texts.putText(id, raw)
        return { text: yield* contents.text(id, hash), hash, isWhole, anchorsOn: "new" } satisfies SideText as SideText
      })
      const stored = (snapshot: string, listed: StoredFile, anchorsOn: Side) =>
        Effect.map(texts.side(id, snapshot, listed.path, anchorsOn), (text): SideText => ({ ...text, anchorsOn }))

      const isUnchanged = file.course === "unchanged"
      const given = which === "new" ? file.newText : isUnchanged ? undefined : file.oldText
      if (given !== undefined) return yield* made(given, true)
      const text = yield* now && (which === "new" || isUnchanged)
        ? stored(to, now, "new")
        : now && (!was || file.course === "full")
          ? stored(to, now, "old")
          : Effect.map(stored(from, was as StoredFile, which === "old" ? "new" : "old"), (found) => ({
              ...found,
              anchorsOn: "new" as const
            }))
      // A bare patch lacks the lines that only the other revision's hunks hold.
      const lines = hunkLines(file.patch, which)
      return text.isWhole || holdsLines(text.text, lines) ? text : yield* made(lines, false)
    })

    return { shown, side }
  })
}) {}
