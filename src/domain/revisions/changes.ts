import type { Span } from "../text/lines.ts"
import { abridged, farFromEdits, withFarLines } from "./abridged.ts"
import type { Carriage } from "./carried.ts"
import { type Difference, differenceOf } from "./difference.ts"
import { blockBefore, type Layout, markdownLayout, trimmed, writtenLayout } from "./layout.ts"
import { type Mark, offsetOf } from "./mark.ts"
import { additions, departure, removals, unshownChange } from "./marking.ts"
import type { Stretch } from "./order.ts"

/** A mark, with the index of the change that it is part of. Where a passage merely left, there is none. */
export type ChangeMark = Mark & { readonly change: number | undefined }

/** What changed between two texts, as places in the later one. */
export interface Changes {
  /** What a reader counts and steps through. Edits in one paragraph, or on neighbouring lines, are one change. */
  readonly changes: ReadonlyArray<Span>
  /** In the order of the text. */
  readonly rendered: ReadonlyArray<ChangeMark>
  /** The same for the source view. */
  readonly written: ReadonlyArray<ChangeMark>
  readonly carriage: Carriage
}

// In characters: a minified file is one line, and not one change.
const FARTHEST_IN_A_CHANGE = 600

type Move = Difference["moves"][number]

/** An edit without the passages that moved out of it or into it. */
interface Parted extends Stretch {
  readonly gone: ReadonlyArray<Span>
  readonly come: ReadonlyArray<Span>
  readonly left: ReadonlyArray<Move>
  readonly arrived: ReadonlyArray<Move>
}

const without = ({ start, end }: Span, holes: ReadonlyArray<Span>): ReadonlyArray<Span> =>
  [start, ...holes.map((hole) => hole.end)].map((from, index) => ({ start: from, end: holes[index]?.start ?? end }))

const parted = ({ edits, moves }: Difference): ReadonlyArray<Parted> => {
  const taker = (side: keyof Stretch): ((edit: Stretch) => ReadonlyArray<Move>) => {
    const waiting = moves.toSorted((a, b) => b[side].start - a[side].start)
    return (edit) => waiting.splice(waiting.findLastIndex((move) => move[side].start >= edit[side].end) + 1).reverse()
  }
  const [leaving, arriving] = [taker("before"), taker("after")]
  return edits.map((edit) => {
    const [left, arrived] = [leaving(edit), arriving(edit)]
    const rest = (side: keyof Stretch, holes: ReadonlyArray<Move>): ReadonlyArray<Span> =>
      without(
        edit[side],
        holes.map((move) => move[side])
      )
    return { ...edit, left, arrived, gone: rest("before", left), come: rest("after", arrived) }
  })
}

const marksOfEdit = (was: Layout, now: Layout, edit: Stretch): ReadonlyArray<Mark> => {
  const marks = [...removals(was, now, edit), ...additions(now, edit.after, "inserted")]
  return [...marks, ...unshownChange(was, now, edit, marks.length === 0)]
}

const marksOfMove = (was: Layout, now: Layout, { after, edits }: Move): ReadonlyArray<Mark> => {
  const marks = [...additions(now, after, "arrived"), ...edits.flatMap((edit) => marksOfEdit(was, now, edit))]
  const nothing = { start: 0, end: 0 }
  return marks.length > 0 ? marks : unshownChange(was, now, { before: nothing, after }, true)
}

const hasWords = ({ essence }: Layout, { start, end }: Span): boolean => /\S/.test(essence.slice(start, end))

const marksOf = (was: Layout, now: Layout, edit: Parted): ReadonlyArray<Mark> => {
  const { before, after, gone, come, left, arrived } = edit
  if (left.length + arrived.length === 0) return marksOfEdit(was, now, edit)
  const [place, nothing] = [
    { start: after.start, end: after.start },
    { start: before.start, end: before.start }
  ]
  return [
    ...gone.flatMap((span, index) => [
      ...(hasWords(was, span) ? marksOfEdit(was, now, { before: span, after: place }) : []),
      ...left.slice(index, index + 1).map((move) => departure(was, now, move, place))
    ]),
    ...come.flatMap((span) => (hasWords(now, span) ? marksOfEdit(was, now, { before: nothing, after: span }) : [])),
    ...arrived.flatMap((move) => marksOfMove(was, now, move))
  ]
}

const isOneChange = (now: Layout, last: Span, next: Span): boolean => {
  const [from, to] = [blockBefore(now, Math.max(last.start, last.end - 1)), blockBefore(now, next.start)]
  const reach = now.blocks[from]?.kind === "line" && now.blocks[to]?.kind === "line" ? 1 : 0
  return to - from <= reach && next.start - last.end <= FARTHEST_IN_A_CHANGE
}

const isRepeat = (mark: ChangeMark, index: number, all: ReadonlyArray<ChangeMark>): boolean =>
  mark.kind === "unshown" && JSON.stringify(mark) === JSON.stringify(all[index - 1])

const isRewrap = (mark: Mark): boolean =>
  mark.kind === "unshown" && /^(·\|↵[·⇥]*|↵[·⇥]*\|·)$/.test(`${mark.was}|${mark.now}`)

/** New words push the ends of their lines about, which needs no telling. */
const withoutRewraps = (marks: ReadonlyArray<ChangeMark>): ReadonlyArray<ChangeMark> => {
  const told = new Set(marks.filter((mark) => !isRewrap(mark)).map(({ change }) => change))
  return marks.filter((mark) => !isRewrap(mark) || !told.has(mark.change))
}

/** Reads all of both texts. */
export const changesInFull = (before: string, after: string, isMarkdown: boolean): Changes => {
  const layoutOf = isMarkdown ? markdownLayout : writtenLayout
  const [was, now] = [layoutOf(before), layoutOf(after)]
  const difference = differenceOf(was, now)
  const edits = parted(difference)
  was.render?.(edits.map((edit) => edit.before))
  now.render?.(edits.map((edit) => edit.after))
  const changes: Array<Span> = []
  const indexes = edits.map(({ after, gone, left, come }) => {
    const isOnlyDeparture = left.length > 0 && !gone.some((span) => hasWords(was, span)) && come.length === 1
    if (isOnlyDeparture && !hasWords(now, after)) return undefined
    const [span, last] = [trimmed(now.text, after), changes.at(-1)]
    if (last && isOneChange(now, last, span)) changes[changes.length - 1] = { start: last.start, end: span.end }
    else changes.push(span)
    return changes.length - 1
  })
  const marked = (was: Layout, now: Layout): ReadonlyArray<ChangeMark> =>
    edits
      .flatMap((edit, index) => marksOf(was, now, edit).map((mark) => ({ ...mark, change: indexes[index] })))
      .sort((a, b) => offsetOf(a) - offsetOf(b))
      .filter((mark, index, all) => !isRepeat(mark, index, all))
  const rendered = withoutRewraps(marked(was, now))
  const written = isMarkdown ? withoutRewraps(marked(writtenLayout(before), writtenLayout(after))) : rendered
  return { changes, rendered, written, carriage: difference.carriage }
}

export const changesBetween = (before: string, after: string, isMarkdown: boolean): Changes => {
  const far = isMarkdown ? farFromEdits(before, after) : []
  const found = changesInFull(abridged(before, far, "before"), abridged(after, far, "after"), isMarkdown)
  return { ...found, carriage: withFarLines(found.carriage, before, far) }
}
