import type { HomeEntry } from "../review/homeEntry.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"

// Internal: what the home and the server say to each other. The page imports only the types.

const OneReview = Schema.Struct({ id: ReviewId })

/** None of them can approve or annotate. */
export const HOME_CALLS = {
  close: OneReview,
  forget: OneReview,
  /** A size takes reading the content, so it is asked for only where a row is drawn. */
  sizes: Schema.Struct({ ids: Schema.Array(ReviewId) })
}
export type HomeCall = keyof typeof HOME_CALLS
export type HomePayload<Name extends HomeCall> = (typeof HOME_CALLS)[Name]["Type"]

export interface HomeResults {
  readonly close: unknown
  readonly forget: unknown
  /** In words, and in the order of the ids. Empty where there is none. */
  readonly sizes: ReadonlyArray<string>
}

/** What has changed since the last message. The first on a connection `isWhole`. */
export interface HomeNews {
  readonly isWhole: boolean
  readonly entries: ReadonlyArray<HomeEntry>
  readonly gone: ReadonlyArray<string>
  readonly unreadable: ReadonlyArray<string>
}

export type HomeBoot = Pick<HomeNews, "entries" | "unreadable">
