import {
  entryHolding,
  type Side,
  SOURCE_ATTRIBUTE,
  type SourceEntry,
  shownOffset,
  sourceOffset,
  spanOfEntry,
  UNSHOWN
} from "../../../../domain/html/sourceMap.ts"
import { LONGEST_TEXT, type Spot } from "../../../../domain/protocol/frameProtocol.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import type { Point } from "../../../rendering/textNodes.ts"
import { elementOf, pointIn } from "../../../rendering/textNodes.ts"
import { currentRoute, sourceMap, upstream } from "./context.ts"
import { elementMeant, withSetting } from "./lookalikes.ts"
import { elementAt, selectorOf } from "./selector.ts"
import { between, joinedText, rangesOf, shortened, wordsOf } from "./text.ts"

// From the DOM to a spot, and back.

export type Shape = Range | Element

const entryFor = (element: Element): SourceEntry | undefined =>
  sourceMap[element === document.body ? 0 : Number(element.getAttribute(SOURCE_ATTRIBUTE) ?? -1)]

export const spanOf = (element: Element): Span | undefined => {
  const entry = entryFor(element)
  return entry && spanOfEntry(entry)
}

/** An element's text without that of other written elements. Wrappers that a script added are seen through. */
const ownNodes = (element: Element): ReadonlyArray<Text> =>
  [...element.childNodes].flatMap((child) => {
    if (child instanceof Text) return child
    return child instanceof Element && !entryFor(child) && !UNSHOWN.has(child.localName) ? ownNodes(child) : []
  })

const offsetAt = ([node, offset]: Point, side: Side): number | undefined => {
  const owner = node.parentElement?.closest(`body, [${SOURCE_ATTRIBUTE}]`)
  const entry = owner && entryFor(owner)
  if (!owner || !entry) return undefined
  const nodes = ownNodes(owner)
  const before = joinedText(nodes.slice(0, nodes.indexOf(node as Text))).length
  return sourceOffset(entry, joinedText(nodes), before + offset, side)
}

export const holderOf = (shape: Shape): Element =>
  elementOf(shape instanceof Range ? shape.commonAncestorContainer : shape) as Element

/** `range` must start and end in text. */
export const spotOfText = (range: Range, visible: string): Spot => {
  const start = offsetAt([range.startContainer, range.startOffset], "start")
  const end = offsetAt([range.endContainer, range.endOffset], "end")
  const span = start !== undefined && end !== undefined && start < end ? { start, end } : undefined
  const text = shortened(visible, LONGEST_TEXT)
  const isBefore = (other: Range): boolean => other.compareBoundaryPoints(Range.START_TO_START, range) < 0
  const occurrence = span ? undefined : rangesOf(text, holderOf(range)).filter(isBefore).length + 1
  const holder = holderOf(range)
  return withSetting({ span, route: currentRoute(), selector: selectorOf(holder), text, occurrence }, holder)
}

export const spotOfElement = (element: Element): Spot =>
  withSetting(
    { span: spanOf(element), route: currentRoute(), selector: selectorOf(element), text: wordsOf(element) },
    element
  )

const written = (index: number): Element | undefined =>
  index === 0 ? document.body : elementAt(`[${SOURCE_ATTRIBUTE}="${index}"]`)

const pointAt = (offset: number, side: Side): Point | undefined => {
  const index = entryHolding(sourceMap, side === "start" ? offset : offset - 1)
  const [entry, owner] = [sourceMap[index], written(index)]
  const nodes = owner ? ownNodes(owner) : []
  const at = entry && shownOffset(entry, joinedText(nodes), offset, side)
  return at === undefined ? undefined : pointIn(nodes, at, side)
}

const isOnThisRoute = ({ route }: Spot): boolean => !upstream || route === currentRoute()

export const shapeOf = (spot: Spot): Shape | undefined => {
  const { span, text, occurrence } = spot
  if (span) {
    const whole = sourceMap.findIndex(([start, end]) => start === span.start && end > start)
    return whole >= 0 ? written(whole) : between(pointAt(span.start, "start"), pointAt(span.end, "end"))
  }
  const element = isOnThisRoute(spot) ? elementMeant(spot) : undefined
  return element && occurrence ? rangesOf(text, element)[occurrence - 1] : element
}
