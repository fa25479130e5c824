import { lastAtMost, occurrences, type Span } from "../text/lines.ts"
import { type Alignment, NONE } from "./align.ts"
import { BREAK, breakAt, indexesIn, lettersIn, type Tokens } from "./tokens.ts"

const MOST_QUOTED = 400

export interface Vacancy extends Span {
  /** What took the text's place, which may be nothing. Absent where that cannot be told. */
  readonly quote: string | undefined
}

const paragraphBreaksIn = ({ breaks }: Tokens, { start, end }: Span): number =>
  breaks.subarray(start + 1, end).filter((strength) => strength >= BREAK.paragraph).length

/** Text that was given up as doubtful may well have moved, and must not be called removed. */
const mayLiveOn = ({ before, after, byRuns }: Alignment, span: Span, quote: Span): boolean => {
  const own = indexesIn(quote)
  const elsewhere = own.filter((at) => byRuns[at] !== NONE)
  const words = before.text.slice(span.start, span.end).trim()
  return (
    2 * lettersIn(before, elsewhere) > lettersIn(before, own) ||
    (words !== "" && occurrences(after.text, words).length >= occurrences(before.text, words).length)
  )
}

/** New text that holds a whole line from beside the range, such as `two()` in `two() // more`, is that line's heir. */
const continuesNeighbour = ({ before }: Alignment, span: Span, gone: Span, now: string): boolean => {
  const { text, starts, ends } = before
  const above = text.slice(starts[gone.start], span.start).split("\n").slice(0, -1)
  const below = text
    .slice(span.end - 1, ends[gone.end - 1])
    .split("\n")
    .slice(1)
  return [...above, ...below].some((line) => /\p{L}{3}/u.test(line) && now.includes(line.trim()))
}

/**
 * What lies between the surviving neighbours of a range that is gone. It only tells the page where to show a thread:
 * it is no anchor, and no agent is given it.
 */
export const vacancy = (alignment: Alignment, span: Span): Vacancy => {
  const { before, after, byRuns, toBefore } = alignment
  let left = lastAtMost(before.ends, span.start, (at) => at)
  let right = lastAtMost(before.starts, span.end - 1, (at) => at) + 1
  const quote = { start: left + 1, end: right }
  while (byRuns[left] === NONE) left--
  while (byRuns[right] === NONE) right++
  const gone = { start: left + 1, end: right }
  const vacant = { start: (byRuns[left] ?? -1) + 1, end: byRuns[right] ?? after.count }
  const isNew = (to: number): boolean => {
    const from = toBefore[to]
    return from !== undefined && (from === NONE || (gone.start <= from && from < gone.end) || byRuns[from] !== to)
  }
  const edge = after.ends[vacant.start - 1] ?? 0
  // If the neighbours have parted, what stands between them is other text that was there all along.
  if (vacant.start >= vacant.end || !indexesIn(vacant).every(isNew)) {
    const isRemoved = !isNew(vacant.start) && !isNew(vacant.end - 1) && !mayLiveOn(alignment, span, quote)
    return { start: edge, end: edge, quote: isRemoved ? "" : undefined }
  }
  const [start, end] = [after.starts[vacant.start] as number, after.ends[vacant.end - 1] as number]
  // Where more than its own paragraphs went or came, nothing says which part of the new text stands for it.
  const own = paragraphBreaksIn(before, quote)
  const isLikeForLike =
    paragraphBreaksIn(before, gone) <= own &&
    paragraphBreaksIn(after, vacant) <= own &&
    (breakAt(before, gone.start) === BREAK.section) === (breakAt(after, vacant.start) === BREAK.section)
  const now = after.text.slice(start, Math.min(end, start + MOST_QUOTED))
  return { start, end, quote: isLikeForLike && !continuesNeighbour(alignment, span, gone, now) ? now : undefined }
}
