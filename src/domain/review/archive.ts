import type { Review } from "./review.ts"
import { summarize } from "./summary.ts"

export type ArchiveEntry = ReturnType<typeof archiveEntry>

export interface ArchiveBoot {
  /** The most recently changed first. */
  readonly reviews: ReadonlyArray<ArchiveEntry>
  readonly unreadable: ReadonlyArray<string>
  readonly theme: string | undefined
}

export const archiveEntry = (review: Review, now: number) => ({
  ...summarize(review, now),
  updatedAt: review.updatedAt,
  /** How many threads it has. */
  comments: review.threads.filter(({ status }) => status !== "removed").length,
  /** Every comment and reply, for the search. */
  said: [...review.threads, ...review.replies].flatMap(({ status, body, choices = [] }) =>
    status === "removed" ? [] : [...choices, body].filter(Boolean)
  )
})
