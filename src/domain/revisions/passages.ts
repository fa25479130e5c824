import type { Span } from "../text/lines.ts"
import { type Alignment, NONE } from "./align.ts"
import { lineAround } from "./closers.ts"
import { BREAK, breakAt, indexesIn, isWord, lettersIn, type Tokens, tokensIn } from "./tokens.ts"

// Whether the passage around a quote is still there. Spans here count tokens unless they are a text's own range.

// Code and tables have no full stops to end a passage.
export const MOST_CONTEXT = 16
const MOST_INSERTED = 60
// The share of its passage's letters that must survive. Text that moved has no neighbours to vouch for it.
const FLOOR = { inPlace: 0.4, moved: 0.8 }
const LEAST_MOVED_LETTERS = 90
const LEAST_OWN_LETTERS = 30
// Any two short passages may share a short word.
const CHANCE_LETTERS = 4

/** The sentence, item or line of code around some tokens. */
export const passageAround = (tokens: Tokens, inner: Span): Span => {
  let { start, end } = inner
  while (breakAt(tokens, start) < BREAK.sentence && inner.start - start < MOST_CONTEXT) start--
  while (breakAt(tokens, end) < BREAK.sentence && end - inner.end < MOST_CONTEXT) end++
  return { start, end }
}

const spansBlocks = (tokens: Tokens, first: number, last: number): boolean =>
  tokens.breaks.subarray(first + 1, last + 1).some((strength) => strength >= BREAK.paragraph)

/** Those tokens of a passage that stayed together, in the group that holds the most of the quote. */
export const survivors = ({ before, after, toAfter }: Alignment, passage: Span, quote: Span): ReadonlyArray<number> => {
  const groups: Array<Array<number>> = []
  for (const from of indexesIn(passage).filter((at) => toAfter[at] !== NONE)) {
    const to = toAfter[from] as number
    const group = groups.findLast((candidate) => {
      const last = candidate.at(-1) as number
      const lastTo = toAfter[last] as number
      if (to <= lastTo || to - lastTo > MOST_INSERTED) return false
      return to === lastTo + 1 || !spansBlocks(after, lastTo, to) || spansBlocks(before, last, from)
    })
    if (group) group.push(from)
    else groups.push([from])
  }
  const weight = (group: ReadonlyArray<number>): number =>
    lettersIn(before, group) +
    1000 * group.filter((at) => quote.start <= at && at < quote.end && isWord(before, at)).length
  return groups.reduce((best, group) => (weight(group) > weight(best) ? group : best), groups[0] ?? [])
}

/** Whether the nearest word on one side that surely survived is the same before and after. */
export const keptNeighbour = (
  { before, toBefore, byRuns }: Alignment,
  from: number,
  to: number,
  step: 1 | -1
): boolean => {
  const isLandmark = (at: number): boolean => isWord(before, at) && byRuns[at] !== NONE
  let [old, next] = [from, to]
  while (byRuns[old] !== undefined && !isLandmark(old)) old += step
  while (toBefore[next] !== undefined && !isLandmark(toBefore[next] as number)) next += step
  return byRuns[old] === undefined ? toBefore[next] === undefined : toBefore[next] === old
}

export const passageOfKept = ({ after, toAfter }: Alignment, kept: ReadonlyArray<number>): Span =>
  passageAround(after, {
    start: toAfter[kept[0] as number] as number,
    end: (toAfter[kept.at(-1) as number] as number) + 1
  })

/** A passage that was cut short for want of a full stop is compared with as much of the later text, and no more. */
const counterpartOf = (alignment: Alignment, passage: Span, kept: ReadonlyArray<number>): Span => {
  const { before, toAfter } = alignment
  const { start, end } = passageOfKept(alignment, kept)
  const shifted = (edge: number, by: number): number => edge + (toAfter[by] as number) - by
  const isCut = (edge: number): boolean => breakAt(before, edge) < BREAK.sentence
  return {
    start: isCut(passage.start) ? Math.max(start, shifted(passage.start, kept[0] as number)) : start,
    end: isCut(passage.end) ? Math.min(end, shifted(passage.end, kept.at(-1) as number)) : end
  }
}

export const isUnbroken = ({ toAfter }: Alignment, span: Span): boolean =>
  indexesIn(span).every(
    (at) => toAfter[at] !== NONE && toAfter[at] === (toAfter[span.start] as number) + at - span.start
  )

/** Whether unbroken tokens have lost both their neighbours. */
const hasMoved = (alignment: Alignment, { start, end }: Span): boolean => {
  const to = alignment.toAfter[start] as number
  return !keptNeighbour(alignment, start - 1, to - 1, -1) && !keptNeighbour(alignment, end, to + end - start, 1)
}

/** A sentence that the text repeats, or one so short that anybody might write it, is known only by its neighbours. */
const isStrayTwin = (alignment: Alignment, { start, end }: Span): boolean => {
  const { before } = alignment
  const widened = [
    ...(breakAt(before, start) < BREAK.item ? [{ start: start - 3, end }] : []),
    ...(breakAt(before, end) < BREAK.item ? [{ start, end: end + 2 }] : [])
  ]
  if (widened.length === 0 || widened.some((span) => isUnbroken(alignment, span))) return false
  if (hasMoved(alignment, { start, end }) && lettersIn(before, indexesIn({ start, end })) < LEAST_OWN_LETTERS)
    return true
  const ids = before.ids.subarray(start, end)
  return before.ids.some(
    (id, at) => id === ids[0] && at !== start && ids.every((next, step) => before.ids[at + step] === next)
  )
}

/** Programs repeat their short lines, so one that turns up in another function may be anybody's. */
const isStrayStatement = (alignment: Alignment, passage: Span): boolean => {
  const { before, after, toAfter } = alignment
  const lineOf = (at: number) => lineAround(before.text, before.starts[at] as number)
  const isStatement = fillsLines(before, passage) && lineOf(passage.start).indent > 0 && isWord(before, passage.start)
  if (!isStatement || lettersIn(before, indexesIn(passage)) >= LEAST_OWN_LETTERS) return false
  const startOf = (at: number): number => after.starts[toAfter[at] as number] as number
  // A whole line, since the first word of the next one is often the same by chance.
  const staysWithNeighbour = (edge: number, step: 1 | -1): boolean => {
    for (let at = edge; at >= 0 && at < before.count; ) {
      const line = tokensIn(before, lineOf(at))
      if (isUnbroken(alignment, line) && lettersIn(before, indexesIn(line)) > 0) {
        const ends = [startOf(line.start), startOf(passage.start)]
        return !/\n\S/.test(after.text.slice(Math.min(...ends), Math.max(...ends)))
      }
      at = step > 0 ? line.end : line.start - 1
    }
    return !hasMoved(alignment, passage)
  }
  return !staysWithNeighbour(passage.start - 1, -1) && !staysWithNeighbour(passage.end, 1)
}

export const isSamePassage = (alignment: Alignment, passage: Span, kept: ReadonlyArray<number>): boolean => {
  const { before, after, unsure } = alignment
  const sure = kept.filter((at) => !unsure[at])
  if (sure.length === passage.end - passage.start && isUnbroken(alignment, passage))
    return !isStrayTwin(alignment, passage) && !isStrayStatement(alignment, passage)
  const letters = lettersIn(before, sure)
  if (letters === 0) return false
  const now = counterpartOf(alignment, passage, kept)
  const shareOf = (tokens: Tokens, span: Span): number =>
    letters / (lettersIn(tokens, indexesIn(span)) + CHANCE_LETTERS)
  const [share, shareNow] = [shareOf(before, passage), shareOf(after, now)]
  const isInPlace =
    keptNeighbour(alignment, passage.start - 1, now.start - 1, -1) || keptNeighbour(alignment, passage.end, now.end, 1)
  return isInPlace
    ? share + shareNow >= 2 * FLOOR.inPlace && Math.min(share, shareNow) >= FLOOR.inPlace / 2
    : Math.min(share, shareNow) >= FLOOR.moved && letters >= LEAST_MOVED_LETTERS
}

export const fillsLines = (tokens: Tokens, { start, end }: Span): boolean =>
  [start, end].every((edge) => breakAt(tokens, edge) >= BREAK.line)

/** A quote of several sentences is not carried by the one that it barely touches, nor a line by its neighbours. */
export const isScrap = (before: Tokens, quote: Span, passage: Span, kept: ReadonlyArray<number>): boolean =>
  (indexesIn(quote).some((at) => at > quote.start && breakAt(before, at) >= BREAK.sentence) ||
    (fillsLines(before, quote) && (passage.start < quote.start || passage.end > quote.end))) &&
  lettersIn(
    before,
    kept.filter((at) => quote.start <= at && at < quote.end)
  ) <
    FLOOR.inPlace * lettersIn(before, indexesIn(quote))

/** A short line that only gained something at its end, such as a remark, still stands between its neighbours. */
export const isOnGrownLine = (alignment: Alignment, span: Span): boolean => {
  const { before, after, toAfter, unsure } = alignment
  const [first, last] = [lineAround(before.text, span.start), lineAround(before.text, span.end - 1)]
  const line = tokensIn(before, { start: first.start, end: last.end })
  const to = toAfter[line.start] as number
  return (
    isUnbroken(alignment, line) &&
    !indexesIn(line).some((at) => unsure[at]) &&
    lineAround(after.text, after.starts[to] as number).start === after.starts[to] &&
    keptNeighbour(alignment, line.start - 1, to - 1, -1) &&
    keptNeighbour(alignment, line.end, to + line.end - line.start, 1)
  )
}
