import * as Effect from "effect/Effect"
import type { Placed } from "../../domain/feedback/feedback.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import type { Anchor, Comment } from "../../domain/review/comment.ts"
import { madeOn } from "../../domain/review/madeOn.ts"
import type { Review } from "../../domain/review/review.ts"
import { atPath, isInProject } from "../../domain/review/threads.ts"
import { type Cursor, isOnPastText, placeOf } from "../../domain/revisions/cursor.ts"
import { arrivalOf, type Lineage } from "../../domain/revisions/lineage.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { lineStarts } from "../../domain/text/lines.ts"
import { ProjectFiles } from "../project/ProjectFiles.ts"
import { remembered } from "../remembered.ts"
import { Sources } from "../sources/Sources.ts"
import { Checkpoints } from "../store/Checkpoints.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { carry } from "./carrying.ts"

const MOST_CHARACTERS_HELD = 10_000_000

/** Finds where comments stand in a review's present text. */
export class AnchorLocator extends Effect.Service<AnchorLocator>()("AnchorLocator", {
  effect: Effect.gen(function* () {
    const contents = yield* ContentStore
    const sources = yield* Sources
    const project = yield* ProjectFiles
    const checkpoints = yield* Checkpoints

    const indexed = yield* remembered(
      MOST_CHARACTERS_HELD,
      (id: ReviewId, hash: string) =>
        Effect.map(contents.text(id, hash), (text) => ({ hash, text, lineStarts: lineStarts(text) })),
      // The start of a line takes the room of several characters.
      ({ text, lineStarts }) => text.length + 8 * lineStarts.length
    )

    /** Text that has been replaced cannot change any more, so what counts for it is any change to its file. */
    const placeAt = Effect.fnUntraced(function* (review: Review, lineage: Lineage, cursor: Cursor) {
      const place = placeOf(cursor, lineage)
      if (!isOnPastText(cursor.anchor)) return place
      const file = yield* sources.of(review).lineage(review, { ...cursor.anchor, side: "new" as const })
      return { ...place, changedIn: arrivalOf(file, file.present) }
    })

    /** A box stays on the picture that it was drawn on. One that is embedded in a text changes with that text. */
    const withPictureState = <A extends Comment>(review: Review, comment: Placed<A>): Effect.Effect<Placed<A>> => {
      const { anchor, place } = comment
      const boxed = boxedAt(anchor)
      if (!anchor || !boxed) return Effect.succeed(comment)
      const { picture, side, reference } = boxed
      // What came before a commit is not what came before the whole diff.
      const run = side === "old" ? madeOn(anchor) : undefined
      const spot = { path: run?.path ?? anchor.path, side, reference, showing: run && { snapshot: run.snapshot } }
      const isSame =
        anchor.type === "text" && reference === undefined
          ? Effect.succeed(place?.state === "exact")
          : Effect.match(sources.of(review).picture(review, spot), {
              onFailure: () => false,
              onSuccess: (present) => present === picture
            })
      return Effect.map(isSame, (same) => (same ? comment : { ...comment, isBoxOutdated: true }))
    }

    /** A comment on a file that was renamed comes back with the new path. */
    const place = Effect.fn("AnchorLocator.place")(function* <A extends Comment>(
      review: Review,
      comments: ReadonlyArray<A>
    ) {
      const placed: Array<Placed<A>> = [...comments]
      const byFile = new Map<string, Array<number>>()
      for (const [index, { anchor }] of comments.entries()) {
        if (!anchor) continue
        const file = `${anchor.type} ${anchor.type === "text" && anchor.side} ${isInProject(anchor)} ${madeOn(anchor)?.snapshot} ${anchor.path}`
        if (!byFile.has(file)) byFile.set(file, [])
        byFile.get(file)?.push(index)
      }
      for (const indexes of byFile.values()) {
        const anchors = indexes.flatMap((index) => comments[index]?.anchor ?? [])
        const first = anchors[0] as Anchor
        const lineage = yield* isInProject(first)
          ? project.lineage(review, first.path)
          : sources.of(review).lineage(review, first)
        const ranges = anchors.filter((anchor) => anchor.type === "text")
        const cursors = yield* checkpoints.using(review.id, (kept) =>
          carry(ranges, lineage, (hash) => indexed(review.id, hash), kept)
        )
        const places = yield* Effect.forEach(cursors, (cursor) => placeAt(review, lineage, cursor))
        for (const [nth, index] of indexes.entries())
          placed[index] = { ...atPath(comments[index] as A, lineage.path), place: places[nth] }
      }
      for (const [index, comment] of placed.entries())
        if (boxedAt(comment.anchor)) placed[index] = yield* withPictureState(review, comment)
      return placed as ReadonlyArray<Placed<A>>
    })

    /** Adds what feedback needs, such as the headings above a comment, which take a parse of the whole document. */
    const placeWithLandmarks = Effect.fn("AnchorLocator.placeWithLandmarks")(function* <A extends Comment>(
      review: Review,
      comments: ReadonlyArray<A>
    ) {
      const { landmarks } = sources.of(review)
      return yield* Effect.forEach(yield* place(review, comments), (placed) => {
        const { anchor, place: found } = placed
        if (!anchor || !found || isInProject(anchor)) return Effect.succeed(placed)
        return Effect.map(
          landmarks(review, anchor, found),
          (more): Placed<A> => ({ ...placed, place: { ...found, ...more } })
        )
      })
    })

    /** Follows the threads into a new revision in the background, so that revisions never pile up for a reader. */
    const keepUp = (review: Review) =>
      place(
        review,
        review.threads.filter(({ status }) => status !== "removed")
      ).pipe(Effect.ignore, Effect.interruptible, Effect.forkDaemon)

    return { indexed, keepUp, place, placeWithLandmarks }
  })
}) {}
