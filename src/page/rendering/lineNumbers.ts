import { elementOf } from "./textNodes.ts"

/** The line whose number the pointer is on. The number is drawn in the line's left padding. */
const numberedLineAt = ({ target, offsetX }: MouseEvent): Element | undefined =>
  target instanceof Element &&
  target.matches(".line") &&
  offsetX < Number.parseFloat(getComputedStyle(target, "::before").width)
    ? target
    : undefined

const selectLines = (one: Element, other: Element): void => {
  const isForward = one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING || one === other
  if (isForward) getSelection()?.setBaseAndExtent(one, 0, other, other.childNodes.length)
  else getSelection()?.setBaseAndExtent(one, one.childNodes.length, other, 0)
}

const lineWhereSelectionBegan = (): Element | null | undefined =>
  elementOf(getSelection()?.anchorNode)?.closest(".line")

/** A click on a number selects its line. Shift-click or a drag selects the lines between. */
export const selectByLineNumbers = (article: HTMLElement, signal: AbortSignal): void => {
  let draggedFrom: Element | undefined
  const onPress = (event: MouseEvent): void => {
    const line = event.button === 0 ? numberedLineAt(event) : undefined
    if (!line) return
    event.preventDefault()
    draggedFrom = (event.shiftKey && lineWhereSelectionBegan()) || line
    article.focus({ preventScroll: true })
    selectLines(draggedFrom, line)
  }
  const onOver = ({ target }: MouseEvent): void => {
    const line = draggedFrom && (target as Element).closest(".line")
    if (draggedFrom && line) selectLines(draggedFrom, line)
  }
  const onRelease = (): void => {
    draggedFrom = undefined
  }
  article.addEventListener("mousedown", onPress, { signal })
  article.addEventListener("mouseover", onOver, { signal })
  addEventListener("mouseup", onRelease, { signal })
}
