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

/** Each short phrase and each line by its hash, with where it starts if it occurs only once. */
const landmarks = (tokens: Tokens, { start, end }: Span): ReadonlyMap<number, number> => {
  const found = new Map<number, number>()
  const note = (from: number, to: number): void => {
    let hash = to - from
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ (tokens.ids[at] as number), 0x2c1b3c6d)
    hash >>= 1
    found.set(hash, found.has(hash) ? REPEATED : from)
  }
  let lineStart = start
  for (let at = start + 1; at <= end; at++) {
    if (at - start >= PHRASE) note(at - PHRASE, at)
    if (breakAt(tokens, at) === BREAK.none) continue
    if (at - lineStart !== PHRASE) note(lineStart, at)
    lineStart = at
  }
  return found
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
  const inAfter = landmarks(after, news)
  landmarks(before, olds).forEach((from, hash) => {
    const to = inAfter.get(hash) ?? REPEATED
    if (from !== REPEATED && to !== REPEATED) grow(from, to)
  })
  grow(olds.end - 1, news.end - 1)
  return runs
}
