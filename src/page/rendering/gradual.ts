import type { Span } from "../../domain/text/lines.ts"
import { isField } from "../ui/keyboard.ts"
import { SourceMap } from "./sourceMap.ts"
import type { Surface } from "./surface.ts"

export const SLICE_MILLISECONDS = 25
// Shorter, since laying out new text takes about twice as long again.
const FILLING_MILLISECONDS = 10
// What follows a place has to be there too, or the page could not scroll far enough.
const CHARACTERS_AHEAD = 24_000

/** The element for a range of the source. */
export interface Part extends Span {
  readonly element: HTMLElement
}

/** The browser skips this element's layout while it is off the screen. */
export const layOutLazily = (element: HTMLElement, estimatedPixels: number): void => {
  element.style.contentVisibility = "auto"
  element.style.containIntrinsicHeight = `auto ${Math.round(estimatedPixels)}px`
}

export const openDetailsAround = (element: Element): void => {
  for (let child = element; child.parentElement; child = child.parentElement) {
    if (child.parentElement.matches("details:not(.drawing > *)") && child.tagName !== "SUMMARY")
      child.parentElement.toggleAttribute("open", true)
  }
}

/** Estimated heights around a target would turn into real ones after the scroll, and push it off the screen. */
const layOutAround = (element: Element): void => {
  const chunk = element.closest(".chunk")
  for (const near of [chunk?.previousElementSibling, chunk, chunk?.nextElementSibling]) {
    if (near instanceof HTMLElement) near.style.removeProperty("content-visibility")
  }
}

/** The event that says that the page is about to scroll to an element, wherever the reader was. */
export const JUMP = "jump"

export const expose = (element: Element): void => {
  element.dispatchEvent(new Event(JUMP, { bubbles: true }))
  openDetailsAround(element)
  layOutAround(element)
}

/** Calls `step` in later tasks until it returns false. A timer would crawl in a background tab. */
export const repeatInBackground = (step: () => boolean): void => {
  const { port1, port2 } = new MessageChannel()
  port1.onmessage = () => (step() ? port2.postMessage(null) : port1.close())
  // The first screens are painted first, unless the tab is hidden and paints nothing.
  if (document.hidden) port2.postMessage(null)
  else requestAnimationFrame(() => port2.postMessage(null))
}

/** Shows the first part at once and the rest in the background, during which the article is `aria-busy`. */
export const showGradually = (
  article: HTMLElement,
  text: string,
  parts: Iterator<Part, undefined>,
  { lifetime, onChange }: { readonly lifetime: AbortController; readonly onChange: () => void }
) => {
  const sourceMap = new SourceMap(text)
  const { signal } = lifetime
  let shownEnd = 0

  /** Says whether it showed anything. */
  const showWhile = (isWanted: () => boolean): boolean => {
    const before = shownEnd
    while (!signal.aborted && shownEnd < text.length && isWanted()) {
      const part = parts.next().value
      if (!part) break
      article.append(part.element)
      sourceMap.add(part.element)
      shownEnd = part.end
      article.ariaBusy = shownEnd < text.length ? "true" : null
    }
    return shownEnd > before
  }

  /** Shows more parts at once. The caller may be in the middle of its own update, so it hears of that afterwards. */
  const showNow = (isWanted: () => boolean): void => {
    if (showWhile(isWanted)) queueMicrotask(() => signal.aborted || onChange())
  }

  article.replaceChildren()
  showWhile(() => shownEnd === 0)
  repeatInBackground(() => {
    const deadline = performance.now() + FILLING_MILLISECONDS
    showNow(() => performance.now() < deadline)
    return !signal.aborted && shownEnd < text.length
  })
  // The browser is about to scroll to the end, which has to be the text's and not that of the parts so far.
  const showAllForEnd = ({ key, metaKey, target }: KeyboardEvent): void => {
    if ((key === "End" || (metaKey && key === "ArrowDown")) && !isField(target)) showNow(() => true)
  }
  addEventListener("keydown", showAllForEnd, { signal })

  const surface: Omit<Surface, "headings"> = {
    spanOf: (range) => sourceMap.spanOf(range),
    rangeOf: (span) => sourceMap.rangeOf(span),
    textRangeOf: (span) => sourceMap.rangeOf(span),
    reveal: (offset) => {
      showNow(() => shownEnd <= offset + CHARACTERS_AHEAD)
      const element = sourceMap.elementAt(offset)
      if (element) expose(element)
      return element?.closest("h1, h2, h3, h4, h5, h6, .drawing") ?? element
    },
    dispose: () => {
      if (signal.aborted) return
      lifetime.abort()
      article.ariaBusy = null
      article.replaceChildren()
    }
  }
  return { surface, showNow }
}
