import type { TextAnchor } from "../../domain/review/comment.ts"
import type { Span } from "../../domain/text/lines.ts"
import type { Surface } from "../rendering/surface.ts"
import { type Selected, selected } from "../state/stage.ts"
import { listen } from "../ui/listen.ts"

/** Whole lines count as wide as the column, which keeps the selection's buttons off the line numbers. */
const boxOf = ({ startContainer: first }: Range, text: Range): DOMRect => {
  const box = text.getBoundingClientRect()
  const { x, width } = first instanceof Element && first.matches(".line") ? first.getBoundingClientRect() : box
  return new DOMRect(x, box.y, width, box.height)
}

/** Makes anchors in a text that is stored under its own path. */
export const anchorsIn =
  ({ path, hash, text, inProject }: Pick<TextAnchor, "path" | "hash" | "inProject"> & { readonly text: string }) =>
  ({ start, end }: Span): TextAnchor => ({
    type: "text",
    path,
    hash,
    start,
    end,
    quote: text.slice(start, end),
    ...(inProject && { inProject })
  })

/** Keeps `selected` in step with the browser's selection in `article`. Gives a function that stops it. */
export const watchSelection = (
  article: HTMLElement,
  surface: Pick<Surface, "spanOf" | "rangeOf">,
  anchorOf: (span: Span) => TextAnchor
): (() => void) => {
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
          anchor: anchorOf(span),
          box: boxOf(range, surface.rangeOf(span) ?? range),
          clear: () => selection?.removeAllRanges()
        }
    )
  }

  const press = ({ pointerType, button }: PointerEvent): void => {
    isDragging = pointerType === "mouse" && button === 0
  }
  const release = (): void => {
    isDragging = false
    read()
  }
  const stops = [
    listen(article, ["pointerdown"], press),
    listen(document, ["pointerup", "pointercancel"], release),
    // `selectionchange` comes late, and a key pressed right after selecting must already find the selection.
    listen(document, ["selectionchange", "keydown"], read),
    listen(window, ["scroll", "resize"], () => selected.peek() && read())
  ]
  return () => {
    for (const stop of stops) stop()
    offer(undefined)
  }
}
