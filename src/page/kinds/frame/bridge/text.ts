import { UNSHOWN } from "../../../../domain/html/sourceMap.ts"
import { LONGEST_TEXT } from "../../../../domain/protocol/frameProtocol.ts"
import { type Point, pointIn, textNodesIn } from "../../../rendering/textNodes.ts"

export const isShown = ({ parentElement: parent }: Text): boolean =>
  parent !== null &&
  !UNSHOWN.has(parent.localName) &&
  (parent.checkVisibility() || getComputedStyle(parent).display === "contents")

export const joinedText = (nodes: ReadonlyArray<Text>): string => nodes.map(({ data }) => data).join("")

const LONGEST_ELEMENT_TEXT = 300

export const shortened = (text: string, most: number): string =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, most)
    .replace(/\p{Surrogate}$/u, "")

export const wordsOf = (element: Element): string => {
  // A field's value is left out: it may be a password.
  const labels = ["alt", "aria-label", "placeholder", "title"].map((name) => element.getAttribute(name))
  // biome-ignore lint/performance/useDomNodeTextContent: it is the rendered text that is wanted
  const words = [element instanceof HTMLElement ? element.innerText : element.textContent, ...labels]
  const text = shortened(words.find((word) => word?.trim()) ?? "", LONGEST_TEXT)
  return text.length > LONGEST_ELEMENT_TEXT ? `${shortened(text, LONGEST_ELEMENT_TEXT)}…` : text
}

export const between = (start: Point | undefined, end: Point | undefined): Range | undefined => {
  if (!start || !end) return undefined
  const range = new Range()
  range.setStart(...start)
  range.setEnd(...end)
  return range
}

/** A range from its first visible character to its last. Nothing if it has none. */
export const trimmed = (range: Range): Range | undefined => {
  const root = range.commonAncestorContainer
  const parts = (root instanceof Text ? [root] : textNodesIn(root)).flatMap((node) => {
    const from = node === range.startContainer ? range.startOffset : 0
    const text = node.data.slice(from, node === range.endContainer ? range.endOffset : undefined)
    return text.trim() !== "" && range.intersectsNode(node) ? { node, from, text } : []
  })
  const [first, last] = [parts.find(({ node }) => isShown(node)), parts.findLast(({ node }) => isShown(node))]
  return between(
    first && [first.node, first.from + first.text.search(/\S/)],
    last && [last.node, last.from + last.text.trimEnd().length]
  )
}

/** Where a text shows in an element. Styles change white space and letter case, so neither counts. */
export const rangesOf = (text: string, element: Element): ReadonlyArray<Range> => {
  const nodes = textNodesIn(element).filter(isShown)
  const letters = [...text.replace(/\s/g, "")].map((letter) => letter.replace(/[$()*+.?[\\\]^{|}]/, "\\$&"))
  if (letters.length === 0) return []
  return [...joinedText(nodes).matchAll(new RegExp(letters.join("\\s*"), "gi"))].flatMap(
    ({ 0: found, index }) => between(pointIn(nodes, index, "start"), pointIn(nodes, index + found.length, "end")) ?? []
  )
}
