import { chunksOf } from "../../../src/domain/markdown/chunks.ts"
import { parseDocument } from "../../../src/domain/markdown/document.ts"
import { headingsOf } from "../../../src/domain/markdown/outline.ts"
import { parser } from "../../../src/domain/markdown/parser.ts"

export const chunksFor = (text: string, size: number, isComment = false) => {
  const document = parseDocument(text, { isComment })
  return [...chunksOf(document, headingsOf(document), size)]
}

export const htmlOf = (text: string, isComment = false): string =>
  chunksFor(text, Number.POSITIVE_INFINITY, isComment)[0]?.html ?? ""

const RUN = /<span data-s="(\d+)"(?: data-e="(\d+)")?>(.*?)<\/span>/gs

export const withoutPositions = (html: string): string => html.replace(RUN, "$3")

export const unescaped = (html: string): string =>
  html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&quot;", '"').replaceAll("&amp;", "&")

export const runsOf = (html: string) =>
  [...html.matchAll(RUN)].map(([, start, end, inner = ""]) => {
    const shown = unescaped(inner)
    return { shown, start: Number(start), end: Number(end ?? Number(start) + shown.length), isAtom: end !== undefined }
  })

const ATOM = /^(&#?\w+;|\\\p{P}|\\\p{S}|!\[|<img|\$.*\$|\\[([].*\\[)\]])$/isu

/** Each way in which the rendering of `text` misplaces text, or shows text that has no position. */
export const misplaced = (text: string): ReadonlyArray<string> => {
  const html = htmlOf(text)
  const faults: Array<string> = []
  let previousEnd = 0
  for (const { shown, start, end, isAtom } of runsOf(html)) {
    const source = text.slice(start, end)
    // A code span shows a line feed as a space.
    const matches = isAtom ? ATOM.test(source) : source.replaceAll("\n", " ") === shown.replaceAll("\n", " ")
    if (!matches || start < previousEnd) faults.push(`${JSON.stringify(shown)} at ${start}: ${JSON.stringify(source)}`)
    previousEnd = end
  }
  const unplaced = html.replace(RUN, "").replace(/<[^>]*>|\s/g, "")
  return unplaced === "" ? faults : [...faults, `no position: ${unplaced}`]
}

// Markup that is spelt with letters or digits, and that the page draws in its own way.
const DRAWN = /\d+[.)](?=\s|$)|\[[xX]\]|:::question/g
const SIGN = /<\/?(\w+)| (?:href|data-src|data-label)="([^"]*)"/g

/**
 * The words of `text` that its rendering neither shows nor has a sign for. A sign is an element, for its name; a link or
 * picture, for its target; the label on a block of code; and a definition, for the references to it.
 */
export const unseenWords = (text: string, isComment = false): ReadonlyArray<string> => {
  const html = htmlOf(text, isComment)
  const hidden = text.replace(DRAWN, (markup) => " ".repeat(markup.length)).split("")
  for (const { start, end } of runsOf(html)) hidden.fill(" ", start, end)
  const signs = [
    ...Array.from(html.matchAll(SIGN), ([, element, value = ""]) => element ?? parser.utils.lib.mdurl.decode(value)),
    ...runsOf(html.match(/<div class="definition">.*?<\/div>/gs)?.join("") ?? "").map(({ shown }) => shown)
  ]
    .join(" ")
    .toUpperCase()
  const unshown = hidden.join("").replace(/ (?:href|src)=|%[\dA-F]{2}/g, " ")
  const words = parser.utils.unescapeAll(unshown).match(/[\p{L}\p{N}]+/gu) ?? []
  return words.filter((word) => !signs.includes(word.toLowerCase().toUpperCase()))
}
