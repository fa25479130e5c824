import * as Effect from "effect/Effect"
import { isMessagePath, messagePathInNext } from "../../../domain/diff/messages.ts"
import { pathInNext } from "../../../domain/diff/renames.ts"
import { newSideOf } from "../../../domain/diff/scope.ts"
import type { Anchor } from "../../../domain/review/comment.ts"
import { madeOn } from "../../../domain/review/madeOn.ts"
import type { Review } from "../../../domain/review/review.ts"
import type { Lineage, Version } from "../../../domain/revisions/lineage.ts"
import { diffsShown } from "../../../domain/revisions/shownDiffs.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { remembered } from "../../remembered.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { DiffTexts } from "./DiffTexts.ts"

/** Gives a function that traces one side of a changed file through every diff that a review has shown. */
export const makeLineages = Effect.gen(function* () {
  const diffs = yield* DiffStore
  const texts = yield* DiffTexts

  const nextPath = yield* remembered(5000, (id: ReviewId, from: string, to: string, path: string) =>
    Effect.zipWith(diffs.get(id, from), diffs.get(id, to), (before, after) =>
      (isMessagePath(path) ? messagePathInNext : pathInNext)(before, after, path)
    )
  )

  return Effect.fn(function* (review: Review, anchor: Anchor) {
    const versions: Array<Version> = []
    const { files } = yield* diffs.inView(review)
    const run = madeOn(anchor)
    // A later commit may have renamed the file.
    let path = run ? yield* nextPath(review.id, run.snapshot, review.diff?.snapshot ?? "", run.path) : anchor.path
    let present: string | null = null
    const stays = files.some((file) => file.path === path && file.status !== "deleted")
    for (const [index, { snapshot, revision, scope }] of diffsShown(review).entries()) {
      const earlier = diffsShown(review)[index - 1]
      if (earlier && !stays) path = yield* nextPath(review.id, earlier.snapshot, snapshot, path)
      if (anchor.type !== "text") continue
      const side = yield* texts.storedSide(review.id, snapshot, path, anchor.side ?? "new")
      // A file that was reverted or committed has left the diff, and both its sides are what the base has.
      const hasLeft = !isMessagePath(path) && (versions.length > 0 || run !== undefined)
      const hash = side?.hash ?? (hasLeft ? yield* texts.storedInBase(review.id, snapshot, path) : undefined)
      if (hash !== undefined)
        versions.push({ revision, origin: newSideOf(scope), hash, isWhole: side?.isWhole ?? true })
      present = hash ?? null
    }
    return { path, versions, present } satisfies Lineage as Lineage
  })
})
