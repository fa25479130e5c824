import type { FrameHighlight, Spot } from "../../../domain/protocol/frameProtocol.ts"
import type { Anchor } from "../../../domain/review/comment.ts"
import type { Shown } from "../../state/documents.ts"
import type { Note } from "../../state/notes.ts"
import { lookOf } from "../../threads/looks.ts"

/** The quote is cut from our own copy of the source, so the frame cannot put words into it. */
export const anchorAt = (spot: Spot, { path, hash, text, onDisk }: Shown): Anchor => {
  const { span, selector, route, occurrence, within } = spot
  return span && span.end <= text.length
    ? { type: "text", path, hash, ...span, quote: text.slice(span.start, span.end), selector, visible: spot.text }
    : { type: "rendered", path, route: onDisk ? undefined : route, selector, quote: spot.text, occurrence, within }
}

/** Nothing for an outdated or resolved comment. */
export const markOf = (note: Note): FrameHighlight | undefined => {
  const { key, anchor, span } = note
  const look = lookOf(note)
  if (note.resolved) return undefined
  if (anchor?.type !== "rendered")
    return span && { key, look, span: { start: span.start, end: span.end }, selector: "", text: "" }
  const { route, selector, quote, occurrence, within } = anchor
  return { key, look, route, selector, text: quote, occurrence, within }
}
