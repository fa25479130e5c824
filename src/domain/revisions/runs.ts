import type { Span } from "../text/lines.ts"
import { BREAK, breakAt, type Tokens } from "./tokens.ts"

/** Tokens that are the same in both texts, wherever they stand. */
export interface Run {
  readonly before: number
  readonly after: number
  readonly length: number
}

const PHRASE = 4
const REPEATED = -1

/** Shows `note` each short phrase and each line, as its hash and where it starts. */
const eachLandmark = (tokens: Tokens, { start, end }: Span, note: (hash: number, from: number) => void): void => {
  const hashOf = (from: number, to: number): number => {
    let hash = to - from
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ (tokens.ids[at] as number), 0x2c1b3c6d)
    return hash >> 1
  }
  let lineStart = start
  for (let at = start + 1; at <= end; at++) {
    if (at - start >= PHRASE) note(hashOf(at - PHRASE, at), at - PHRASE)
    if (breakAt(tokens, at) === BREAK.none) continue
    if (at - lineStart !== PHRASE) note(hashOf(lineStart, at), lineStart)
    lineStart = at
  }
}

/** The lines of `olds` in and beside what differs from `news`. */
const differingIn = (before: Tokens, olds: Span, after: Tokens, news: Span): Span => {
  const most = Math.min(olds.end - olds.start, news.end - news.start)
  const isSame = (from: number, to: number): boolean =>
    before.ids[from] === after.ids[to] && before.breaks[from] === after.breaks[to]
  let [head, tail] = [0, 0]
  while (head < most && isSame(olds.start + head, news.start + head)) head++
  while (head + tail < most && isSame(olds.end - 1 - tail, news.end - 1 - tail)) tail++
  let start = Math.max(olds.start, olds.start + head - PHRASE)
  let end = Math.min(olds.end, olds.end - tail + PHRASE)
  while (start > olds.start && breakAt(before, start) === BREAK.none) start--
  while (end < olds.end && breakAt(before, end) === BREAK.none) end++
  return { start, end }
}

/**
 * Where each landmark starts that both parts have just once. One within their equal ends would only lead to the run of
 * that end, so a small edit has few that count.
 */
const sharedLandmarks = (before: Tokens, olds: Span, after: Tokens, news: Span) => {
  const places = new Map<number, Record<"from" | "to", number | undefined>>()
  eachLandmark(before, differingIn(before, olds, after, news), (hash) =>
    places.set(hash, { from: undefined, to: undefined })
  )
  const noting = (side: "from" | "to") => (hash: number, start: number) => {
    const place = places.get(hash)
    if (place) place[side] = place[side] === undefined ? start : REPEATED
  }
  eachLandmark(before, olds, noting("from"))
  eachLandmark(after, news, noting("to"))
  return places.values()
}

/** The longest equal stretches around both ends of two parts of the texts, and around whatever occurs once in each. */
export const runsBetween = (before: Tokens, olds: Span, after: Tokens, news: Span): ReadonlyArray<Run> => {
  const runs: Array<Run> = []
  const latestByShift = new Map<number, Run>()
  const grow = (from: number, to: number): void => {
    const shift = to - from
    const known = latestByShift.get(shift)
    if (known && known.before <= from && from < known.before + known.length) return
    const isEqual = (at: number): boolean => at >= 0 && at < before.count && before.ids[at] === after.ids[at + shift]
    if (!isEqual(from)) return
    let [start, end] = [from, from]
    while (isEqual(start - 1)) start--
    while (isEqual(end)) end++
    const run = { before: start, after: start + shift, length: end - start }
    latestByShift.set(shift, run)
    runs.push(run)
  }
  grow(olds.start, news.start)
  for (const { from = REPEATED, to = REPEATED } of sharedLandmarks(before, olds, after, news))
    if (from !== REPEATED && to !== REPEATED) grow(from, to)
  grow(olds.end - 1, news.end - 1)
  return runs
}
