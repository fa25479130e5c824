import { escapeAttribute } from "entities/escape"
import type { DefaultTreeAdapterTypes as Tree } from "parse5"
import { entryOf } from "./entries.ts"
import { withFirstInHead } from "./inject.ts"
import {
  attributeRewrite,
  collecting,
  contentRewrite,
  isLink,
  type Replacement,
  replaced,
  type Visit
} from "./references.ts"
import { SOURCE_ATTRIBUTE, type SourceEntry, UNSHOWN } from "./sourceMap.ts"
import { attributeOf, elementsIn, parseHtml, textsIn } from "./tree.ts"

export { collecting, rewriteScript, rewriteStyle } from "./references.ts"
export { unshownIn } from "./unshown.ts"

const withReferences = (source: string, element: Tree.Element, visit: Visit): ReadonlyArray<Replacement> => {
  const inAttributes = element.attrs.flatMap(({ prefix, name, value }) => {
    const written = prefix ? `${prefix}:${name}` : name
    const at = element.sourceCodeLocation?.attrs?.[written]
    const next = attributeRewrite(element, name)?.(value, visit) ?? value
    return at && next !== value
      ? { start: at.startOffset, end: at.endOffset, text: `${written}="${escapeAttribute(next)}"` }
      : []
  })
  const rewrite = contentRewrite(element)
  const inContent = (rewrite ? textsIn(element) : []).flatMap(({ sourceCodeLocation: at }) =>
    at && rewrite
      ? { start: at.startOffset, end: at.endOffset, text: rewrite(source.slice(at.startOffset, at.endOffset), visit) }
      : []
  )
  return [...inAttributes, ...inContent]
}

export interface MarkedPage {
  /** The source, with each element's index in `map` as an attribute. */
  readonly html: string
  readonly map: ReadonlyArray<SourceEntry>
  /** What its `base` element says. */
  readonly base: string | undefined
}

/** Prepares an HTML file for its frame. Nothing changes but the attribute that is added, and what `visit` changes. */
export const markPage = async (source: string, visit: Visit): Promise<MarkedPage> => {
  const document = await parseHtml(source)
  const all = elementsIn(document, true)
  const body = all.find(({ tagName }) => tagName === "body")
  const marks = new Map<number, Replacement>()
  const map = body ? [entryOf(source, body)] : []
  for (const element of body ? elementsIn(body, false) : []) {
    const tag = element.sourceCodeLocation?.startTag
    if (!tag || UNSHOWN.has(element.tagName) || marks.has(tag.startOffset)) continue
    // Right after the name is the one place where an attribute cannot run into another.
    const at = tag.startOffset + source.slice(tag.startOffset, tag.endOffset).search(/[\t\n\f />]/)
    marks.set(tag.startOffset, { start: at, end: at, text: ` ${SOURCE_ATTRIBUTE}="${map.length}"` })
    map.push(entryOf(source, element))
  }
  const base = all.find(({ tagName }) => tagName === "base")
  return {
    html: replaced(source, [...marks.values(), ...all.flatMap((element) => withReferences(source, element, visit))]),
    map,
    base: base && attributeOf(base, "href")
  }
}

/** What a page refers to, as seen from its frame. */
export interface PageAssets {
  readonly base: string
  readonly references: ReadonlyArray<string>
}

export const assetsOf = async (source: string, prefix: string): Promise<PageAssets> =>
  (await framePage(source, prefix, "")).assets

/** The page as its frame gets it, with the source map and the script at `bridge` ahead of its own. */
export const framePage = async (source: string, prefix: string, bridge: string) => {
  const references: Array<string> = []
  const { html, map, base = "" } = await markPage(source, collecting(prefix, references))
  const data = `<script type="application/json">${JSON.stringify(map).replaceAll("<", "\\u003c")}</script>`
  return {
    body: new TextEncoder().encode(withFirstInHead(html, `${data}<script src="${bridge}"></script>`)),
    assets: { base: collecting(prefix, [])(base), references }
  }
}

/** Where the page's links lead, as they are written. */
export const linksOf = async (source: string): Promise<ReadonlyArray<string>> =>
  elementsIn(await parseHtml(source), true)
    .filter(isLink)
    .flatMap((link) => attributeOf(link, "href") ?? [])
