import type { ReadonlySignal } from "@preact/signals"
import { LOOKS, type Look } from "../../domain/protocol/frameProtocol.ts"
import type { Span } from "../../domain/text/lines.ts"
import { NEARBY } from "../rendering/scrolling.ts"
import type { Surface } from "../rendering/surface.ts"
import { isUnderPointer } from "../rendering/textNodes.ts"
import { activeKey } from "../state/notes.ts"
import { activateNext } from "./looks.ts"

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

/** Neighbours that stand in for what is not drawn, such as a task's box, only say where the card goes. */
export const noteRange = (surface: Surface, span: Span, note: Omit<NoteRange, "range">): NoteRange | undefined => {
  const own = span.end > span.start ? surface.rangeOf(span) : undefined
  if (own) return { ...note, range: own }
  const range = rangeAt(surface, span)
  return range && { key: note.key, look: undefined, isMarked: false, range }
}

/** Adds one text's ranges to the page's highlights. Gives a function that takes them out again. */
export const paintHighlights = (ranges: ReadonlyArray<NoteRange>, article: HTMLElement | null): (() => void) => {
  const paint = (name: string, wanted: (note: NoteRange) => boolean): void => {
    const others = CSS.highlights.get(name) ?? []
    CSS.highlights.set(name, new Highlight(...others, ...ranges.filter(wanted).map(({ range }) => range)))
  }
  for (const name of LOOKS) paint(name, ({ look }) => look === name)
  paint("active", ({ key, isMarked }) => key === activeKey.value && isMarked)
  // A tint is hard to see on a picture, so it also gets a frame. A long source view has none, and is slow to search.
  const pictures = article?.matches(".prose") ? article.querySelectorAll(".drawing > .picture") : []
  for (const picture of pictures)
    picture.toggleAttribute(
      "data-marked",
      ranges.some(({ range, look }) => look && range.intersectsNode(picture))
    )
  return () => {
    for (const name of [...LOOKS, "active"]) for (const { range } of ranges) CSS.highlights.get(name)?.delete(range)
  }
}

/** A click on marked text brings up its comment. */
export const activateAt = (ranges: ReadonlyArray<NoteRange>, event: MouseEvent): void => {
  if (!getSelection()?.isCollapsed) return
  const isHit = ({ range, look }: NoteRange): boolean =>
    look !== undefined && range.intersectsNode(event.target as Node) && isUnderPointer(range, event)
  activateNext(ranges.filter(isHit).map(({ key }) => key))
}
