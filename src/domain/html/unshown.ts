import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Tree } from "parse5"
import { invisibleRuns } from "../text/invisible.ts"
import { MOST_UNSHOWN, type Unshown } from "./sourceMap.ts"
import { attributeOf, eachElement, textsIn } from "./tree.ts"

const hasWords = (text: string): boolean => /\p{L}/u.test(text)

/** It may also match inside a string, whose words are not on the page either. */
const CODE_COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?<=^|[\s;])\/\/.*(?:\s+\/\/.*)*/g

const isCode = (element: Tree.Element): boolean =>
  element.tagName === "style" ||
  (element.tagName === "script" && /^(module|importmap|.*script)?$/i.test(attributeOf(element, "type") ?? ""))

const NEVER_DRAWN = ["script", "template", "noscript"]

const whole = (kind: Unshown["kind"], { sourceCodeLocation: at }: Tree.ChildNode): ReadonlyArray<Unshown> =>
  at ? [{ kind, start: at.startOffset, end: at.endOffset }] : []

const commentsIn = ({ childNodes }: Tree.ParentNode): ReadonlyArray<Unshown> =>
  childNodes.flatMap((node) =>
    defaultTreeAdapter.isCommentNode(node) && hasWords(node.data) ? whole("comment", node) : []
  )

const codeCommentsIn = (source: string, { sourceCodeLocation: at }: Tree.TextNode): ReadonlyArray<Unshown> =>
  [...(at ? source.slice(at.startOffset, at.endOffset) : "").matchAll(CODE_COMMENT)].flatMap(({ 0: text, index }) => {
    const start = (at?.startOffset ?? 0) + index
    return hasWords(text) ? { kind: "comment" as const, start, end: start + text.length } : []
  })

const unshownOf = (source: string, element: Tree.Element): ReadonlyArray<Unshown> => {
  if (isCode(element)) return textsIn(element).flatMap((text) => codeCommentsIn(source, text))
  if (!NEVER_DRAWN.includes(element.tagName)) return commentsIn(element)
  const { startTag, endOffset } = element.sourceCodeLocation ?? {}
  const content = source.slice(startTag?.endOffset, element.sourceCodeLocation?.endTag?.startOffset ?? endOffset)
  return hasWords(content) ? whole("hidden", element) : []
}

/** What an agent reads in a page's source and no browser draws. What styles hide, only the running page can tell. */
export const unshownIn = (source: string): ReadonlyArray<Unshown> => {
  const found: Array<Unshown> = []
  const document = eachElement(source, (element, region) => {
    if (region !== "template") for (const unshown of unshownOf(source, element)) found.push(unshown)
  })
  return [
    ...commentsIn(document),
    ...found,
    ...invisibleRuns(source).map(({ start, end }) => ({ kind: "invisible" as const, start, end }))
  ]
    .sort((a, b) => a.start - b.start)
    .slice(0, MOST_UNSHOWN)
}
