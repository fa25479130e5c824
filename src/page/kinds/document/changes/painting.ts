import { computed, effect, untracked } from "@preact/signals"
import type { ChangeMark, Changes } from "../../../../domain/revisions/changes.ts"
import { offsetOf } from "../../../../domain/revisions/mark.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { repeatInBackground, SLICE_MILLISECONDS } from "../../../rendering/gradual.ts"
import { LONG_DOCUMENT } from "../../../rendering/markdown.ts"
import { headerHeight, readingPlace, returnTo } from "../../../rendering/scrolling.ts"
import { keepingSelection } from "../../../rendering/textNodes.ts"
import type { Canvas } from "../TextView.tsx"
import { changesIn, showsMarks } from "./compared.ts"
import { draw, erase } from "./drawing.ts"
import { current, elementsOf } from "./stepping.ts"

// In characters. A long document has its marks drawn only around the reader.
const LONG_DOCUMENT_REACH = 30_000
const SCROLL_PAUSE_MILLIS = 60

const undisturbed = ({ article, surface, refresh }: Canvas, change: () => void): void => {
  const place = readingPlace(article, surface)
  keepingSelection(article, change)
  if (place) returnTo(surface, place)
  refresh()
}

/** A change that fits on the screen and is on it already is left where it is. */
const scrollTo = (elements: ReadonlyArray<Element>): void => {
  elements[0]?.scrollIntoView({ block: "nearest", inline: "nearest" })
  const [first, last] = [elements[0]?.getBoundingClientRect(), elements.at(-1)?.getBoundingClientRect()]
  if (!first || !last || (first.top > headerHeight() + 24 && last.bottom < innerHeight * 0.7)) return
  const room = innerHeight - headerHeight()
  scrollBy(0, first.top - headerHeight() - Math.max(40, Math.min(room / 3, (room - last.bottom + first.top) / 2)))
}

/** Lays the bar in the gutter along the current change. */
const pointAt = (article: HTMLElement): void => {
  const boxes = [...article.querySelectorAll("[data-change][aria-current]")].map((mark) => mark.getBoundingClientRect())
  const [top = 0, bottom = 0] = [boxes[0]?.top, boxes.at(-1)?.bottom]
  article.style.setProperty("--current-top", `${top - article.getBoundingClientRect().top}px`)
  article.style.setProperty("--current-height", `${bottom - top}px`)
}

/** Draws the marks a slice at a time, as their text arrives on the page. Gives a function that takes them away. */
const paint = (canvas: Canvas, { changes, rendered, written }: Changes): (() => void) => {
  const { article, surface, document, showsSource } = canvas
  const waiting = new Set(showsSource ? written : rendered)
  const isOnPage = (mark: ChangeMark): boolean =>
    !article.ariaBusy || surface.rangeOf({ start: offsetOf(mark), end: document.text.length }) !== undefined

  const drawWhile = (marks: Iterable<ChangeMark>): void => {
    const deadline = performance.now() + SLICE_MILLISECONDS
    for (const mark of marks) {
      if (!isOnPage(mark) || performance.now() > deadline) return
      waiting.delete(mark)
      for (const element of draw(canvas, mark))
        if (mark.change === current.peek()?.index && document.path === current.peek()?.path)
          element.ariaCurrent = "true"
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

  const sizes = new ResizeObserver(() => pointAt(article))
  const stopFollowing = effect(() => {
    const wanted = current.value
    for (const element of article.querySelectorAll("[data-change][aria-current]")) element.ariaCurrent = null
    sizes.disconnect()
    article.style.removeProperty("--current-height")
    if (wanted?.path !== document.path) return
    if (!wanted.isReached) {
      surface.reveal((changes[wanted.index] as Span | undefined)?.start ?? 0)
      untracked(() =>
        undisturbed(canvas, () => drawWhile([...waiting].filter(({ change }) => change === wanted.index)))
      )
      scrollTo(elementsOf(wanted.index))
      wanted.isReached = true
    }
    for (const element of elementsOf(wanted.index)) element.ariaCurrent = "true"
    sizes.observe(article)
  })

  return () => {
    waiting.clear()
    removeEventListener("scroll", onScroll)
    stopFollowing()
    sizes.disconnect()
    article.style.removeProperty("--current-height")
    if (article.querySelector(".mark")) undisturbed(canvas, () => erase(article))
  }
}

/** Keeps the marks on a text in step with what is being compared. Gives a function that stops it. */
export const showChangesOn = (canvas: Canvas): (() => void) => {
  const wanted = computed(() => (showsMarks.value ? changesIn(canvas.document) : undefined))
  return effect(() => {
    const changes = wanted.value
    return changes && untracked(() => paint(canvas, changes))
  })
}
