import { escapeAttribute } from "entities/escape"
import type { DefaultTreeAdapterTypes as Tree } from "parse5"
import { entryOf } from "./entries.ts"
import { headStartOf } from "./inject.ts"
import { attributeRewrite, collecting, contentRewrite, isLink, type Replacement, type Visit } from "./references.ts"
import { SOURCE_ATTRIBUTE, UNSHOWN } from "./sourceMap.ts"
import { attributeOf, eachElement, textsIn } from "./tree.ts"
import { Utf8Writer } from "./Utf8Writer.ts"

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

/** What a page refers to, as seen from its frame. */
export interface PageAssets {
  readonly base: string
  readonly references: ReadonlyArray<string>
}

/** Goes through a page, and gives its assets with the changes that bring them under the frame's `prefix`. */
const survey = (source: string, prefix: string, visit: Parameters<typeof eachElement>[1] = () => {}) => {
  const references: Array<string> = []
  const replacements: Array<Replacement> = []
  const collect = collecting(prefix, references)
  let base: string | undefined
  eachElement(source, (element, region) => {
    if (element.tagName === "base") base ??= attributeOf(element, "href") ?? ""
    for (const replacement of withReferences(source, element, collect)) replacements.push(replacement)
    visit(element, region)
  })
  return { replacements, assets: { base: collecting(prefix, [])(base ?? ""), references } }
}

export const assetsOf = (source: string, prefix: string): PageAssets => survey(source, prefix).assets

/**
 * The page as its frame gets it. Ahead of its own scripts stand the source map and the script at `bridge`, and each
 * element has its index in the map as an attribute. Nothing else changes but references that start with `/`.
 */
export const framePage = (source: string, prefix: string, bridge: string) => {
  const entryText = (element: Tree.Element): string =>
    JSON.stringify(entryOf(source, element)).replaceAll("<", "\\u003c")
  const entries = new Utf8Writer()
  let bodyEntry = ""
  const indexAt = new Map<number, number>()
  const { replacements, assets } = survey(source, prefix, (element, region) => {
    if (region === "outside" && element.tagName === "body") bodyEntry = entryText(element)
    const tag = element.sourceCodeLocation?.startTag
    if (region !== "body" || !tag || UNSHOWN.has(element.tagName)) return
    // Right after the name is the one place where an attribute cannot run into another.
    const at = tag.startOffset + source.slice(tag.startOffset, tag.endOffset).search(/[\t\n\f />]/)
    if (indexAt.has(at)) return
    indexAt.set(at, indexAt.size + 1)
    entries.write(`,${entryText(element)}`)
  })

  const marks = Int32Array.from(indexAt.keys()).sort()
  const page = new Utf8Writer()
  let [done, marked] = [0, 0]
  const copyUpTo = (end: number): void => {
    for (let at = marks[marked]; at !== undefined && at <= end; at = marks[++marked]) {
      if (at < done) continue
      page.write(`${source.slice(done, at)} ${SOURCE_ATTRIBUTE}="${indexAt.get(at)}"`)
      done = at
    }
    page.write(source.slice(done, end))
  }
  const head = { start: headStartOf(source), end: headStartOf(source), text: "" }
  for (const replacement of [head, ...replacements].sort((a, b) => a.start - b.start)) {
    // The parser may make two elements of one tag.
    if (replacement.start < done) continue
    copyUpTo(replacement.start)
    page.write(replacement.text)
    done = replacement.end
    if (replacement !== head) continue
    page.write(`<script type="application/json">[${bodyEntry}`)
    page.append(entries)
    page.write(`]</script><script src="${bridge}"></script>`)
  }
  copyUpTo(source.length)
  return { body: page.parts(), assets }
}

/** Where the page's links lead, as they are written. */
export const linksOf = (source: string): ReadonlyArray<string> => {
  const links: Array<string> = []
  eachElement(source, (element) => {
    const target = isLink(element) ? attributeOf(element, "href") : undefined
    if (target !== undefined) links.push(target)
  })
  return links
}
