import { computed, effect, untracked } from "@preact/signals"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { paintMarks } from "../../../rendering/changes/painter.ts"
import { headerHeight } from "../../../rendering/scrolling.ts"
import type { Canvas } from "../TextView.tsx"
import { changesIn, showsMarks } from "./compared.ts"
import { current, elementsOf } from "./stepping.ts"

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

/** Draws the marks, and follows the current change. Gives a function that takes them away. */
const paint = (canvas: Canvas, { changes, rendered, written }: Changes): (() => void) => {
  const { article, surface, document, showsSource } = canvas
  const painter = paintMarks(canvas, showsSource ? written : rendered, (element, { change }) => {
    if (change === current.peek()?.index && document.path === current.peek()?.path) element.ariaCurrent = "true"
  })

  const sizes = new ResizeObserver(() => pointAt(article))
  const stopFollowing = effect(() => {
    const wanted = current.value
    for (const element of article.querySelectorAll("[data-change][aria-current]")) element.ariaCurrent = null
    sizes.disconnect()
    article.style.removeProperty("--current-height")
    if (wanted?.path !== document.path) return
    if (!wanted.isReached) {
      surface.reveal((changes[wanted.index] as Span | undefined)?.start ?? 0)
      untracked(() => painter.drawChange(wanted.index))
      scrollTo(elementsOf(wanted.index))
      wanted.isReached = true
    }
    for (const element of elementsOf(wanted.index)) element.ariaCurrent = "true"
    sizes.observe(article)
  })

  return () => {
    stopFollowing()
    sizes.disconnect()
    article.style.removeProperty("--current-height")
    painter.takeAway()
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
