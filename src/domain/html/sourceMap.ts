import type { Span } from "../text/lines.ts"

// How an HTML file's frame finds the source of what it shows. The server writes the map, and the frame reads it.

/** Holds an element's index in the map. The body needs none: it is the first entry, whether or not it has a tag. */
export const SOURCE_ATTRIBUTE = "data-plannotator"

/** Elements whose text is never shown. */
export const UNSHOWN: ReadonlySet<string> = new Set(["script", "style", "noscript", "template", "title"])

/** A stretch of text and its source. If their lengths differ, as for `&amp;`, it cannot be divided. */
export type Piece = readonly [from: number, to: number, start: number, end: number]

/** An element's source range, and the text that stands directly in it. */
export type SourceEntry = readonly [start: number, end: number, text: string, pieces: ReadonlyArray<Piece>]

export type Side = "start" | "end"

/** Carries the boundary of a range from the first range of each pair to the second. */
const across = (pairs: ReadonlyArray<Piece>, at: number, side: Side): number | undefined => {
  const pair = pairs.find(([from, to]) => (side === "start" ? from <= at && at < to : from < at && at <= to))
  if (!pair) return undefined
  const [from, to, start, end] = pair
  return to - from === end - start ? start + at - from : side === "start" ? start : end
}

const reversed = (pairs: ReadonlyArray<Piece>): ReadonlyArray<Piece> => pairs.map(([a, b, c, d]) => [c, d, a, b])

/** What a script left of a text: its beginning and its end. */
const unchanged = (shown: string, written: string): ReadonlyArray<Piece> => {
  const most = Math.min(shown.length, written.length)
  let head = 0
  while (head < most && shown[head] === written[head]) head++
  let tail = 0
  while (head + tail < most && shown.at(-1 - tail) === written.at(-1 - tail)) tail++
  return [
    [0, head, 0, head],
    [shown.length - tail, shown.length, written.length - tail, written.length]
  ]
}

/** The source offset of a place in an element's text as it is shown now. Nothing if a script wrote that part. */
export const sourceOffset = (
  [, , text, pieces]: SourceEntry,
  shown: string,
  at: number,
  side: Side
): number | undefined => {
  const written = across(unchanged(shown, text), at, side)
  return written === undefined ? undefined : across(pieces, written, side)
}

export const shownOffset = (
  [, , text, pieces]: SourceEntry,
  shown: string,
  offset: number,
  side: Side
): number | undefined => {
  const written = across(reversed(pieces), offset, side)
  return written === undefined ? undefined : across(reversed(unchanged(shown, text)), written, side)
}

/** The index of the element whose text holds a source offset, or -1. */
export const entryHolding = (map: ReadonlyArray<SourceEntry>, offset: number): number =>
  map.findIndex(([, , , pieces]) => pieces.some(([, , start, end]) => start <= offset && offset < end))

export const spanOfEntry = ([start, end]: SourceEntry): Span | undefined => (end > start ? { start, end } : undefined)

/** Words in an HTML file's source that its page does not show. */
export interface Unshown extends Span {
  readonly kind: "comment" | "hidden" | "invisible"
}

export const MOST_UNSHOWN = 1000
