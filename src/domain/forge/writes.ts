import type { PullVerdict } from "../review/posts.ts"
import { withMarks } from "./conversation.ts"
import { MOST_CHARACTERS, type Offer } from "./preview.ts"

export interface MarkedOffer extends Offer {
  readonly mark: string
}

/** What the person has confirmed. */
export interface Post {
  readonly commit: string
  readonly verdict: PullVerdict
  readonly offers: ReadonlyArray<MarkedOffer>
}

/** One POST, which the forge takes whole or not at all. */
export interface Write {
  readonly path: string
  readonly json: object
  readonly offers: ReadonlyArray<MarkedOffer>
  readonly verdict?: PullVerdict | undefined
}

const RULE = "\n\n---\n\n"

export const bodyOf = (offers: ReadonlyArray<MarkedOffer>): string =>
  withMarks(
    offers.map(({ mark }) => mark),
    offers.map(({ text }) => text).join(RULE)
  )

/** The comments for the review's body, in as many groups as its length needs. */
export const bodyGroups = (offers: ReadonlyArray<MarkedOffer>): ReadonlyArray<ReadonlyArray<MarkedOffer>> => {
  const groups: Array<Array<MarkedOffer>> = []
  for (const offer of offers.filter(({ target }) => target.type === "body")) {
    const last = groups.at(-1)
    if (last && bodyOf([...last, offer]).length <= MOST_CHARACTERS) last.push(offer)
    else groups.push([offer])
  }
  return groups
}
