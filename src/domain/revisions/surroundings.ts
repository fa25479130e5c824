import type { Span } from "../text/lines.ts"

/** A range of one text. */
export interface Range extends Span {
  readonly text: string
}

const widened = ({ text, start, end }: Range): Range => ({
  text,
  start: start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1,
  end: text.includes("\n", end) ? text.indexOf("\n", end) : text.length
})

const linesOf = (range: Range): string => {
  const { text, start, end } = widened(range)
  return text.slice(start, end)
}

export const haveSameLines = (was: Range, now: Range): boolean => linesOf(was) === linesOf(now)

/** The nearest lines with anything in them, above and below. */
const neighboursOf = (range: Range): ReadonlyArray<string> => {
  const { text, start, end } = widened(range)
  const edges = [text.slice(0, start).trimEnd().length, text.length - text.slice(end).trimStart().length]
  return edges.map((at, side) => (at === (side ? text.length : 0) ? "" : linesOf({ text, start: at, end: at })))
}

const areAlike = (line: string, other: string): boolean => {
  const [words, others] = [new Set(line.split(/\s+/)), new Set(other.split(/\s+/))]
  return 2 * [...words].filter((word) => others.has(word)).length >= Math.max(words.size, others.size)
}

/** In wrapped prose, what is added right after a quote may start on the next line. */
const nextWordOf = ({ text, end }: Range): string | undefined => /^[ \t]*\n?[ \t]*(\S+)/.exec(text.slice(end))?.[1]

/** Whether its lines are as they were, with nothing put next to them. A small edit of a neighbour does not count. */
export const isUndisturbed = (was: Range, now: Range): boolean => {
  const neighbours = neighboursOf(now)
  return (
    haveSameLines(was, now) &&
    nextWordOf(was) === nextWordOf(now) &&
    neighboursOf(was).every((line, side) => areAlike(line, neighbours[side] as string))
  )
}
