import * as Effect from "effect/Effect"
import type { Placed } from "../../domain/feedback/feedback.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import type { Anchor, Comment, TextAnchor } from "../../domain/review/comment.ts"
import { madeOn } from "../../domain/review/madeOn.ts"
import type { Review } from "../../domain/review/review.ts"
import { atPath, isInProject } from "../../domain/review/threads.ts"
import {
  advanced,
  type Cursor,
  cursorAt,
  isOnPastText,
  mayBeRestored,
  placeOf,
  restored,
  withoutFile
} from "../../domain/revisions/cursor.ts"
import { arrivalOf, type Lineage, type Version } from "../../domain/revisions/lineage.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { lineStarts, type Span } from "../../domain/text/lines.ts"
import { ProjectFiles } from "../project/ProjectFiles.ts"
import { remembered } from "../remembered.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"

/** Finds where comments stand in a review's present text. */
export class AnchorLocator extends Effect.Service<AnchorLocator>()("AnchorLocator", {
  effect: Effect.gen(function* () {
    const contents = yield* ContentStore
    const sources = yield* Sources
    const project = yield* ProjectFiles

    const indexed = yield* remembered(16, (id: ReviewId, hash: string) =>
      Effect.map(contents.text(id, hash), (text) => ({ hash, text, lineStarts: lineStarts(text) }))
    )

    const followers = yield* remembered(2, (id: ReviewId, from: string, to: string) =>
      Effect.gen(function* () {
        const { follower } = yield* Effect.promise(() => import("../../domain/revisions/follower.ts"))
        return follower((yield* indexed(id, from)).text, (yield* indexed(id, to)).text)
      })
    )

    const followed = yield* remembered(50_000, (id: ReviewId, from: string, to: string, start: number, end: number) =>
      Effect.map(followers(id, from, to), (follow) => follow({ start, end }))
    )

    const fateOf = (id: ReviewId, from: string, to: string, { start, end }: Span) =>
      from === to
        ? Effect.succeed({ found: { start, end, state: "exact" as const }, vacancy: undefined })
        : followed(id, from, to, start, end)

    const advance = Effect.fnUntraced(function* (id: ReviewId, lineage: Lineage, cursor: Cursor, version: Version) {
      if (version.hash === null) return withoutFile(cursor, version)
      const fate = yield* fateOf(id, cursor.text.hash, version.hash, cursor.span)
      return advanced(cursor, lineage, version, yield* indexed(id, version.hash), fate)
    })

    /**
     * Carries anchors of one file from text to text, so that small edits add up and text that comes back is found
     * again. All take each step together, since aligning two texts is the costly part.
     */
    const carry = Effect.fn("AnchorLocator.carry")(function* (
      id: ReviewId,
      lineage: Lineage,
      anchors: ReadonlyArray<TextAnchor>
    ) {
      const { versions, present } = lineage
      const hashes = versions.map(({ hash }) => hash)
      const cursors = yield* Effect.forEach(anchors, (anchor) =>
        Effect.map(indexed(id, anchor.hash), (text) => cursorAt(anchor, text, lineage))
      )
      for (const [index, version] of versions.entries()) {
        const due = [...cursors.entries()].filter(([, { anchor }]) =>
          hashes.includes(anchor.hash) ? hashes.lastIndexOf(anchor.hash) < index : index === hashes.length - 1
        )
        for (const [at, cursor] of due.sort(([, a], [, b]) => a.text.hash.localeCompare(b.text.hash)))
          cursors[at] = yield* advance(id, lineage, cursor, version)
      }
      const last = versions.at(-1)
      for (const [at, cursor] of [...cursors.entries()].sort(([, a], [, b]) =>
        a.anchor.hash.localeCompare(b.anchor.hash)
      )) {
        if (!last || !present || !mayBeRestored(cursor)) continue
        const fate = yield* fateOf(id, cursor.anchor.hash, present, cursor.anchor)
        cursors[at] = restored(cursor, last, yield* indexed(id, present), fate)
      }
      return cursors
    })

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
        byFile.set(file, [...(byFile.get(file) ?? []), index])
      }
      for (const indexes of byFile.values()) {
        const anchors = indexes.flatMap((index) => comments[index]?.anchor ?? [])
        const first = anchors[0] as Anchor
        const lineage = yield* isInProject(first)
          ? project.lineage(review, first.path)
          : sources.of(review).lineage(review, first)
        const ranges = anchors.filter((anchor) => anchor.type === "text")
        const places = yield* Effect.forEach(yield* carry(review.id, lineage, ranges), (cursor) =>
          placeAt(review, lineage, cursor)
        )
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

    return { indexed, place, placeWithLandmarks }
  })
}) {}
