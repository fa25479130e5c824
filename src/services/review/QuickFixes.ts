import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors/Failure.ts"
import { NotWritten } from "../../domain/errors/fix.ts"
import { CommentChanged, ReviewEnded } from "../../domain/errors/review.ts"
import type { PlacedFix } from "../../domain/feedback/fixes.ts"
import { type Replacement, replaced, replacementFor, surroundingsOf } from "../../domain/fixes/replacement.ts"
import { isEdit, isTick, isWritable } from "../../domain/fixes/rules.ts"
import { isApplied, isSameWording } from "../../domain/protocol/edits.ts"
import type { Payload } from "../../domain/protocol/pageCalls.ts"
import type { Comment, TextAnchor } from "../../domain/review/comment.ts"
import { carriedThrough, type Fix, rangeOfFix, type Splice, untoldFixes } from "../../domain/review/fixes.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import type { Review } from "../../domain/review/review.ts"
import { writtenWith } from "../../domain/review/threads.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { lineAt } from "../../domain/text/lines.ts"
import { FileWrites, type Meaning, unlessHindered } from "../fixes/FileWrites.ts"
import type { Events } from "../sources/ReviewSource.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** Whether another tab has sent the comment, or has other words in it, which applying would throw away. */
const isOtherwise = (review: Review, comment: Comment): boolean => {
  const saved = writtenWith(review, comment.key)
  const latest = review.unfinished.find(({ key }) => key === comment.key) ?? (saved?.status === "draft" && saved)
  return saved?.status === "sent" || (latest ? !isSameWording(latest, comment) : false)
}

/** Undoing gives back the draft, on its text as that stands now. A tick was never a draft. */
const draftAgain = (review: Review, { comment }: Fix, undoing: Splice): Events => {
  const { anchor } = comment
  if (anchor?.type !== "text" || isTick(comment)) return []
  const at = undoing.now.indexOf(anchor.quote)
  const [start, quote] = at < 0 ? [undoing.start, undoing.now] : [undoing.start + at, anchor.quote]
  const isTaken = review.unfinished.some(({ key }) => key === comment.key) || hasLiveThread(review, comment)
  const key = isTaken ? `undone-${review.splices.length}` : comment.key
  const range = { hash: undoing.to, start, end: start + quote.length, quote }
  return [{ type: "saved", comment: { ...comment, key, anchor: { ...anchor, ...range, madeOn: undefined } } }]
}

const hasLiveThread = (review: Review, { key }: Comment): boolean =>
  (writtenWith(review, key)?.status ?? "removed") !== "removed"

/** The person's own edits to the files under review. Only the page's calls lead here. */
export class QuickFixes extends Effect.Service<QuickFixes>()("QuickFixes", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const sources = yield* Sources
    const contents = yield* ContentStore
    const locator = yield* AnchorLocator
    const files = yield* FileWrites
    // A review has one note of a write, which outlasts the review's own lock.
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    /** The fact is recorded even if the new text cannot be taken in. That then shows as a change on disk. */
    const recordOf = Effect.fn("QuickFixes.recordOf")(function* (review: Review, { splice, events }: Meaning) {
      const { writer } = sources.of(review)
      const text = Effect.gen(function* () {
        if ((yield* writer.held(review, splice.path)) !== splice.from) return []
        return yield* writer.takeInOwn(review, splice.path, yield* contents.text(review.id, splice.to))
      })
      return [...(yield* Effect.orElseSucceed(text, () => [])), ...events] as Events
    })

    const settleNote = Effect.fn("QuickFixes.settleNote")(function* (id: ReviewId) {
      const meaning = yield* files.interrupted(id)
      if (meaning)
        yield* reviews.update(id, (review) =>
          review.splices.length === meaning.after ? recordOf(review, meaning) : Effect.succeed([])
        )
      yield* files.forget(id)
    })

    /** Records a write that reached its file and not the log. */
    const recover = (id: ReviewId) => oneAtATime(settleNote(id))

    const changing = (id: ReviewId, decide: (review: Review) => Effect.Effect<Events, Failure>) =>
      settleNote(id).pipe(
        Effect.zipRight(reviews.update(id, decide)),
        Effect.zipLeft(Effect.ignore(files.forget(id))),
        Effect.uninterruptible,
        oneAtATime
      )

    /** The text that the review holds for a file that it may write. */
    const heldText = Effect.fn("QuickFixes.heldText")(function* (review: Review, { anchor }: Comment) {
      const { writer } = sources.of(review)
      const refused = new NotWritten({ path: anchor?.path ?? review.subject.title, reason: "notTarget" })
      if (isConcluded(review)) return yield* new ReviewEnded({ id: review.id })
      if (!isWritable(anchor, yield* writer.readOnly(review))) return yield* refused
      const hash = (yield* writer.held(review, anchor.path)) ?? (yield* refused)
      return { anchor, path: anchor.path, hash, text: yield* contents.text(review.id, hash) }
    })

    const write = Effect.fn("QuickFixes.write")(function* (
      review: Review,
      { path, hash: from, text: shown }: Record<"path" | "hash" | "text", string>,
      { verbatim, ...replacement }: Replacement & { readonly verbatim?: string },
      eventsFor: (splice: Splice, asWritten: string) => Events
    ) {
      const { file, isHtml } = yield* sources.of(review).writer.locate(review, path)
      const { rewritten } = yield* Effect.promise(() => import("../../domain/fixes/bytes.lazy.ts"))
      const original = yield* files.read(file)
      const next = yield* unlessHindered(path, rewritten(original.bytes, { ...replacement, verbatim, shown, isHtml }))
      const splice = { path, from, to: yield* contents.put(review.id, replaced(shown, replacement)), ...replacement }
      const meaning = { after: review.splices.length, splice, events: eventsFor(splice, next.asWritten) }
      yield* files.write(review.id, file, original, next.bytes, meaning)
      return yield* recordOf(review, meaning)
    })

    /** Past the person's own edits a range is carried exactly. Past anyone else's it is where the page marks it. */
    const rangeNow = Effect.fn("QuickFixes.rangeNow")(function* (
      review: Review,
      comment: Comment,
      { anchor, hash }: { readonly anchor: TextAnchor; readonly hash: string }
    ) {
      const carried = anchor.hash === hash ? anchor : carriedThrough(review, anchor.path, anchor)
      if (carried?.hash === hash) return carried
      const [placed] = yield* locator.place(review, [comment])
      return placed?.place?.hash === hash ? placed.place : undefined
    })

    const apply = (id: ReviewId, { comment, revision }: Payload<"applyFix">) =>
      changing(
        id,
        Effect.fn("QuickFixes.apply")(function* (review) {
          if (isApplied(review, comment)) return []
          if (isOtherwise(review, comment)) return yield* new CommentChanged()
          const held = yield* heldText(review, comment)
          const { path, text, anchor } = held
          if (!isEdit(comment)) return yield* new NotWritten({ path, reason: "notTarget" })
          if (revision !== review.revision) return yield* new NotWritten({ path, reason: "changed" })
          const range = yield* rangeNow(review, comment, held)
          if (!range || range.end > text.length || text.slice(range.start, range.end) !== anchor.quote)
            return yield* new NotWritten({ path, reason: "textChanged" })
          const replacement = replacementFor(comment, text, range)
          if (replacement.was === replacement.now) return []
          return yield* write(review, held, replacement, (splice, asWritten) => [
            { type: "fixed", fix: { comment, splice, asWritten, ...surroundingsOf(text, replacement) } }
          ])
        })
      )

    const undo = (id: ReviewId, { n }: Payload<"undoFix">) =>
      changing(
        id,
        Effect.fn("QuickFixes.undo")(function* (review) {
          const fix = review.fixes.find((other) => other.n === n)
          if (!fix || fix.state === "undone") return []
          const { path, was, now } = fix.splice
          if (fix.state === "told") return yield* new NotWritten({ path, reason: "told" })
          const held = yield* heldText(review, fix.comment)
          const range = rangeOfFix(review, fix)
          if (range?.hash !== held.hash)
            return yield* new NotWritten({ path, reason: range ? "changed" : "textChanged" })
          const back = { start: range.start, was: now, now: was, verbatim: fix.asWritten }
          return yield* write(review, held, back, (splice) => [
            { type: "unfixed", n, splice },
            ...draftAgain(review, fix, splice)
          ])
        })
      )

    /** The edits that the agent has not been told of, each on its line in the present text. */
    const untold = (review: Review) =>
      Effect.forEach(
        untoldFixes(review),
        Effect.fn("QuickFixes.untold")(function* (fix) {
          const range = rangeOfFix(review, fix)
          if (range?.hash !== (yield* sources.of(review).writer.held(review, fix.splice.path)) || !range)
            return { ...fix, changedBy: range ? "other" : "person" } satisfies PlacedFix as PlacedFix
          return { ...fix, line: lineAt((yield* locator.indexed(review.id, range.hash)).lineStarts, range.start) }
        })
      )

    /** For a server that starts. What fails here is tried again before that review's next edit or verdict. */
    const recoverAll = Effect.flatMap(files.noted, (ids) =>
      Effect.forEach(ids, (id) => Effect.ignore(Effect.catchTag(recover(id), "ReviewNotFound", () => files.forget(id))))
    )

    return { apply, undo, untold, recover, recoverAll }
  })
}) {}
