import type { Heading } from "../../../../domain/markdown/outline.ts"
import type { Order, Spot } from "../../../../domain/protocol/frameProtocol.ts"
import { chordOf, isField } from "../../../ui/keyboard.ts"
import { currentRoute, on, removeOwnElements, report, reportingChanges, reviewPage, upstream } from "./context.ts"
import { watchHidden } from "./hidden.ts"
import { followLink } from "./links.ts"
import { marksAt, repaint, setMarks } from "./paint.ts"
import { clearSelection, move, setPicking, startSelecting, watchSelecting } from "./selecting.ts"
import { holderOf, shapeOf, spanOf } from "./spots.ts"
import { standInForStorage } from "./storage.ts"
import { wordsOf } from "./text.ts"

// Runs first in the framed page. It shares that page's world, so the review page trusts it no more than the page.

const LOOK_EVERY_MILLIS = 200
const REVEAL_PATIENCE_MILLIS = 3000

const tellShown = reportingChanges()
let isStale = true
let paintedRoute = ""
/** An app may render what is asked for only after a while. */
let wanted: { readonly spot: Spot; readonly until: number } | undefined

const reveal = (spot: Spot): boolean => {
  const shape = shapeOf(spot)
  if (!shape) return false
  const holder = holderOf(shape)
  for (let fold = holder.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
    fold.open = true
  const isInView = (): boolean => {
    const { top } = shape.getBoundingClientRect()
    return top >= 0 && top < innerHeight * 0.7
  }
  if (!isInView()) holder.scrollIntoView({ block: "center", behavior: "instant" })
  if (!isInView()) scrollBy({ top: shape.getBoundingClientRect().top - innerHeight / 3, behavior: "instant" })
  return true
}

const refresh = (): void => {
  isStale = false
  paintedRoute = currentRoute()
  tellShown({ type: "shown", route: paintedRoute, missing: repaint() })
  if (wanted && (Date.now() > wanted.until || reveal(wanted.spot))) wanted = undefined
}

const obey = (order: Order): void => {
  if (order.type === "paint") setMarks(order.marks, order.active)
  if (order.type === "reveal") wanted = { spot: order.spot, until: Date.now() + REVEAL_PATIENCE_MILLIS }
  if (order.type === "paint" || order.type === "reveal") refresh()
  if (order.type === "scroll") scrollTo({ top: order.top, behavior: "instant" })
  if (order.type === "pick") setPicking(order.isOn)
  if (order.type === "move") move(order.chord)
  if (order.type === "select") startSelecting()
  if (order.type === "clear") clearSelection()
}

const start = (): void => {
  const headings = [...document.querySelectorAll("h1, h2, h3, h4, h5, h6")].flatMap((element) => {
    const offset = spanOf(element)?.start
    const heading: Heading = {
      level: Number(element.localName[1]),
      text: wordsOf(element),
      line: 0,
      offset: offset ?? 0
    }
    return offset === undefined ? [] : { element, heading }
  })
  report({ type: "outline", headings: headings.map(({ heading }) => heading) })
  report({ type: "ready" })
  if (!upstream) watchHidden()
  addEventListener("scroll", () => {
    const passed = headings.findLast(({ element }) => element.getBoundingClientRect().top < innerHeight * 0.55)
    report({ type: "scrolled", top: scrollY, offset: passed?.heading.offset ?? 0 })
  })

  new MutationObserver(() => {
    isStale = true
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true })
  setInterval(() => (isStale || wanted || paintedRoute !== currentRoute()) && refresh(), LOOK_EVERY_MILLIS)

  // These come after the page's own handlers, which have the first say.
  addEventListener("click", followLink)
  addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && !isField(event.composedPath()[0])) report({ type: "key", value: chordOf(event) })
  })
}

const reportFailure = ({ target }: Event): void => {
  const reference = target instanceof Element && (target.getAttribute("src") ?? target.getAttribute("href"))
  if (reference && !/^(https?:|data:|\/\/)/i.test(reference))
    report({ type: "failed", value: reference.replace(/^\/f\/[^/]+\/[^/]+\/site/, "") })
}

removeOwnElements()
if (!upstream) {
  standInForStorage()
  on("error", reportFailure)
  on("securitypolicyviolation", ({ blockedURI }) => {
    if (/^https?:/.test(blockedURI) && !blockedURI.startsWith(location.origin)) report({ type: "blocked" })
  })
}

// An app's own frames and windows come through the proxy too, and are left alone.
if (reviewPage !== window && reviewPage === window.top) {
  watchSelecting()
  on("click", (event) => getSelection()?.type !== "Range" && report({ type: "clicked", keys: marksAt(event) }))
  on("message", (event) => {
    if (event.source !== reviewPage) return
    event.stopImmediatePropagation()
    obey(event.data)
  })
  document.addEventListener("DOMContentLoaded", start, { once: true })
}
