import type { Reference } from "../../../../domain/references/resolve.ts"
import { elementOf } from "../../../rendering/textNodes.ts"
import type { Canvas } from "../TextView.tsx"
import { opensAsDocument } from "./origin.ts"

// A mark wraps text inside the elements that carry positions, and adds none, so every offset stays as it was.

const referenceByMark = new WeakMap<Element, Reference>()

export interface Marked {
  readonly mark: HTMLElement
  readonly reference: Reference
}

export const markedAt = (target: EventTarget | null): Marked | undefined => {
  const mark = target instanceof Element ? target.closest<HTMLElement>(".reference") : null
  const reference = mark && referenceByMark.get(mark)
  return mark && reference ? { mark, reference } : undefined
}

/** One wrapper for each run of text. Only an escape, as in `a\_b.py`, makes more than one. */
const wrapped = (range: Range): ReadonlyArray<HTMLElement> => {
  const around = elementOf(range.commonAncestorContainer)
  const only = around?.closest("[data-s]")
  const runs = only
    ? [only]
    : [...(around?.querySelectorAll("[data-s]") ?? [])].filter((run) => range.intersectsNode(run))
  const parts = runs.map((run) => {
    const part = new Range()
    part.selectNodeContents(run)
    if (run.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset)
    if (run.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset)
    return part
  })
  return parts.map((part) => {
    const wrapper = document.createElement("span")
    wrapper.append(part.extractContents())
    part.insertNode(wrapper)
    return wrapper
  })
}

/** Only what is found is a link. A document's link to another keeps working, since that one may be ignored by git. */
export const setFound = ({ document }: Canvas, marks: ReadonlyArray<HTMLElement>, isFound: boolean): void => {
  for (const mark of marks) mark.classList.toggle("not-found", !isFound)
  const [first] = marks
  if (!first) return
  if (!isFound) {
    if (!opensAsDocument(document, first)) first.removeAttribute("href")
    for (const name of ["role", "tabindex", "aria-label"]) first.removeAttribute(name)
    first.ariaDescription = "not found"
  } else if (!first.hasAttribute("href")) {
    Object.assign(first, { role: "link", tabIndex: 0 })
    // Removed words are drawn by CSS, and would otherwise be read as part of the name.
    first.ariaLabel = marks.map((mark) => mark.textContent).join("")
  }
}

/** Gives the elements that stand for the reference: none if its text is not on the page. */
export const draw = (canvas: Canvas, reference: Reference): ReadonlyArray<HTMLElement> => {
  const range = canvas.surface.textRangeOf(reference)
  if (!range) return []
  const link = elementOf(range.startContainer)?.closest("a")
  const marks = link ? [link] : wrapped(range)
  for (const mark of marks) {
    mark.classList.add("reference")
    referenceByMark.set(mark, reference)
  }
  setFound(canvas, marks, reference.matches.length > 0)
  return marks
}
