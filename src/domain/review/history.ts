import type { Review } from "./review.ts"

/** A text that a document took on in some revision. */
export interface PastText {
  readonly path: string
  readonly hash: string
  readonly revision: number
}

export interface Revision {
  readonly n: number
  readonly round: number
}

/** A document's text in some revision. One that joined the review later counts as unchanged until then. */
export const hashAt = (texts: ReadonlyArray<PastText>, path: string, revision: number): string | undefined => {
  const own = texts.filter((text) => text.path === path)
  return (own.findLast((text) => text.revision <= revision) ?? own[0])?.hash
}

export const revisionsOf = (review: Review): ReadonlyArray<Revision> => {
  const requests = [...review.earlierRequests, review.request]
  const judged = new Set(review.verdicts.flatMap(({ by, request }) => (by === "person" ? request : [])))
  return Array.from({ length: review.revision }, (_, index) => {
    const n = index + 1
    const own = requests.filter(({ revision }) => revision === n)
    // One that came back unchanged goes by the last round in which the person judged it.
    const request =
      own.findLast(({ id }) => judged.has(id)) ?? own[0] ?? requests.findLast(({ revision }) => revision < n)
    return { n, round: request?.round ?? 1 }
  })
}

export const unchangedSince = ({ verdicts, revision, request, earlierRequests }: Review): number | undefined => {
  const judged = verdicts.filter((verdict) => verdict.by === "person" && verdict.revision === revision)
  return earlierRequests.findLast(
    ({ id, round }) => round < request.round && judged.some((verdict) => verdict.request === id)
  )?.round
}

/**
 * The revision on which the person gave their verdict before this one came, or else the one on which they last wrote.
 * In a round that changed nothing, it is the present one.
 */
export const lastLook = (review: Review): number | undefined => {
  const { verdicts, revision, wroteOn } = review
  if (unchangedSince(review) !== undefined) return revision
  return (
    verdicts.findLast((verdict) => verdict.by === "person" && verdict.revision < revision)?.revision ??
    wroteOn.findLast((earlier) => earlier < revision)
  )
}

/** A revision goes by its round. Edits that were taken in during a round are counted within it. */
export const revisionName = (revisions: ReadonlyArray<Revision>, n: number): string => {
  const round = revisions[n - 1]?.round ?? 1
  const edit = revisions.filter((other) => other.round === round && other.n < n).length
  return edit === 0 ? `Round ${round}` : `Round ${round}, edit ${edit}`
}

/** Two revisions by number. `from` is the earlier. */
export interface RevisionPair {
  readonly from: number
  readonly to: number
}
