import * as Effect from "effect/Effect"
import type { Placed } from "../../domain/feedback/feedback.ts"
import { changedAmong } from "../../domain/protocol/viewChanges.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import type { Review } from "../../domain/review/review.ts"
import { isInProject, type Thread, type Written } from "../../domain/review/threads.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** Writing a comment changes only these, and no other comment's place depends on them. */
const WRITING: ReadonlySet<string> = new Set<keyof Review>([
  "threads",
  "replies",
  "unfinished",
  "wroteOn",
  "sequence",
  "updatedAt"
])

const differsOnlyInWriting = (one: Review, other: Review): boolean =>
  (Object.keys({ ...one, ...other }) as Array<keyof Review>).every((key) => WRITING.has(key) || one[key] === other[key])

/** These can move with a file on the disk, while the review stays the same. */
const followsDisk = ({ anchor }: Written): boolean => isInProject(anchor) || boxedAt(anchor) !== undefined

/** A review's state is never altered, so a thread or reply that is the same object has not changed. */
interface Known {
  readonly basis: Review
  /** No page that is at an earlier sequence has any of this. */
  readonly from: number
  /** A sequence at which it was already as it is now. */
  readonly sameSince: WeakMap<Written, number>
  readonly placed: WeakMap<Thread, Placed<Thread>>
}

/** Keeps the places of a review's threads, so that one more comment neither places nor sends the others again. */
export class PlacedThreads extends Effect.Service<PlacedThreads>()("PlacedThreads", {
  effect: Effect.gen(function* () {
    const { place } = yield* AnchorLocator
    // By the request, so that it goes when its review leaves the memory.
    const byRequest = new WeakMap<Review["request"], Known>()

    const startAnew = (basis: Review, from: number): Known => {
      const known = { basis, from, sameSince: new WeakMap(), placed: new WeakMap() }
      byRequest.set(basis.request, known)
      return known
    }

    const knownOf = (review: Review): Known => {
      const known = byRequest.get(review.request)
      return known && differsOnlyInWriting(known.basis, review) ? known : startAnew(review, review.sequence)
    }

    /** The threads and replies that a page at sequence `since` lacks, or without one all of them. */
    const of = Effect.fn("PlacedThreads.of")(function* (review: Review, since?: number) {
      const { from, sameSince, placed } = knownOf(review)
      const isChanged = (one: Written): boolean => {
        const sequence = sameSince.get(one)
        if (sequence === undefined && !followsDisk(one)) sameSince.set(one, Math.max(from, review.sequence))
        return since === undefined || sequence === undefined || sequence > since
      }
      const threads = changedAmong(review.threads, isChanged)
      const replies = changedAmong(review.replies, isChanged)
      const due = threads.changed.filter((thread) => !placed.has(thread) || followsDisk(thread))
      for (const [at, found] of (yield* place(review, due)).entries()) placed.set(due[at] as Thread, found)
      return {
        threads: threads.changed.map((thread): Placed<Thread> => placed.get(thread) ?? thread),
        replies: replies.changed as Review["replies"],
        merge: since === undefined ? undefined : { threads: threads.merge, replies: replies.merge }
      }
    })

    /** For when more of a review's text can be read than before. Pages get the new places with the next change. */
    const forget = (review: Review) => Effect.sync(() => void startAnew(review, review.sequence + 1))

    return { of, forget }
  })
}) {}
