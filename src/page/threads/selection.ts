import type { TextAnchor } from "../../domain/review/comment.ts"
import type { Surface } from "../rendering/surface.ts"
import { type Selected, selected } from "../state/stage.ts"

/** Whole lines count as wide as the column, which keeps the selection's buttons off the line numbers. */
const boxOf = ({ startContainer: first }: Range, text: Range): DOMRect => {
  const box = text.getBoundingClientRect()
  const { x, width } = first instanceof Element && first.matches(".line") ? first.getBoundingClientRect() : box
  return new DOMRect(x, box.y, width, box.height)
}

/** Keeps `selected` in step with the browser's selection in `article`. Gives a function that stops it. */
export const watchSelection = (
  article: HTMLElement,
  surface: Pick<Surface, "spanOf" | "rangeOf">,
  { path, hash, text, inProject }: Pick<TextAnchor, "path" | "hash" | "inProject"> & { readonly text: string }
): (() => void) => {
  const lifetime = new AbortController()
  let isDragging = false
  let own: Selected | undefined

  // Two texts can be on the screen, and neither may take away a selection in the other.
  const offer = (next: Selected | undefined): void => {
    if (next || selected.peek() === own) selected.value = next
    own = next
  }

  const read = (): void => {
    const selection = getSelection()
    const range = !isDragging && selection?.type === "Range" ? selection.getRangeAt(0) : undefined
    const span = range?.intersectsNode(article) ? surface.spanOf(range) : undefined
    offer(
      range &&
        span && {
          anchor: {
            type: "text",
            path,
            hash,
            start: span.start,
            end: span.end,
            quote: text.slice(span.start, span.end),
            ...(inProject && { inProject })
          },
          box: boxOf(range, surface.rangeOf(span) ?? range),
          clear: () => selection?.removeAllRanges()
        }
    )
  }

  const on = (target: EventTarget, type: string, listener: (event: Event) => void): void =>
    target.addEventListener(type, listener, { signal: lifetime.signal, capture: true })

  on(article, "pointerdown", (event) => {
    isDragging = (event as PointerEvent).pointerType === "mouse" && (event as PointerEvent).button === 0
  })
  for (const type of ["pointerup", "pointercancel"]) {
    on(document, type, () => {
      isDragging = false
      read()
    })
  }
  // `selectionchange` comes late, and a key pressed right after selecting must already find the selection.
  for (const type of ["selectionchange", "keydown"]) on(document, type, read)
  for (const type of ["scroll", "resize"]) on(window, type, () => selected.peek() && read())

  return () => {
    lifetime.abort()
    offer(undefined)
  }
}
