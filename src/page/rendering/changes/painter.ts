import type { ChangeMark } from "../../../domain/revisions/changes.ts"
import { offsetOf } from "../../../domain/revisions/mark.ts"
import { repeatInBackground, SLICE_MILLISECONDS } from "../gradual.ts"
import { LONG_DOCUMENT } from "../markdown.ts"
import { readingPlace, returnTo } from "../scrolling.ts"
import { keepingSelection } from "../textNodes.ts"
import { draw, erase, type MarkedText } from "./drawing.ts"

// In characters. A long document has its marks drawn only around the reader.
const LONG_DOCUMENT_REACH = 30_000
const SCROLL_PAUSE_MILLIS = 60

const undisturbed = ({ article, surface, refresh }: MarkedText, change: () => void): void => {
  const place = readingPlace(article, surface)
  keepingSelection(article, change)
  if (place) returnTo(surface, place)
  refresh()
}

/** Draws the marks a slice at a time, as their text arrives on the page. */
export const paintMarks = (
  canvas: MarkedText,
  marks: ReadonlyArray<ChangeMark>,
  onDrawn?: (element: HTMLElement, mark: ChangeMark) => void
) => {
  const { article, surface, document } = canvas
  const waiting = new Set(marks)
  const isOnPage = (mark: ChangeMark): boolean =>
    !article.ariaBusy || surface.rangeOf({ start: offsetOf(mark), end: document.text.length }) !== undefined

  const drawWhile = (marks: Iterable<ChangeMark>): void => {
    const deadline = performance.now() + SLICE_MILLISECONDS
    for (const mark of marks) {
      if (!isOnPage(mark) || performance.now() > deadline) return
      waiting.delete(mark)
      for (const element of draw(canvas, mark)) onDrawn?.(element, mark)
    }
  }
  const reach = document.text.length > LONG_DOCUMENT ? LONG_DOCUMENT_REACH : Number.POSITIVE_INFINITY
  const drawSome = (): boolean => {
    const offset = (waiting.size > 0 && readingPlace(article, surface)?.offset) || 0
    const near = [...waiting].filter((mark) => Math.abs(offsetOf(mark) - offset) < reach)
    if (near[0] && isOnPage(near[0])) undisturbed(canvas, () => drawWhile(near))
    return near.some((mark) => waiting.has(mark))
  }
  let timer: ReturnType<typeof setTimeout> | undefined
  const drawNear = (): void => void (drawSome() && repeatInBackground(drawSome))
  const onScroll = (): void => {
    clearTimeout(timer)
    timer = setTimeout(drawNear, SCROLL_PAUSE_MILLIS)
  }
  drawNear()
  addEventListener("scroll", onScroll)

  return {
    /** Draws one change ahead of its turn. */
    drawChange: (index: number): void =>
      undisturbed(canvas, () => drawWhile([...waiting].filter(({ change }) => change === index))),
    takeAway: (): void => {
      waiting.clear()
      removeEventListener("scroll", onScroll)
      if (article.querySelector(".mark")) undisturbed(canvas, () => erase(article))
    }
  }
}
