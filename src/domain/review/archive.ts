import type { Review } from "./review.ts"
import { type Summary, summarize } from "./summary.ts"

export interface ArchiveEntry extends Summary {
  readonly updatedAt: number
  /** How many threads it has. */
  readonly comments: number
  /** Every comment and reply, for the search. */
  readonly said: ReadonlyArray<string>
}

export interface ArchiveBoot {
  /** The most recently changed first. */
  readonly reviews: ReadonlyArray<ArchiveEntry>
  readonly unreadable: ReadonlyArray<string>
  readonly theme: string | undefined
}

export const archiveEntry = (review: Review, now: number): ArchiveEntry => ({
  ...summarize(review, now),
  updatedAt: review.updatedAt,
  comments: review.threads.filter(({ status }) => status !== "removed").length,
  said: [...review.threads, ...review.replies].flatMap(({ status, body, choices = [] }) =>
    status === "removed" ? [] : [...choices, body].filter(Boolean)
  )
})
