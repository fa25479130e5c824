import DOMPurify from "dompurify"
import { PLAIN_ATTRIBUTES } from "../../domain/markdown/attributes.ts"
import type { Chunk } from "../../domain/markdown/chunks.ts"
import { ALLOWED_TAGS } from "../../domain/markdown/tags.ts"
import { labelInvisible } from "./invisible.ts"

// The renderer has already rebuilt the document's tags from allowed parts. This is a second line of defence, so it
// also has to let through what the renderer itself writes.
const RENDERER_ATTRIBUTES =
  "aria-label checked class data-e data-label data-s data-src data-task disabled height href id type width"

const sanitised = (html: string): DocumentFragment | null =>
  DOMPurify.sanitize(html, {
    ALLOWED_TAGS: [...ALLOWED_TAGS, "input"],
    ALLOWED_ATTR: [...PLAIN_ATTRIBUTES, ...RENDERER_ATTRIBUTES.split(" ")],
    ADD_URI_SAFE_ATTR: ["data-src"],
    ALLOW_ARIA_ATTR: false,
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true
  })

export const chunkElement = ({ html, hasRawHtml }: Chunk): HTMLElement => {
  const element = document.createElement("div")
  element.className = "chunk"
  if (hasRawHtml) element.append(sanitised(html) ?? html)
  else element.innerHTML = html
  labelInvisible(element)
  for (const block of element.querySelectorAll(":scope > :not(pre, [dir])")) block.setAttribute("dir", "auto")
  for (const table of element.querySelectorAll("table")) {
    const scroller = document.createElement("div")
    scroller.className = "table-scroller"
    table.replaceWith(scroller)
    scroller.append(table)
  }
  // Safari does not let the keyboard reach a scrolling box otherwise.
  for (const scroller of element.querySelectorAll<HTMLElement>("pre, .table-scroller")) scroller.tabIndex = 0
  return element
}
