import type { Side } from "../../../domain/diff/model.ts"
import type { MovedLines } from "../../../domain/diff/movedLines.ts"
import type { LineRange, Row } from "../../../domain/diff/rows.ts"
import type { Line, Pair } from "../../../domain/diff/rowsOfPatch.ts"
import { changedWords, piecesOf, type WordChange } from "../../../domain/diff/words.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { coloursOf } from "./colours.ts"
import type { DiffFile } from "./DiffFile.ts"
import type { Pick } from "./picking.ts"
import type { Position } from "./position.ts"
import { type Match, spansIn } from "./search.ts"

/** What is marked in a file just now. */
export interface Marked {
  readonly pick: Pick | undefined
  readonly cursor: Position["spot"]
  readonly pattern: RegExp | undefined
  readonly match: Match | undefined
  readonly moved: MovedLines | undefined
  /** Whether only some of its lines end in CRLF. */
  readonly mixesEndings: boolean
}

const wordMarks = new WeakMap<object, ReturnType<typeof changedWords>>()

const wordsBetween = (key: object, before: string, after: string): ReturnType<typeof changedWords> => {
  const marks = wordMarks.get(key) ?? changedWords(before, after)
  wordMarks.set(key, marks)
  return marks
}

/** A line that has moved is held against what it was, and never against the line that happens to stand beside it. */
const wordsOf = (pair: Pair, side: Side, moved: MovedLines | undefined): ReadonlyArray<Span> => {
  const movedOn = (one: Side) => moved?.[one].get(pair[one]?.number ?? 0)
  const { move, line: { texts } = {} } = movedOn(side) ?? {}
  if (texts) {
    // The label has said that the block is indented differently, so that is marked only where it is the whole edit.
    const isTold = move?.isReindented && texts.old.trim() !== texts.new.trim()
    const from = isTold ? texts[side].search(/\S/) : 0
    return wordsBetween(texts, texts.old, texts.new)[side].map((span) => ({
      ...span,
      start: Math.max(span.start, from)
    }))
  }
  if (!pair.isChange || !pair.old || !pair.new || movedOn("old") || movedOn("new")) return []
  return wordsBetween(pair, pair.old.text, pair.new.text)[side]
}

const hasOnlyMoved = ({ number, text }: Line, side: Side, moved: MovedLines | undefined): boolean => {
  const found = moved?.[side].get(number)
  return found !== undefined && (found.line ? !found.line.texts : text.trim() === "")
}

const named = (className: string, spans: ReadonlyArray<Span>): ReadonlyArray<WordChange> =>
  spans.map(({ start, end }) => ({ start, end, className }))

/** How far a wrapped line goes on to the right: past its indentation, and on a tab stop so that tabs stay put. */
const hangOf = (text: string): number =>
  Math.min(3, 1 + Math.floor((/^[ \t]*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length / 4))

const toneOf = ({ isChange }: Row, side: Side): string => (isChange ? (side === "old" ? "removed" : "added") : "same")

interface Props {
  readonly file: DiffFile
  readonly row: Row
  readonly side: Side
  readonly marked: Marked
}

/** One line with its numbers and sign. Those are drawn by CSS, so that a selection holds only code. */
export const Cell = ({ file, row, side, marked }: Props) => {
  const line: Line | undefined = row[side]
  if (!line) return <div class="cell absent" data-side={side} />
  const sides: ReadonlyArray<Side> =
    file.isSplit.value || !file.hasBothSides || file.change.whole === "unchanged" ? [side] : ["old", "new"]
  const numberOn = (one: Side): number | undefined => (sides.includes(one) ? row[one]?.number : undefined)
  const covers = ({ side: one, first, last }: LineRange): boolean =>
    first <= (numberOn(one) ?? 0) && (numberOn(one) ?? 0) <= last
  const texts = file.sides.value
  const pins = file.pins.value.filter((pin) => pin.isMarked && covers(pin))
  const { pick, cursor, pattern, match, moved } = marked

  const commented = pins.flatMap(({ side: one, span }) => {
    const from = texts?.[one].starts[(numberOn(one) ?? 0) - 1]
    const isPartial = from !== undefined && (span.start > from || span.end < from + line.text.length)
    return isPartial ? { start: span.start - from, end: span.end - from } : []
  })
  const pieces = piecesOf(line.text, [
    ...(texts ? coloursOf(file.change.path, texts[side], line.number) : []),
    ...named("word", wordsOf(row.pair ?? row, side, moved)),
    ...named("commented", commented),
    ...named("match", pattern ? spansIn(line.text, pattern) : []),
    ...named("current", match && numberOn(match.spot.side) === match.spot.line ? [match] : [])
  ])

  return (
    <div
      class={`cell ${toneOf(row, side)}`}
      data-side={side}
      data-moved={(row.isChange && hasOnlyMoved(line, side, moved)) || undefined}
      data-picked={(pick && !pick.columns && covers(pick)) || undefined}
      data-commented={pins.length > 0 || undefined}
      data-cursor={(cursor && numberOn(cursor.side) === cursor.line) || undefined}
    >
      {sides.map((one) => (
        <span key={one} class="line-number" title="Select lines" data-number={row[one]?.number} />
      ))}
      <span class="sign" title="Comment" />
      <span
        class="code"
        data-hang={hangOf(line.text)}
        data-old={numberOn("old")}
        data-new={numberOn("new")}
        data-ending={
          line.ending === "none" || (line.ending === "crlf" && marked.mixesEndings) ? line.ending : undefined
        }
      >
        {pieces.map(({ text, className }) => (className === "" ? text : <span class={className}>{text}</span>))}
      </span>
    </div>
  )
}
