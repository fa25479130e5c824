import { lastAtMost, type Span } from "../lines.ts"
import { type Alignment, NONE } from "./align.ts"
import { BREAK, breakAt, indexesIn, isWord, lettersIn, type Tokens } from "./tokens.ts"

/** Where a range of the earlier text stands in the later one. `exact` allows for changed white space. */
export interface Followed extends Span {
  readonly state: "exact" | "edited"
}

// In tokens. Code and tables have no full stops to end a passage.
const MOST_CONTEXT = 16
const MOST_INSERTED = 60
// The share of its passage's letters that must survive. Text that moved has no neighbours to vouch for it.
const FLOOR = { inPlace: 0.4, moved: 0.8 }
const LEAST_MOVED_LETTERS = 90
const LEAST_OWN_LETTERS = 30
// Any two short passages may share a short word.
const CHANCE_LETTERS = 4

const tokensIn = ({ starts, ends }: Tokens, { start, end }: Span): Span => ({
  start: lastAtMost(ends, start, (at) => at) + 1,
  end: lastAtMost(starts, end - 1, (at) => at) + 1
})

/** The sentence, item or line of code around some tokens. */
const passageAround = (tokens: Tokens, inner: Span): Span => {
  let { start, end } = inner
  while (breakAt(tokens, start) < BREAK.sentence && inner.start - start < MOST_CONTEXT) start--
  while (breakAt(tokens, end) < BREAK.sentence && end - inner.end < MOST_CONTEXT) end++
  return { start, end }
}

const spansBlocks = (tokens: Tokens, first: number, last: number): boolean =>
  tokens.breaks.subarray(first + 1, last + 1).some((strength) => strength >= BREAK.paragraph)

/** Those tokens of a passage that stayed together, in the group that holds the most of the quote. */
const survivors = ({ before, after, toAfter }: Alignment, passage: Span, quote: Span): ReadonlyArray<number> => {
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
const keptNeighbour = ({ before, toBefore, byRuns }: Alignment, from: number, to: number, step: 1 | -1): boolean => {
  const isLandmark = (at: number): boolean => isWord(before, at) && byRuns[at] !== NONE
  let [old, next] = [from, to]
  while (byRuns[old] !== undefined && !isLandmark(old)) old += step
  while (toBefore[next] !== undefined && !isLandmark(toBefore[next] as number)) next += step
  return byRuns[old] === undefined ? toBefore[next] === undefined : toBefore[next] === old
}

const passageOfKept = ({ after, toAfter }: Alignment, kept: ReadonlyArray<number>): Span =>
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

const isUnbroken = ({ toAfter }: Alignment, span: Span): boolean =>
  indexesIn(span).every(
    (at) => toAfter[at] !== NONE && toAfter[at] === (toAfter[span.start] as number) + at - span.start
  )

/** A sentence that the text repeats, or one so short that anybody might write it, is known only by its neighbours. */
const isStrayTwin = (alignment: Alignment, { start, end }: Span): boolean => {
  const { before, toAfter } = alignment
  const widened = [
    ...(breakAt(before, start) < BREAK.item ? [{ start: start - 3, end }] : []),
    ...(breakAt(before, end) < BREAK.item ? [{ start, end: end + 2 }] : [])
  ]
  if (widened.length === 0 || widened.some((span) => isUnbroken(alignment, span))) return false
  const to = toAfter[start] as number
  const hasMoved =
    !keptNeighbour(alignment, start - 1, to - 1, -1) && !keptNeighbour(alignment, end, to + end - start, 1)
  if (hasMoved && lettersIn(before, indexesIn({ start, end })) < LEAST_OWN_LETTERS) return true
  const ids = before.ids.subarray(start, end)
  return before.ids.some(
    (id, at) => id === ids[0] && at !== start && ids.every((next, step) => before.ids[at + step] === next)
  )
}

const isSamePassage = (alignment: Alignment, passage: Span, kept: ReadonlyArray<number>): boolean => {
  const { before, after, unsure } = alignment
  const sure = kept.filter((at) => !unsure[at])
  if (sure.length === passage.end - passage.start && isUnbroken(alignment, passage))
    return !isStrayTwin(alignment, passage)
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

const fillsLines = (tokens: Tokens, { start, end }: Span): boolean =>
  [start, end].every((edge) => breakAt(tokens, edge) >= BREAK.line)

/** A quote of several sentences is not carried by the one that it barely touches, nor a line by its neighbours. */
const isScrap = (before: Tokens, quote: Span, passage: Span, kept: ReadonlyArray<number>): boolean =>
  (indexesIn(quote).some((at) => at > quote.start && breakAt(before, at) >= BREAK.sentence) ||
    (fillsLines(before, quote) && (passage.start < quote.start || passage.end > quote.end))) &&
  lettersIn(
    before,
    kept.filter((at) => quote.start <= at && at < quote.end)
  ) <
    FLOOR.inPlace * lettersIn(before, indexesIn(quote))

/** The tokens that took the quote's place: from one surviving token to another, and never out of their passage. */
const successor = (alignment: Alignment, quote: Span, kept: ReadonlyArray<number>): Span => {
  const { toAfter, toBefore } = alignment
  const partner = (from: number | undefined): number | undefined => (from === undefined ? undefined : toAfter[from])
  const whole = passageOfKept(alignment, kept)
  const left = partner(kept.findLast((at) => at < quote.start))
  const right = partner(kept.find((at) => at >= quote.end))
  let start = kept.includes(quote.start)
    ? (partner(quote.start) as number)
    : left === undefined
      ? whole.start
      : left + 1
  let end = kept.includes(quote.end - 1) ? (partner(quote.end - 1) as number) + 1 : (right ?? whole.end)
  const belongsElsewhere = (to: number): boolean => toBefore[to] !== NONE && !kept.includes(toBefore[to] as number)
  while (start < end && belongsElsewhere(start)) start++
  while (start < end && belongsElsewhere(end - 1)) end--
  return { start, end }
}

/** Words that were added against a reworded quote are part of its new wording. */
const withAddedWords = ({ after, toBefore }: Alignment, found: Span): Span => {
  const reach = (edge: number, step: 1 | -1): number => {
    let at = edge
    while (breakAt(after, at) < BREAK.sentence && toBefore[step > 0 ? at : at - 1] === NONE) at += step
    return Math.abs(at - edge) <= MOST_CONTEXT ? at : edge
  }
  return { start: reach(found.start, -1), end: reach(found.end, 1) }
}

/** A range of white space, such as an empty line of code, goes with the tokens on both sides of it. */
const followSpace = ({ before, after, toAfter }: Alignment, span: Span, next: number): Followed | undefined => {
  const to = toAfter[next] ?? after.count
  if (to === NONE || (toAfter[next - 1] ?? -1) !== to - 1) return undefined
  const shift = (after.ends[to - 1] ?? 0) - (before.ends[next - 1] ?? 0)
  const [start, end] = [span.start + shift, span.end + shift]
  return after.text.slice(start, end) === before.text.slice(span.start, span.end) &&
    end <= (after.starts[to] ?? after.text.length)
    ? { state: "exact", start, end }
    : undefined
}

/** Nothing when the text is gone, or when that is unsure: an agent acts on the answer. */
export const follow = (alignment: Alignment, span: Span): Followed | undefined => {
  const { before, after, toAfter, unsure } = alignment
  const quote = tokensIn(before, span)
  if (quote.start >= quote.end) return followSpace(alignment, span, quote.start)
  const passage = passageAround(before, quote)
  const kept = survivors(alignment, passage, quote)
  if (indexesIn(quote).every((at) => unsure[at]) || !isSamePassage(alignment, passage, kept)) return undefined
  if (isScrap(before, quote, passage, kept)) return undefined
  const found = { ...successor(alignment, quote, kept) }
  if (found.start >= found.end) return undefined
  // A line's closing bracket may have been paired with that of a deleted line below.
  if (fillsLines(before, quote))
    while (breakAt(after, found.end) === BREAK.none && !isWord(after, found.end)) found.end++
  const isExact = found.end - found.start === quote.end - quote.start && isUnbroken(alignment, quote)
  if (!isExact && !fillsLines(before, quote)) Object.assign(found, withAddedWords(alignment, found))

  // A range may start inside a word, or in the indentation before one.
  const edge = (offsets: "starts" | "ends", from: number, to: number, offset: number): number => {
    const [was, now] = [before[offsets][from] as number, after[offsets][to] as number]
    const between = (text: string, at: number): string =>
      text.slice(at + Math.min(0, offset - was), at + Math.max(0, offset - was))
    return toAfter[from] === to && between(before.text, was) === between(after.text, now) ? now + offset - was : now
  }
  return {
    state: isExact ? "exact" : "edited",
    start: edge("starts", quote.start, found.start, span.start),
    end: edge("ends", quote.end - 1, found.end - 1, span.end)
  }
}
