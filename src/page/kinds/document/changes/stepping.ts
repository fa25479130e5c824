import { batch, effect, signal } from "@preact/signals"
import { headerHeight } from "../../../rendering/scrolling.ts"
import { sought, stopSeeking } from "../../../state/awaitedChange.ts"
import { openDocument, seenRevision, showDocument } from "../../../state/documents.ts"
import { lookAt } from "../../../state/lookedAt.ts"
import { view } from "../../../state/review.ts"
import { stage } from "../../../state/stage.ts"
import { ownViewOf } from "../ownViews.tsx"
import { pointAtImage, stopPointingAtImages } from "./changedImages.ts"
import { choose, comparedFrom, comparedTo, forgetChoice } from "./choice.ts"
import { changeCounts, fileChanges, isComparing, markCounts, onScreen, shownChanges, showsMarks } from "./compared.ts"

/** The change that the person went to last. `isReached` once the page has scrolled to it. */
export const current = signal<{ readonly path: string; readonly index: number; isReached: boolean } | undefined>(
  undefined
)

/** A change belongs to one comparison. */
export const forgetCurrentChange = (): void => {
  void [comparedFrom.value, comparedTo.value]
  current.value = undefined
  stopPointingAtImages()
}

export const elementsOf = (index: number): ReadonlyArray<Element> => [
  ...document.querySelectorAll(`article [data-change="${index}"]`)
]

const isInView = (element: Element): boolean => {
  const { top, bottom } = element.getBoundingClientRect()
  return bottom > headerHeight() && top < innerHeight
}

/** From the current change while that is in view, and otherwise from where the person has scrolled to. */
const nextIndex = (path: string | undefined, by: 1 | -1): number => {
  const last = current.peek()
  if (last && last.path === path && (!last.isReached || elementsOf(last.index).some(isInView))) return last.index + by
  const offset = stage.peek()?.readingOffset?.() ?? 0
  const above = shownChanges.peek().filter(({ end }) => end < offset).length
  return by > 0 ? above : above - 1
}

/** Shows a file of the review, or of its folder. */
const showFile = (path: string): void => {
  const { documents, subject } = view.peek()
  const folder = subject.files?.folder
  if (documents.some((document) => document.path === path)) showDocument(path)
  else if (folder) void openDocument({ listed: path.slice(folder.length).replace(/^[\\/]/, "") })
}

/** A change with no marks is shown by its file, or by the document that uses it. A removed file is only named. */
export const goTo = (path: string, index = 0): void => {
  const isMarked = markCounts.peek().has(path)
  const { what, assetOf } = fileChanges.peek().find((change) => change.path === path) ?? {}
  const held = view.peek().documents.find((document) => document.path === path)
  const reached = { path, index, isReached: !isMarked }
  stopPointingAtImages()
  lookAt({ from: comparedFrom.peek(), to: comparedTo.peek() })
  batch(() => {
    if (held || assetOf || what !== "removed") showFile(held ? path : (assetOf ?? path))
    if (isMarked && (!showsMarks.peek() || ownViewOf(held))) choose({ isPlain: false })
    current.value = reached
  })
  if (assetOf && !held) pointAtImage(path, () => current.peek() === reached)
}

let stopWaiting: (() => void) | undefined

/** Goes on into the next file that has changes, and round to the first after the last. */
export const step = (by: 1 | -1): void => {
  stopWaiting?.()
  if (isComparing.peek()) {
    stopWaiting = effect(() => void (isComparing.value || queueMicrotask(() => step(by))))
    return
  }
  const [counts, marked, last] = [changeCounts.peek(), markCounts.peek(), current.peek()]
  const here = (last && !marked.has(last.path) ? last.path : onScreen.peek()?.path) ?? ""
  const index = marked.has(here) ? nextIndex(here, by) : last ? -1 : 0
  // In the order of `counts`, with the documents that have no changes among them as places to start from.
  const held = view.peek().documents.flatMap(({ path }) => (marked.has(path) || !counts.has(path) ? path : []))
  const stops = [...new Set([...held, ...counts.keys()])]
  const at = stops.indexOf(here)
  const others = [...stops.slice(at + 1), ...stops.slice(0, Math.max(at, 0))].filter((path) => counts.has(path))
  const staysHere = index >= 0 && index < (counts.get(here) ?? 0)
  const path = (staysHere ? here : others.at(by > 0 ? 0 : -1)) ?? here
  const count = counts.get(path)
  if (count) goTo(path, staysHere ? index : by > 0 ? 0 : count - 1)
}

export const goToSoughtChange = (): void => {
  const wanted = sought.value
  if (!wanted || seenRevision.value <= wanted.since) return
  // A pair that the person picked may leave the change out.
  forgetChoice()
  if (isComparing.value) return
  stopSeeking()
  const here = onScreen.peek()?.path ?? ""
  const counts = changeCounts.peek()
  const [first] = counts.has(here) ? [here] : counts.keys()
  // After `forgetCurrentChange`, which runs whenever a revision comes.
  if (first && !(wanted.keepsPlace && first === here)) queueMicrotask(() => goTo(first))
}
