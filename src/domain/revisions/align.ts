import { diffArrays } from "diff"
import type { Span } from "../text/lines.ts"
import { type Run, runsBetween } from "./runs.ts"
import { breakAt, indexesIn, type Tokens, tokensOf } from "./tokens.ts"

export const NONE = -1

/** Which token of one revision became which of the next. No token has two partners. */
export interface Alignment {
  readonly before: Tokens
  readonly after: Tokens
  readonly toAfter: Int32Array
  readonly toBefore: Int32Array
  /** Set for a token of `before` that could as well have been paired with a lookalike. */
  readonly unsure: Uint8Array
  /** `toAfter` as the runs alone left it. A diff of a gap also pairs words that agree by chance. */
  readonly byRuns: Int32Array
}

// A diff takes the square of its edits in time. A gap with more than this is a rewrite, and stays unpaired.
const MOST_EDITS = 120
const LONG_RUN = 24
const SHORT_RUN = 2

const pair = ({ toAfter, toBefore }: Alignment, from: number, to: number): void => {
  const [oldTo, oldFrom] = [toAfter[from] as number, toBefore[to] as number]
  if (oldTo !== NONE) toBefore[oldTo] = NONE
  if (oldFrom !== NONE) toAfter[oldFrom] = NONE
  toAfter[from] = to
  toBefore[to] = from
}

/**
 * Takes what is still free of a run. Where its end overlaps a longer run, as when one of two similar passages was
 * deleted, the cut goes where the text itself divides. Between two equally good cuts nobody can tell.
 */
const claim = (alignment: Alignment, run: Run): void => {
  const { before, after, toAfter, toBefore, unsure } = alignment
  const isFree = (step: number): boolean => toAfter[run.before + step] === NONE && toBefore[run.after + step] === NONE
  const bestCuts = (first: number, last: number): readonly [number, number] => {
    let [best, earliest, latest] = [-1, first, first]
    for (let step = first; step <= last; step++) {
      const strength = breakAt(before, run.before + step) + breakAt(after, run.after + step)
      if (strength > best) earliest = step
      if (strength >= best) [best, latest] = [strength, step]
    }
    for (let step = earliest; step < latest; step++) {
      unsure[run.before + step] = 1
      unsure[toBefore[run.after + step] as number] = 1
    }
    return [earliest, latest]
  }
  let [start, end] = [0, run.length]
  while (start < end && !isFree(start)) start++
  while (start < end && !isFree(end - 1)) end--
  if (start === end) return
  const [[, from], [to]] = [bestCuts(0, start), bestCuts(end, run.length)]
  for (let step = from; step < to; step++)
    if (step < start || step >= end || isFree(step)) pair(alignment, run.before + step, run.after + step)
}

const commonPairs = ({ before, after }: Alignment, olds: Array<number>, news: Array<number>): Map<number, number> => {
  const pairs = new Map<number, number>()
  const ids = (tokens: Tokens, indexes: ReadonlyArray<number>) => indexes.map((index) => tokens.ids[index])
  let [from, to] = [0, 0]
  for (const { added, removed, count } of diffArrays(ids(before, olds), ids(after, news), {
    maxEditLength: MOST_EDITS
  }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.set(olds[from + step] as number, news[to + step] as number)
    if (!added) from += count
    if (!removed) to += count
  }
  return pairs
}

const freeFrom = (partners: Int32Array, first: number, step: 1 | -1): Span => {
  let at = first
  while (partners[at] === NONE) at += step
  return step > 0 ? { start: first, end: at } : { start: at + 1, end: first + 1 }
}

/** Each unpaired stretch of `before` with what took its place. Where a neighbour moved, there are two such places. */
function* gapsIn({ after, toAfter, toBefore }: Alignment): Generator<readonly [Span, Span]> {
  for (let start = toAfter.indexOf(NONE); start >= 0; ) {
    const gap = freeFrom(toAfter, start, 1)
    const [following, preceding] = [(toAfter[start - 1] ?? -1) + 1, (toAfter[gap.end] ?? after.count) - 1]
    const opposite = freeFrom(toBefore, following, 1)
    yield [gap, opposite]
    if (opposite.end - 1 !== preceding) yield [gap, freeFrom(toBefore, preceding, -1)]
    start = toAfter.indexOf(NONE, gap.end)
  }
}

const fillGap = (alignment: Alignment, gap: Span, opposite: Span): void => {
  const { before, after, toAfter, unsure } = alignment
  const free = indexesIn(gap).filter((from) => toAfter[from] === NONE)
  const oldIds = new Set(free.map((from) => before.ids[from]))
  const news = indexesIn(opposite).filter((to) => oldIds.has(after.ids[to]))
  const newIds = new Set(news.map((to) => after.ids[to]))
  const olds = free.filter((from) => newIds.has(before.ids[from]))
  if (olds.length === 0) return
  // Read from the other end, a diff pairs lookalikes the other way.
  const backwards = commonPairs(alignment, olds.toReversed(), news.toReversed())
  for (const [from, to] of commonPairs(alignment, olds, news)) {
    pair(alignment, from, to)
    unsure[from] = Number(backwards.get(from) !== to)
  }
}

/** First the unmistakable runs, wherever they moved; then a word diff of each gap with the gap that took its place. */
export const align = (beforeText: string, afterText: string): Alignment => {
  const dictionary = new Map<string, number>()
  const before = tokensOf(beforeText, dictionary)
  const after = tokensOf(afterText, dictionary, before)
  const toAfter = new Int32Array(before.count).fill(NONE)
  const toBefore = new Int32Array(after.count).fill(NONE)
  const alignment = { before, after, toAfter, toBefore, unsure: new Uint8Array(before.count), byRuns: toAfter.slice() }
  const claimAll = (runs: ReadonlyArray<Run>): void => {
    for (const run of runs.toSorted((a, b) => b.length - a.length)) claim(alignment, run)
  }
  const runs = runsBetween(before, { start: 0, end: before.count }, after, { start: 0, end: after.count })
  claimAll(runs.filter(({ length }) => length >= LONG_RUN))
  // Text that a document repeats far away is still a landmark between two long runs.
  const nearRuns = [...gapsIn(alignment)].flatMap(([gap, opposite]) => runsBetween(before, gap, after, opposite))
  claimAll([...runs, ...nearRuns].filter(({ length }) => length >= SHORT_RUN))
  alignment.byRuns.set(toAfter)
  for (const [gap, opposite] of gapsIn(alignment)) fillGap(alignment, gap, opposite)
  return alignment
}
