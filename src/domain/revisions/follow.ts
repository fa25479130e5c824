import { occurrences, type Span } from "../text/lines.ts"
import { type Alignment, NONE } from "./align.ts"
import { isCloser, type Line, lineAround, openerOf, otherEnd } from "./closers.ts"
import {
  fillsLines,
  isOnGrownLine,
  isSamePassage,
  isScrap,
  isUnbroken,
  keptNeighbour,
  MOST_CONTEXT,
  passageAround,
  passageOfKept,
  survivors
} from "./passages.ts"
import { BREAK, breakAt, indexesIn, isWord, lettersIn, tokensIn } from "./tokens.ts"

/** Where a range of the earlier text stands in the later one. `exact` allows for changed white space. */
export interface Followed extends Span {
  readonly state: "exact" | "edited"
}

const LEAST_BODY_KEPT = 0.4
// A shorter line may be a stock one that was deleted here and written there.
const LEAST_LINE_LETTERS = { inPlace: 12, moved: 40 }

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

const followWords = (alignment: Alignment, span: Span): Followed | undefined => {
  const { before, after, toAfter, unsure } = alignment
  const quote = tokensIn(before, span)
  const passage = passageAround(before, quote)
  const kept = survivors(alignment, passage, quote)
  if (indexesIn(quote).every((at) => unsure[at])) return undefined
  const isKnown = isSamePassage(alignment, passage, kept) && !isScrap(before, quote, passage, kept)
  if (!isKnown && !isOnGrownLine(alignment, span)) return undefined
  const found = { ...successor(alignment, quote, isKnown ? kept : indexesIn(quote)) }
  if (found.start >= found.end) return undefined
  const isExact = found.end - found.start === quote.end - quote.start && isUnbroken(alignment, quote)
  // A line's closing bracket may have been paired with that of a deleted line below.
  if (!isExact && fillsLines(before, quote))
    while (breakAt(after, found.end) === BREAK.none && !isWord(after, found.end)) found.end++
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

/** Where a text has these very lines, if it has them once. */
const onlyPlaceOf = (text: string, lines: string): number | undefined => {
  const [place, rival] = occurrences(text, lines).filter(
    (at) => lineAround(text, at).start === at && lineAround(text, at + lines.length).end === at + lines.length
  )
  return rival === undefined ? place : undefined
}

/**
 * Code has no full stops, so a line's passage takes in the lines around it, and edits there can hide that the line
 * itself is as it was. It counts if no other reads the same, and it is long enough or is where its words led.
 */
const followLines = (alignment: Alignment, span: Span, led: Span | undefined): Followed | undefined => {
  const { before, after } = alignment
  const [{ start }, { end }] = [lineAround(before.text, span.start), lineAround(before.text, span.end - 1)]
  const lines = before.text.slice(start, end)
  const place = onlyPlaceOf(after.text, lines)
  if (place === undefined || onlyPlaceOf(before.text, lines) !== start) return undefined
  const [was, now] = [tokensIn(before, { start, end }), tokensIn(after, { start: place, end: place + lines.length })]
  const letters = lettersIn(before, indexesIn(was))
  const hasNeighbour =
    keptNeighbour(alignment, was.start - 1, now.start - 1, -1) || keptNeighbour(alignment, was.end, now.end, 1)
  const isMeant = led
    ? led.start < place + lines.length && place < led.end
    : letters >= (hasNeighbour ? LEAST_LINE_LETTERS.inPlace : LEAST_LINE_LETTERS.moved)
  const from = span.start < start ? place - lineAround(after.text, place).indent : place + span.start - start
  return isMeant ? { state: "exact", start: from, end: place + Math.min(span.end, end) - start } : undefined
}

/** The line that closes the same block in the later text. */
const heirOfCloser = (alignment: Alignment, closer: Line, opener: Line): Line | undefined => {
  const { before, after, toBefore, byRuns } = alignment
  const inside = tokensIn(before, { start: opener.end, end: closer.start })
  // First lines are much alike, so one that has changed needs the block's body to vouch for it.
  const holdsBody = (first: Span, last: Span): boolean => {
    const { start, end } = tokensIn(after, { start: first.end, end: last.start })
    const stayed = indexesIn(inside).filter((at) => start <= (byRuns[at] as number) && (byRuns[at] as number) < end)
    return lettersIn(before, stayed) >= LEAST_BODY_KEPT * lettersIn(before, indexesIn(inside))
  }
  const opened = follow(alignment, opener)
  if (opened) {
    const heir = otherEnd(after.text, lineAround(after.text, opened.end - 1), 1)
    return heir && (opened.state === "exact" || holdsBody(opened, heir)) ? heir : undefined
  }
  // The opener is gone, unless it was rewritten: then a new one stands right above the same body.
  const found = followWords(alignment, closer)
  const heir = found && lineAround(after.text, found.start)
  const rewritten = heir?.indent === closer.indent && otherEnd(after.text, heir, -1)
  return rewritten && toBefore[tokensIn(after, rewritten).end] === inside.start && holdsBody(rewritten, heir)
    ? heir
    : undefined
}

/** Nothing when the text is gone, or when that is unsure: an agent acts on the answer. */
export const follow = (alignment: Alignment, span: Span): Followed | undefined => {
  const { before } = alignment
  const quote = tokensIn(before, span)
  if (quote.start >= quote.end) return followSpace(alignment, span, quote.start)
  const line = lineAround(before.text, before.starts[quote.start] as number)
  const opener = span.end <= line.end + 1 && openerOf(before.text, line)
  if (!opener) {
    const found = followWords(alignment, span)
    return found?.state === "exact" ? found : (followLines(alignment, span, found) ?? found)
  }
  const heir = heirOfCloser(alignment, line, opener)
  if (!heir) return undefined
  if (!heir.code.startsWith(line.code))
    return isCloser(heir) && heir.code[0] === line.code[0]
      ? { state: "edited", start: heir.start, end: heir.end }
      : undefined
  const shift = heir.start - line.start
  const start = span.start < line.start ? heir.start - heir.indent : span.start + shift
  return { state: "exact", start, end: Math.min(span.end, line.end) + shift }
}
