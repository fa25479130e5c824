import * as Schema from "../Schema.ts"

export const ReviewId = Schema.String.pipe(Schema.pattern(/^pn-[0-9a-f]{6}$/), Schema.brand("ReviewId"))
export type ReviewId = typeof ReviewId.Type

export const isReviewId = Schema.is(ReviewId)

/** People and models drop the prefix and change the case. */
export const readReviewId = (typed: string): ReviewId | undefined => {
  const id = `pn-${typed.trim().toLowerCase().replace(/^pn-/, "")}`
  return isReviewId(id) ? id : undefined
}

/** The SHA-256 of a stored text. It is also a file name in the store, hence the strict pattern. */
export const Hash = Schema.String.pipe(Schema.pattern(/^[0-9a-f]{64}$/))

/** The secret in the link of a review, of one of its frames, or of the home. */
export const LINK_SECRET = /(?<=\/(?:[rf]\/pn-[\da-f]{6}|all)\/)[\w-]{24,}/g
