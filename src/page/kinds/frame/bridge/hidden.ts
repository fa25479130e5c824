import { MOST_UNSHOWN, SOURCE_ATTRIBUTE } from "../../../../domain/html/sourceMap.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { reportingChanges, sourceMap } from "./context.ts"

const LOOK_EVERY_MILLIS = 1000

/** A look at a huge page takes a while, and must not keep it busy for more than this share of the time. */
const MOST_BUSY = 0.02

const SMALLEST_PIXELS = 3

/** These are one click away, behind a sign that the person can see. */
const UNFOLDING = "details:not([open]), select"

const isClear = (colour: string): boolean => /^rgba\(.*, 0\)$/.test(colour)

/** Nothing if there is a picture or a gradient behind it. */
const groundOf = (element: Element | null): string | undefined => {
  if (!element) return "rgb(255, 255, 255)"
  const { backgroundColor, backgroundImage } = getComputedStyle(element)
  if (backgroundImage !== "none") return undefined
  return isClear(backgroundColor) ? groundOf(element.parentElement) : backgroundColor
}

const isTooSmall = ({ width, height }: DOMRect): boolean => Math.min(width, height) < SMALLEST_PIXELS

const isClippedAway = (element: Element | null): boolean =>
  element !== null &&
  element !== document.body &&
  ((getComputedStyle(element).overflow !== "visible" && isTooSmall(element.getBoundingClientRect())) ||
    isClippedAway(element.parentElement))

const isLegible = (element: Element): boolean => {
  const fold = element.parentElement?.closest(UNFOLDING) ?? element.closest(UNFOLDING)
  if (fold) return fold.checkVisibility()
  const { display, fontSize, color, position } = getComputedStyle(element)
  if (display === "contents") return element.parentElement?.checkVisibility() ?? true
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false
  const { right, bottom } = element.getBoundingClientRect()
  const isOffPage = /absolute|fixed/.test(position) && (right + scrollX < 0 || bottom + scrollY < 0)
  const ground = groundOf(element)
  const isFaint = element instanceof HTMLElement && ground !== undefined && (color === ground || isClear(color))
  return !isOffPage && !isFaint && Number.parseFloat(fontSize) >= SMALLEST_PIXELS && !isClippedAway(element)
}

const inSourceOrder = [...sourceMap.entries()].sort(([, [start]], [, [other]]) => start - other)

/** The source of the text that cannot be read on the page now. Neighbours count as one. */
const hiddenSpans = (): ReadonlyArray<Span> => {
  const written = new Map<number, Element>([[0, document.body]])
  for (const element of document.querySelectorAll(`[${SOURCE_ATTRIBUTE}]`))
    written.set(Number(element.getAttribute(SOURCE_ATTRIBUTE)), element)
  const spans: Array<Span> = []
  let followsHidden = false
  for (const [index, [, , text, pieces]] of inSourceOrder) {
    const [first, last, element] = [pieces[0], pieces.at(-1), written.get(index)]
    if (!first || !last || !/[\p{L}\p{N}]/u.test(text)) continue
    const isHidden = !element || !isLegible(element)
    const before = isHidden && followsHidden ? spans.pop() : undefined
    if (isHidden) spans.push({ start: before?.start ?? first[2], end: Math.max(last[3], before?.end ?? 0) })
    followsHidden = isHidden
  }
  return spans.slice(0, MOST_UNSHOWN)
}

const tell = reportingChanges()

/** Styles can show and hide text with no change to the DOM, so it looks again and again. */
export const watchHidden = (): void => {
  const start = performance.now()
  tell({ type: "hidden", spans: hiddenSpans() })
  setTimeout(watchHidden, Math.max(LOOK_EVERY_MILLIS, (performance.now() - start) / MOST_BUSY))
}
