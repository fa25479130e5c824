import { signal } from "@preact/signals"
import { isMessagePath } from "../../../domain/diff/messages.ts"
import type { Side, SideText } from "../../../domain/diff/model.ts"
import { type LineRange, linesBetween, rowAt, spotOf } from "../../../domain/diff/rows.ts"
import type { TextAnchor } from "../../../domain/review/comment.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { elementOf } from "../../rendering/textNodes.ts"
import { seenRevision } from "../../state/documents.ts"
import { compose } from "../../state/editing.ts"
import { moveTo, moving } from "../../state/moving.ts"
import { type Selected, selected, withSelection } from "../../state/stage.ts"
import { complain } from "../../state/toasts.ts"
import { isField, pressOf } from "../../ui/keyboard.ts"
import { runOf } from "./anchors.ts"
import type { DiffFile } from "./DiffFile.ts"
import { cursor, elementAt, fileOf, goTo, makeCurrent } from "./position.ts"
import { comparison } from "./shownComparison.ts"

/** Lines that the person has chosen, or text within them. */
export interface Pick extends LineRange {
  readonly file: DiffFile
  /** For selected text: where it starts in the first line and ends in the last. */
  readonly columns?: readonly [start: number, end: number]
  /** The row that stays when the pick is extended, and the one that moves. */
  readonly rows: readonly [from: number, to: number]
}

export const pick = signal<Pick | undefined>(undefined)

/** While the pointer is down, the pick is shown but not yet offered. */
export const isDragging = signal(false)

/** Asks the browser, since the pick learns of a new selection only some time after it was made. */
export const isSelectingText = (): boolean =>
  isDragging.peek() ||
  (getSelection()?.isCollapsed === false && fileOf(elementOf(getSelection()?.anchorNode ?? null)) !== undefined)

export const clearPick = (): void => {
  if (pick.peek()?.columns) getSelection()?.removeAllRanges()
  pick.value = undefined
}

/** `side` is the column that it was made in. One column holds both sides, so there the rows decide. */
export const pickOf = (file: DiffFile, from: number, to: number, side: Side): Pick | undefined => {
  const lines = linesBetween(file.rows.peek(), from, to, file.isSplit.peek() ? side : undefined)
  return lines && { ...lines, file, rows: [from, to] }
}

export const pickRows = (file: DiffFile, from: number, to: number, side: Side): void => {
  const next = pickOf(file, from, to, side)
  if (!next) return
  clearPick()
  pick.value = next
  cursor.value = { file, spot: spotOf(file.rows.peek()[to], side) }
  makeCurrent(file)
}

/** Between two revisions, lines on the left that did not change are lines of the later text. */
const onLaterText = (picked: Pick): Pick => {
  const { file, side, first, last } = picked
  if (side === "new" || !file.sides.value?.new.anchorsOn) return picked
  const rows = file.rows.peek()
  const within = rows.slice(rowAt(rows, { side, line: first }), rowAt(rows, { side, line: last }) + 1)
  const [top, bottom] = [within[0]?.new, within.at(-1)?.new]
  const isSame = within.every((row) => !row.isChange && row.old?.text === row.new?.text)
  return isSame && top && bottom ? { ...picked, side: "new", first: top.number, last: bottom.number } : picked
}

const anchorOf = ({ file, side, first, last, columns }: Pick): TextAnchor | undefined => {
  const loaded = file.sides.value?.[side]
  if (!loaded) return undefined
  const { text, starts, lines } = loaded
  const start = (starts[first - 1] ?? 0) + (columns?.[0] ?? 0)
  // An empty line has nothing to point at but its end.
  const end = Math.min(text.length, (starts[last - 1] ?? 0) + ((columns?.[1] ?? lines[last - 1]?.length) || 1))
  return anchorIn(file, side, loaded, { start, end })
}

export const anchorIn = (file: DiffFile, side: Side, loaded: SideText, { start, end }: Span): TextAnchor => {
  const { text, hash, anchorsOn = side } = loaded
  const to = comparison.peek().pair?.to
  const isEarlier = to !== undefined && anchorsOn === "new" && (side === "old" || to < seenRevision.peek())
  const range = { hash, start, end, quote: text.slice(start, end) }
  const { path } = file.change
  if (isMessagePath(path)) return { type: "text", path, ...range }
  return { type: "text", path, side: anchorsOn, ...range, earlierThan: isEarlier ? to : undefined, madeOn: runOf(path) }
}

const BAR_WIDTH = 400

const boxOf = ({ file, side, first, last, columns }: Pick): Selected["box"] => {
  const selection = getSelection()
  if (columns && selection?.rangeCount) return selection.getRangeAt(0).getBoundingClientRect()
  const [top, bottom] = [first, last].map((line) => elementAt({ file, spot: { side, line } })?.getBoundingClientRect())
  return {
    left: (top ?? bottom)?.left ?? 0,
    top: top?.top ?? 0,
    bottom: (bottom ?? top)?.bottom ?? 0,
    width: BAR_WIDTH
  }
}

/** Hands the pick to the selection bar and its keys. */
export const offerPick = (): void => {
  const current = isDragging.value ? undefined : pick.value
  const anchor = current && anchorOf(onLaterText(current))
  selected.value = anchor && { anchor, box: boxOf(current), clear: clearPick }
}

/** What has been typed on a pick whose file is still being fetched. */
let typedAhead = ""

export const commentOnPick = async (kind: "comment" | "replace" = "comment"): Promise<void> => {
  const file = pick.peek()?.file
  if (!file) return
  await file.loadSides().catch(complain)
  const typed = typedAhead
  typedAhead = ""
  if (selected.peek()) withSelection(moving.peek() ? moveTo : (anchor) => compose(kind, anchor, typed))
  // With no lines to point at, the words are kept on their file.
  else if (typed !== "")
    compose("comment", { type: "file", path: file.change.path, madeOn: runOf(file.change.path) }, typed)
}

/** A box cannot open before its file's text is here. Until then, letters wait for it and are not shortcuts. */
export const typeAhead = (event: KeyboardEvent): void => {
  const current = pick.peek()
  if (!current || current.file.sides.peek() || moving.peek() || isField(event.target)) return
  const { chord, typed } = pressOf(event)
  if (typedAhead === "" && chord === "Escape") clearPick()
  if (typedAhead !== "" && chord === "Backspace") typedAhead = [...typedAhead].slice(0, -1).join("")
  else if (typedAhead !== "" && (chord === " " || chord === "Shift+ ")) typedAhead += " "
  else if (typedAhead !== "" && chord === "Enter") typedAhead += "\n"
  else if (typed !== undefined) typedAhead += typed
  else return
  event.preventDefault()
  void commentOnPick()
}

/** Moves the pick by a line, or extends it. */
export const movePick = (by: 1 | -1, extend: boolean): void => {
  const current = pick.peek()
  if (!current) return
  const { file, side, rows: ends } = current
  const rows = file.rows.peek()
  const fits = (at: number): boolean => (file.isSplit.peek() ? rows[at]?.[side] : spotOf(rows[at])) !== undefined
  let to = ends[1] + by
  while (rows[to] && !fits(to) && !(extend && rows[to]?.gap)) to += by
  if (!fits(to)) return
  pickRows(file, extend ? ends[0] : to, to, side)
  goTo({ file, spot: spotOf(rows[to], side) }, { margin: 80 })
}

/** In two columns: takes the pick across, to the nearest line there. */
export const movePickTo = (side: Side): void => {
  const current = pick.peek()
  if (!current?.file.isSplit.peek()) return
  const rows = current.file.rows.peek()
  const row = rows.findLastIndex((one, at) => at <= current.rows[1] && one[side] !== undefined)
  const to = row < 0 ? rowAt(rows, { side, line: 1 }) : row
  pickRows(current.file, to, to, side)
}
