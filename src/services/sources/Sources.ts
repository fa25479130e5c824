import * as Effect from "effect/Effect"
import type { Snapshot } from "../../domain/diff/snapshot.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import type { Event } from "../../domain/review/events.ts"
import type { Difference } from "../../domain/review/inventory.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import { applyRecord, type Review } from "../../domain/review/review.ts"
import type { Content } from "../../domain/review/subject.ts"
import { DiffChanges } from "./diff/DiffChanges.ts"
import { DocumentChanges } from "./documents/DocumentChanges.ts"
import { UrlChanges } from "./web/WebSource.ts"

/** Something that a review offers and that is no longer as it was shown: what it is now, or why that cannot be told. */
export type DiskChange = { readonly path: string } & (
  | { readonly content: Content }
  | { readonly difference: Difference }
  | { readonly snapshot: Snapshot }
  | { readonly failure: Failure; readonly isGone?: boolean }
)

/** Compares all that a review offers with where it came from. */
export class DiskChanges extends Effect.Service<DiskChanges>()("DiskChanges", {
  effect: Effect.gen(function* () {
    const documents = yield* DocumentChanges
    const worktree = yield* DiffChanges
    const urls = yield* UrlChanges

    /** Without a fetch, for which feedback does not wait. */
    const onThisMachine = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> =>
      review.diff ? worktree.inView(review) : documents.of(review)

    const of = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> =>
      review.diff
        ? worktree.of(review)
        : Effect.zipWith(documents.of(review), urls.of(review), (near, far) => [...near, ...far])

    /** What a page takes in as it loads, since it shows that anyway. The rest waits to be announced. */
    const inView = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> =>
      review.diff ? worktree.inView(review) : documents.inTexts(review)

    /** As `of`, for a page to announce. It may go by file times, so a gate never relies on it. */
    const noticed = (review: Review): Effect.Effect<ReadonlyArray<DiskChange>> =>
      Effect.flatMap(worktree.isUntouched(review), (isUntouched) =>
        isUntouched ? Effect.succeed([]) : review.diff || urls.looksDue(review) > 0 ? of(review) : onThisMachine(review)
      )

    /** Changes whenever a file may have, and is cheap enough to ask for often. A gate never relies on it. */
    const stamp = (review: Review): Effect.Effect<string> =>
      review.diff
        ? worktree.stamp(review)
        : Effect.map(documents.stamp(review), (files) => `${review.revision} ${urls.looksDue(review)} ${files}`)

    /** The events that take the changes into the review. A concluded review keeps the text that was decided on. */
    const taking = Effect.fn(function* (review: Review, changes: ReadonlyArray<DiskChange>) {
      if (review.diff) return yield* worktree.taking(review, changes)
      return isConcluded(review) ? ([] as ReadonlyArray<Event>) : yield* documents.taking(review, changes)
    })

    /** The review as the agent will find the files, so that lines and quotes are right for it. */
    const asOnDisk = Effect.fn(function* (review: Review, look: typeof of = of) {
      const events = yield* taking(review, yield* look(review))
      return { events, present: applyRecord(review, { at: review.updatedAt, events }) }
    })

    return { of, onThisMachine, inView, noticed, stamp, taking, asOnDisk }
  })
}) {}
