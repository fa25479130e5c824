import type { ChangeMark } from "../../../domain/revisions/changes.ts"
import type { Spot } from "../../../domain/revisions/mark.ts"
import type { Span } from "../../../domain/text/lines.ts"
import { openDetailsAround } from "../gradual.ts"
import type { Surface } from "../surface.ts"
import { elementOf, textNodesIn } from "../textNodes.ts"
import { departure, ghost, removedBlocks, removedLines, removedRows, unshown } from "./removedText.ts"

// Marks only split and wrap text nodes and add elements that hold no text, so every offset stays as it was.

/** A text on the screen. After changing its DOM, call `refresh`. */
export interface MarkedText {
  readonly article: HTMLElement
  readonly surface: Surface
  readonly document: { readonly text: string }
  readonly refresh: () => void
}

const BLOCKS = "p, li, h1, h2, h3, h4, h5, h6, tr, pre, dt, dd, summary, .line"
const CONTAINERS = "li, ul, ol, blockquote, table, thead, .table-scroller, .drawing, .drawing > details, dl, .question"

const elementAt = (node: Node): Element => elementOf(node) as Element

const wrapped = ({ surface }: MarkedText, span: Span, className: string): Array<HTMLElement> => {
  const range = surface.textRangeOf(span)
  if (!range) return []
  const { startContainer, startOffset, endContainer, endOffset } = range
  const nodes = textNodesIn(elementAt(range.commonAncestorContainer)).filter(
    (node) =>
      range.intersectsNode(node) && node.parentElement?.closest("[data-s]") && !node.parentElement.closest("math")
  )
  return nodes.flatMap((node) => {
    const [start, end] = [node === startContainer ? startOffset : 0, node === endContainer ? endOffset : node.length]
    if (start >= end) return []
    if (end < node.length) node.splitText(end)
    const text = start > 0 ? node.splitText(start) : node
    const wrapper = Object.assign(document.createElement("ins"), { className })
    text.replaceWith(wrapper)
    wrapper.append(text)
    return wrapper
  })
}

/** A collapsed range in the shown text nearest to a spot. */
const rangeAt = ({ surface, document: { text } }: MarkedText, { at, side }: Spot): Range | undefined => {
  const following = side === "before" ? surface.textRangeOf({ start: at, end: text.length }) : undefined
  const range = following ?? surface.textRangeOf({ start: 0, end: at })
  range?.collapse(range === following)
  return range
}

const putInline = (range: Range, element: Element): void => {
  const host = elementAt(range.startContainer)
  // An atom's content is redrawn, a label's is hidden, and removed words do not belong in inserted ones.
  const closed = host.closest("[data-e]") ?? host.closest(".invisible") ?? host.closest("ins.mark")
  if (closed) closed[range.startOffset === 0 ? "before" : "after"](element)
  else range.insertNode(element)
}

/** Outside every list, quote or table that starts or ends with the block. */
const putBeside = (block: Element, side: Spot["side"], element: Element): void => {
  let outer = block
  const isAtEdge = (): boolean => {
    const neighbour = side === "before" ? outer.previousSibling : outer.nextSibling
    const element = side === "before" ? outer.previousElementSibling : outer.nextElementSibling
    return (
      (!element || element.matches("summary, .picture") || outer.matches("dt, dd")) &&
      !(neighbour instanceof Text && neighbour.data.trim())
    )
  }
  while (outer.parentElement?.matches(CONTAINERS) && isAtEdge()) outer = outer.parentElement
  if (outer.matches("tr")) outer = outer.closest(".table-scroller") ?? outer
  const item = outer.matches("li") ? Object.assign(document.createElement("li"), { className: "mark gone-item" }) : null
  item?.append(element)
  outer[side](item ?? element)
}

const drawAt = (canvas: MarkedText, mark: Extract<ChangeMark, Spot>): Array<HTMLElement> => {
  const range = rangeAt(canvas, mark)
  const host = range && elementAt(range.startContainer)
  const block = host?.closest(BLOCKS) ?? host?.closest("[data-s]")
  const side =
    range && mark.side === "before" && canvas.surface.textRangeOf({ start: mark.at, end: Infinity })
      ? "before"
      : "after"
  const inline = (element: HTMLElement): Array<HTMLElement> => {
    if (range) putInline(range, element)
    else canvas.article.append(element)
    return [element]
  }
  const between = (element: HTMLElement): Array<HTMLElement> => {
    if (!block) return inline(element)
    putBeside(block, side, element)
    return [element]
  }
  const isAmongLines = host?.closest("pre") && /(^|\n)$/.test(canvas.document.text.slice(mark.at - 1, mark.at))
  if (mark.kind === "unshown") return inline(unshown(mark.was, mark.now))
  if (mark.kind === "left") {
    const element = departure(mark.text, () => canvas.surface.reveal(mark.to)?.scrollIntoView({ block: "center" }))
    return (mark.isWhole && !isAmongLines ? between : inline)(element)
  }
  if (mark.form === "words") return inline(ghost("del", mark.text, "mark"))
  if (mark.form === "lines") return (host?.closest("pre, dd") ? inline : between)(removedLines(mark.text))
  if (mark.form === "blocks" || !block?.matches("tbody > tr")) return between(removedBlocks(mark.text))
  const rows = removedRows(mark.text)
  block[side](...rows)
  return rows
}

/** Gives the elements that it made. */
export const draw = (canvas: MarkedText, mark: ChangeMark): ReadonlyArray<HTMLElement> => {
  const elements =
    "at" in mark ? drawAt(canvas, mark) : wrapped(canvas, mark, `mark ${mark.kind}${mark.isWhole ? " whole" : ""}`)
  const [first] = elements
  for (const element of elements) if (mark.change !== undefined) element.dataset.change = String(mark.change)
  if (!first) return elements
  if (!("at" in mark) && mark.isWhole) first.closest(BLOCKS)?.setAttribute(`data-${mark.kind}`, "")
  if (mark.kind === "arrived" && mark.isFirst) putInline(startOf(first), ghost("span", "Moved here", "mark label"))
  // Nothing that changed stays folded away.
  openDetailsAround(first)
  first.closest(".drawing > details")?.toggleAttribute("open", true)
  return elements
}

const startOf = (element: Element): Range => {
  const range = new Range()
  range.setStart(element, 0)
  return range
}

export const erase = (article: HTMLElement): void => {
  for (const mark of article.querySelectorAll(".mark"))
    mark.replaceWith(...(mark.matches("ins") ? mark.childNodes : []))
  for (const name of ["data-inserted", "data-arrived"])
    for (const block of article.querySelectorAll(`[${name}]`)) block.removeAttribute(name)
  article.normalize()
}
