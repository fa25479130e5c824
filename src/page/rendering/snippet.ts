import { chunksOf } from "../../domain/markdown/chunks.ts"
import { parseDocument } from "../../domain/markdown/document.ts"
import { withLineFeeds } from "../../domain/text/lines.ts"
import { chunkElement } from "./chunkElement.ts"
import { highlighterFor } from "./fences.ts"
import { prepareLinks } from "./links.ts"

/** Markdown that is not under review, such as a comment or an answer. It loads nothing, and leads only to the web. */
export const snippetElements = (text: string, options?: { readonly isComment: boolean }): ReadonlyArray<HTMLElement> =>
  [...chunksOf(parseDocument(withLineFeeds(text), options), [], Number.POSITIVE_INFINITY)].map((chunk) => {
    const element = chunkElement(chunk)
    prepareLinks(element)
    for (const link of element.querySelectorAll("a:not([target])")) link.removeAttribute("href")
    for (const named of element.querySelectorAll("[id]")) named.removeAttribute("id")
    for (const heading of element.querySelectorAll("h1, h2, h3, h4, h5, h6")) heading.ariaLevel = "3"
    return element
  })

/** Code whose colours fail to load stays readable as plain text. */
export const highlightFences = (part: Element): void => {
  for (const code of part.querySelectorAll<HTMLElement>('pre > code[class^="language-"]'))
    highlighterFor(code.className.slice("language-".length).toLowerCase())?.(code).catch(() => {})
}
