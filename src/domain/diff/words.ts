import { diffArrays } from "diff"
import type { Span } from "../text/lines.ts"
import { wordsAndGaps } from "../text/text.ts"
import type { Side } from "./model.ts"

const LONGEST_LINE = 2000
const MOST_EDITS = 120

const wordsOf = (text: string): Array<string> => text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? [text.trim()]

/** Whether one line looks like an edit of the other: they share at least half of their words' letters. */
export const areAlike = (before: string, after: string): boolean => {
  if (before.length + after.length > 2 * LONGEST_LINE) return before === after
  const [old, added] = [wordsOf(before), wordsOf(after)]
  const total = old.join("").length + added.join("").length
  let shared = 0
  for (const word of old) {
    const at = added.indexOf(word)
    if (at >= 0) shared += 2 * (added.splice(at, 1)[0]?.length ?? 0)
  }
  return shared >= total / 2
}

/** What differs between two versions of a line. Nothing if they are so unlike that marks would only be noise. */
export const changedWords = (before: string, after: string): Record<Side, ReadonlyArray<Span>> => {
  const marks: Record<Side, Array<Span>> = { old: [], new: [] }
  const parts =
    areAlike(before, after) && diffArrays(wordsAndGaps(before), wordsAndGaps(after), { maxEditLength: MOST_EDITS })
  const at = { old: 0, new: 0 }
  for (const { added, removed, value } of parts || []) {
    const { length } = value.join("")
    if (added || removed) {
      const side = added ? "new" : "old"
      const last = marks[side].at(-1)
      // A space between two changed words reads better as part of one mark.
      const joins = last && (added ? after : before).slice(last.end, at[side]).trim() === ""
      marks[side].push({ start: joins ? (marks[side].pop() as Span).start : at[side], end: at[side] + length })
    }
    if (!added) at.old += length
    if (!removed) at.new += length
  }
  return marks
}

export interface WordChange extends Span {
  readonly className: string
}

/** Cuts a line wherever a mark starts or ends. Each piece has the classes of all the marks over it. */
export const piecesOf = (
  text: string,
  marks: ReadonlyArray<WordChange>
): Array<{ text: string; className: string }> => {
  const within = (offset: number): number => Math.max(0, Math.min(offset, text.length))
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [within(start), within(end)])])]
  cuts.sort((a, b) => a - b)
  const pieces = cuts.slice(1).map((end, at) => ({ text: text.slice(cuts[at], end), className: "" }))
  const indexes = new Map(cuts.map((cut, at) => [cut, at]))
  for (const { start, end, className } of marks) {
    for (const piece of pieces.slice(indexes.get(within(start)), indexes.get(within(end))))
      piece.className = `${piece.className} ${className}`.trim()
  }
  return pieces
}
