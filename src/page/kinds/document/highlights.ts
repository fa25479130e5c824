import { type ReadonlySignal, useComputed } from "@preact/signals"
import type { Look } from "../../../domain/protocol/frameProtocol.ts"
import { LOOKS } from "../../../domain/protocol/frameProtocol.ts"
import { boxedAt } from "../../../domain/review/boxes.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { NEARBY } from "../../rendering/scrolling.ts"
import type { Surface } from "../../rendering/surface.ts"
import { isUnderPointer } from "../../rendering/textNodes.ts"
import { activeKey, notes, standOf } from "../../state/notes.ts"
import { computedData } from "../../state/signals.ts"
import { isOnShownDocument } from "../../state/stage.ts"
import { activateNext, lookOf } from "../../threads/looks.ts"

export interface NoteRange {
  readonly key: string
  /** Absent for a resolved or outdated thread, whose range only says where its card stands. */
  readonly look: Look | undefined
  /** Whether it is underlined while its thread is the active one. */
  readonly isMarked: boolean
  readonly range: Range
}

export type Ranges = ReadonlySignal<ReadonlyArray<NoteRange>>

/** Removed text leaves no range of its own, so its neighbours stand in. */
export const rangeAt = (surface: Surface, { start, end }: Span): Range | undefined =>
  (end > start ? surface.rangeOf({ start, end }) : undefined) ??
  surface.rangeOf({ start: end, end: end + NEARBY }) ??
  surface.rangeOf({ start: Math.max(0, start - NEARBY), end })

const marks = computedData(() =>
  notes.value.filter(isOnShownDocument).flatMap((note) => {
    const stand = standOf(note)
    // A tint would falsify a picture's colours, and its box marks it already.
    const isBoxed = boxedAt(note.anchor) !== undefined
    const look = note.span && !note.resolved && !isBoxed ? lookOf(note) : undefined
    return stand
      ? { key: note.key, look, isMarked: note.span !== undefined && !isBoxed, start: stand.start, end: stand.end }
      : []
  })
)

/** The DOM ranges of the shown document's notes. */
export const useRanges = (mounted: ReadonlySignal<{ readonly surface: Surface } | undefined>): Ranges =>
  useComputed(() =>
    marks.value.flatMap((mark) => {
      const range = mounted.value && rangeAt(mounted.value.surface, mark)
      return range ? { ...mark, range } : []
    })
  )

export const paintHighlights = (ranges: ReadonlyArray<NoteRange>): (() => void) => {
  const paint = (name: string, wanted: (note: NoteRange) => boolean): void =>
    void CSS.highlights.set(name, new Highlight(...ranges.filter(wanted).map(({ range }) => range)))
  for (const name of LOOKS) paint(name, ({ look }) => look === name)
  paint("active", ({ key, isMarked }) => key === activeKey.value && isMarked)
  // A tint is hard to see on a picture, so it also gets a frame. A long source view has none, and is slow to search.
  const article = document.querySelector("article")
  const pictures = article?.matches(".prose") ? article.querySelectorAll(".drawing > .picture") : []
  for (const picture of pictures)
    picture.toggleAttribute(
      "data-marked",
      ranges.some(({ range, look }) => look && range.intersectsNode(picture))
    )
  return () => {
    for (const name of [...LOOKS, "active"]) CSS.highlights.delete(name)
  }
}

/** A click on marked text brings up its comment. */
export const activateAt = (ranges: ReadonlyArray<NoteRange>, event: MouseEvent): void => {
  if (!getSelection()?.isCollapsed) return
  const isHit = ({ range, look }: NoteRange): boolean =>
    look !== undefined && range.intersectsNode(event.target as Node) && isUnderPointer(range, event)
  activateNext(ranges.filter(isHit).map(({ key }) => key))
}
