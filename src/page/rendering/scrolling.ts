import { lastAtMost } from "../../domain/text/lines.ts"
import type { ReadingPlace } from "../state/places.ts"
import type { Surface } from "./surface.ts"
import { elementOf } from "./textNodes.ts"

/** In characters: how far a neighbour may be, to stand in for text that is not shown. */
export const NEARBY = 200

export const headerHeight = (): number => document.querySelector("header")?.offsetHeight ?? 0

/** Scrolls only if the range is out of comfortable view. */
export const scrollToRange = (range: Range | undefined): void => {
  const box = range?.getBoundingClientRect()
  const pane = elementOf(range?.startContainer)?.closest(".scrolling-pane")
  const { top = headerHeight(), bottom = innerHeight } = pane?.getBoundingClientRect() ?? {}
  if (box && (box.top < top + 24 || box.top > bottom * 0.6))
    (pane ?? window).scrollBy(0, box.top - Math.max(bottom / 3, top + 24))
}

const firstRunBelow = (element: Element, top: number): Element | undefined => {
  if (element.hasAttribute("data-s")) return element.checkVisibility() ? element : undefined
  for (const child of element.children) {
    const run = child.getBoundingClientRect().bottom > top ? firstRunBelow(child, top) : undefined
    if (run) return run
  }
  return undefined
}

/** The first run of text that is in view below the header. */
export const runAtTop = (article: HTMLElement): Element | undefined => firstRunBelow(article, headerHeight() + 16)

const lastRun = (article: HTMLElement): Element | undefined =>
  [...(article.lastElementChild?.querySelectorAll("[data-s]") ?? [])].findLast((run) => run.checkVisibility())

export const boxAt = (surface: Surface, offset: number): DOMRect | undefined =>
  surface.rangeOf({ start: offset, end: offset + NEARBY })?.getClientRects()[0]

export const returnTo = (surface: Surface, { offset, top }: ReadingPlace): void => {
  const element = surface.reveal(offset)
  const box = boxAt(surface, offset) ?? element?.getBoundingClientRect()
  if (box) scrollBy(0, box.top - top)
}

/** To the line, since one run can be a whole block of code. Nothing at the top of the page. */
export const readingPlace = (article: HTMLElement, surface: Surface): ReadingPlace | undefined => {
  const run = scrollY > 0 ? (runAtTop(article) ?? lastRun(article)) : undefined
  if (!run) return undefined
  const start = Number(run.getAttribute("data-s"))
  const offsets = Array.from({ length: run.textContent?.length ?? 0 }, (_, step) => start + step)
  const hidden = lastAtMost(offsets, headerHeight(), (offset) => boxAt(surface, offset)?.top ?? 0)
  const offset = offsets[hidden + 1] ?? offsets.at(-1) ?? start
  return { offset, top: (boxAt(surface, offset) ?? run.getBoundingClientRect()).top }
}

// An element of its own, since a change of height on the text's ancestors turns off the browser's scroll anchoring.
let spacer: HTMLElement | undefined

/** Keeps the page as tall as it is, and so the reader's place, while the next text is laid out. */
export const holdHeight = (): void => {
  spacer ??= document.createElement("div")
  spacer.style.cssText = `position: absolute; top: 0; width: 1px; height: ${document.documentElement.scrollHeight}px`
  document.body.append(spacer)
}

export const releaseHeight = (): void => spacer?.remove()
