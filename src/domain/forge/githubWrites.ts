import { pullPath } from "./github.ts"
import { type HunkRange, linesOfRange } from "./placement.ts"
import type { Pull } from "./pull.ts"
import { bodyGroups, bodyOf, type Post, type Write } from "./writes.ts"

const EVENTS = { comment: "COMMENT", approve: "APPROVE", requestChanges: "REQUEST_CHANGES" }

/** A review with 100 has been answered with a 502. */
const MOST_IN_A_REVIEW = 50

const placeOf = (range: HunkRange) => {
  const { side, first, last } = linesOfRange(range)
  const name = side === "old" ? "LEFT" : "RIGHT"
  return { line: last, side: name, ...(first < last && { start_line: first, start_side: name }) }
}

/** A review takes only comments on lines. The verdict comes with the last request, so never without its comments. */
export const githubWrites = (pull: Pull, { commit: commit_id, verdict, offers }: Post): ReadonlyArray<Write> => {
  const path = pullPath(pull)
  const singles = offers.flatMap((offer): ReadonlyArray<Write> => {
    const { target } = offer
    const body = bodyOf([offer])
    if (target.type === "reply")
      return [{ path: `${path}/comments/${target.to}/replies`, json: { body }, offers: [offer] }]
    if (target.type !== "file") return []
    const json = { body, commit_id, path: target.path, subject_type: "file" }
    return [{ path: `${path}/comments`, json, offers: [offer] }]
  })
  const onLines = offers.flatMap((offer) => (offer.target.type === "lines" ? [{ offer, ...offer.target }] : []))
  const bodies = bodyGroups(offers)
  const length = Math.max(bodies.length, Math.ceil(onLines.length / MOST_IN_A_REVIEW), Number(verdict !== "comment"))
  const reviews = Array.from({ length }, (_, nth): Write => {
    const inBody = bodies[nth] ?? []
    const placed = onLines.slice(nth * MOST_IN_A_REVIEW, (nth + 1) * MOST_IN_A_REVIEW)
    const given = nth === length - 1 && verdict !== "comment" ? verdict : undefined
    const comments = placed.map(({ offer, path, range }) => ({ path, body: bodyOf([offer]), ...placeOf(range) }))
    return {
      path: `${path}/reviews`,
      json: { commit_id, event: EVENTS[given ?? "comment"], body: bodyOf(inBody), comments },
      offers: [...inBody, ...placed.map(({ offer }) => offer)],
      verdict: given
    }
  })
  return [...singles, ...reviews]
}
