import * as Effect from "effect/Effect"
import type { Side } from "../../domain/diff/model.ts"
import { pathInNext } from "../../domain/diff/renames.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import { snapshotsOf } from "../../domain/review/history.ts"
import { documentAt, type Review } from "../../domain/review/review.ts"
import type { Lineage, Version } from "../../domain/revisions/lineage.ts"
import { newSideAt } from "../../domain/revisions/looks.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { remembered } from "../remembered.ts"
import { DiffStore } from "../store/DiffStore.ts"

/** Traces a document, or one side of a changed file, through a review's revisions. */
export class Lineages extends Effect.Service<Lineages>()("Lineages", {
  effect: Effect.gen(function* () {
    const diffs = yield* DiffStore

    const nextPath = yield* remembered(5000, (id: ReviewId, from: string, to: string, path: string) =>
      Effect.zipWith(diffs.get(id, from), diffs.get(id, to), (before, after) => pathInNext(before, after, path))
    )

    const inChanges = Effect.fn(function* (review: Review, named: string, side: Side | undefined) {
      const versions: Array<Version> = []
      let path = named
      const { files } = yield* diffs.get(review.id, snapshotsOf(review).at(-1) ?? "")
      const stays = files.some((file) => file.path === path && file.status !== "deleted")
      for (const [index, snapshot] of snapshotsOf(review).entries()) {
        const earlier = review.diff?.earlier[index - 1]
        if (earlier && !stays) path = yield* nextPath(review.id, earlier, snapshot, path)
        if (!side) continue
        const when = { revision: index + 1, origin: newSideAt(review, index + 1) }
        const shown = yield* diffs.storedSide(review.id, snapshot, path, side)
        // A file that was reverted or committed has left the diff, and both its sides are what the base has.
        const hash =
          shown?.hash ?? (versions.length > 0 ? yield* diffs.storedInBase(review.id, snapshot, path) : undefined)
        if (hash !== undefined) versions.push({ ...when, hash, isWhole: shown?.isWhole ?? true })
      }
      const last = versions.at(-1)
      return { path, versions, present: last?.revision === review.revision ? last.hash : null } satisfies Lineage
    })

    const inDocuments = (review: Review, path: string): Lineage => {
      const present = documentAt(review, path)?.hash ?? null
      const texts = review.texts.filter((text) => text.path === path)
      const versions = [...texts, ...(present ? [] : [{ hash: null, revision: review.revision }])]
      return { path, present, versions: versions.map((text) => ({ ...text, origin: "", isWhole: true })) }
    }

    const of = (review: Review, anchor: Anchor) =>
      review.diff
        ? inChanges(review, anchor.path, anchor.type === "text" ? (anchor.side ?? "new") : undefined)
        : Effect.succeed(inDocuments(review, anchor.path))

    return { of }
  })
}) {}
