import { strikethrough, taskListItems } from "@joplin/turndown-plugin-gfm"
import { createDocument } from "@mixmark-io/domino"
import { Readability } from "@mozilla/readability"
import { parseHTML } from "linkedom"
import Turndown from "turndown"
import type { Article } from "../../targets/jina.ts"
import { tables } from "./tables.ts"
import { all, flattenCode, makeReferencesAbsolute, refuseDeepNesting, removeAll, removePermalinks } from "./tidy.ts"

const NEVER_TEXT = "script, style, template, svg"
const FURNITURE = "nav, aside, footer, body > header, [hidden], [role=navigation], [role=banner], [role=contentinfo]"

/** The extractor is made for articles, and may drop a reference page's tables or code. Then all of `main` is kept. */
const mainContent = (document: Document): HTMLElement => {
  // The first DOM parses as a browser does, but lacks what the extractor needs. The second has it the other way round.
  const copy = parseHTML(document.documentElement.outerHTML).document
  const extracted = createDocument(new Readability(copy, { keepClasses: true }).parse()?.content ?? "", true).body
  const whole = document.querySelector<HTMLElement>("main, [role=main]") ?? document.body
  removeAll(whole, FURNITURE)
  const blocks = (root: Element): number => all(root, "pre, th").length
  return extracted.hasChildNodes() && blocks(extracted) >= blocks(whole) ? extracted : whole
}

const markdownOf = (root: HTMLElement): string => {
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced", bulletListMarker: "-", hr: "---" })
  const escapeMarks = turndown.escape.bind(turndown)
  // Text that reads `<b>` or `&amp;` on the page has to read so in the review.
  turndown.escape = (text) => escapeMarks(text).replace(/<(?=[a-z/!?])|&(?=#?\w+;)/gi, "\\$&")
  return turndown.use([strikethrough, taskListItems, tables]).turndown(root).trim()
}

const LONGEST_APOLOGY = 300

/** An app before its scripts have run says only "Loading…", or asks for JavaScript. A forum's `noscript` holds its text. */
const isEmptyShell = (body: HTMLElement): boolean => {
  const text = (body.textContent ?? "").replace(/\s+/g, " ")
  if (text.length > LONGEST_APOLOGY || all(body, "img").some((image) => !image.closest("noscript"))) return false
  const shown = body.cloneNode(true) as HTMLElement
  removeAll(shown, "noscript")
  return /^\s*(loading[.…\s]*)?$/i.test(shown.textContent ?? "")
}

/** With a `url`, only the page's main content, its links and images made absolute. Without one, the whole body. */
export const htmlToMarkdown = (html: string, url?: string): Article => {
  const document = createDocument(html, true)
  if (!document.body) throw new Error("it is a set of frames, with no text of its own")
  refuseDeepNesting(document.documentElement)
  const title = document.title.trim()
  removeAll(document, NEVER_TEXT)
  removePermalinks(document)
  flattenCode(document)
  if (url === undefined) return { title, markdown: markdownOf(document.body) }
  if (isEmptyShell(document.body)) return { title, markdown: "" }
  makeReferencesAbsolute(document, url)
  return { title, markdown: markdownOf(mainContent(document)) }
}
