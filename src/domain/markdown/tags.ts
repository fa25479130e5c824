import type { Token } from "markdown-it"
import type { Span } from "../text/lines.ts"

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(" "))

/** Elements that stay open across Markdown blocks. */
export const CONTAINERS = setOf("blockquote center details div dl figure ol pre section table ul")
export const VOID = setOf("br col hr img source wbr")
/** Elements that the next of their kind closes, so that leaving them open does not nest. */
export const SELF_ENDING = setOf("a caption colgroup dd dt li p tbody td tfoot th thead tr")
/** Elements that mark up words, as emphasis does. */
export const PHRASES = setOf(
  "a abbr b bdi cite code del dfn em i ins kbd mark q ruby s samp small span strike strong sub sup time tt u var"
)
const OTHERS = setOf("figcaption h1 h2 h3 h4 h5 h6 picture rp rt summary")

/** The elements that a document may use. Any other tag is shown as text. */
export const ALLOWED_TAGS: ReadonlySet<string> = new Set([
  ...CONTAINERS,
  ...VOID,
  ...SELF_ENDING,
  ...PHRASES,
  ...OTHERS
])

export interface Tag extends Span {
  readonly kind: "tag"
  readonly name: string
  readonly closing: boolean
  /** As written. */
  readonly attributes: string
}

export type HtmlPart = Tag | (Span & { readonly kind: "text" | "entity" | "comment" })

const ATTRIBUTE = /([a-z_:@][\w:.-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>`]+)))?/gi
export const ENTITY = /&(?:#x[\da-f]{1,6}|#\d{1,7}|[a-z][a-z\d]{1,31});/gi
const MARKUP = new RegExp(
  `<!--|${ENTITY.source}|<(?<slash>/?)(?<name>[a-z][a-z\\d-]*)(?<attributes>(?:\\s+${ATTRIBUTE.source})*)\\s*/?>`,
  "gi"
)

export interface Attribute extends Span {
  /** In lower case. */
  readonly name: string
  /** With entities still encoded. */
  readonly value: string | undefined
}

/** In their order, placed as the tag is. */
export const attributesOf = ({ attributes, start, name: element }: Tag): ReadonlyArray<Attribute> =>
  [...attributes.matchAll(ATTRIBUTE)].map(({ 0: written, 1: name = "", 2: double, 3: single, 4: bare, index }) => {
    const from = start + `<${element}`.length + index
    return { name: name.toLowerCase(), value: double ?? single ?? bare, start: from, end: from + written.length }
  })

const SWITCHES = setOf("open reversed hidden nowrap noshade compact markdown download")
/** With no attributes these mean nothing as HTML, and they are common placeholders. */
const NEED_ATTRIBUTES = setOf("col img source")

/** `<table name>` and `<time of day>` are placeholders, and `<Code>` is a component. */
const isHtml = (tag: Tag, writtenName: string): boolean => {
  if (!ALLOWED_TAGS.has(tag.name) || /^[A-Z].*[a-z]/.test(writtenName)) return false
  if (tag.attributes === "") return !NEED_ATTRIBUTES.has(tag.name)
  return !tag.closing && attributesOf(tag).some(({ name, value }) => value !== undefined || SWITCHES.has(name))
}

const partFor = (html: string, match: RegExpExecArray, lastCommentEnd: number): HtmlPart | undefined => {
  const start = match.index
  const end = start + match[0].length
  if (match[0].startsWith("&")) return { kind: "entity", start, end }
  if (match[0] === "<!--") {
    return lastCommentEnd < start + 2 ? undefined : { kind: "comment", start, end: html.indexOf("-->", start + 2) + 3 }
  }
  const { slash, name: written = "", attributes = "" } = match.groups ?? {}
  const tag: Tag = { kind: "tag", name: written.toLowerCase(), closing: slash === "/", attributes, start, end }
  return isHtml(tag, written) ? tag : undefined
}

/** Cuts raw HTML into allowed tags, entities and comments. Everything else is text. */
export function* htmlParts(html: string): Generator<HtmlPart> {
  const lastCommentEnd = html.lastIndexOf("-->")
  let at = 0
  for (const match of html.matchAll(MARKUP)) {
    const part = match.index < at ? undefined : partFor(html, match, lastCommentEnd)
    if (!part) continue
    if (part.start > at) yield { kind: "text", start: at, end: part.start }
    yield part
    at = part.end
  }
  if (at < html.length) yield { kind: "text", start: at, end: html.length }
}

const CODE_BLOCK = /^\s*<(?:script|style|textarea)(?:[\s>]|$)/i

export const isShownAsCode = (html: string): boolean => CODE_BLOCK.test(html)

/** Where a document last closes each element, and under `-->` a comment. */
export type LastClosers = ReadonlyMap<string, number>

export const lastClosersIn = (text: string): LastClosers =>
  new Map(
    Array.from(text.matchAll(/<\/([a-z][a-z\d]*)|-->/gi), ({ 0: all, 1: name = all, index }) => [
      name.toLowerCase(),
      index
    ])
  )

/** Whether a tag at `offset` in the document is a bare one that nothing closes, such as the placeholder `<summary>`. */
export const isNeverClosed = ({ name, closing, attributes }: Tag, offset: number, closers: LastClosers): boolean =>
  !closing && attributes === "" && !VOID.has(name) && !SELF_ENDING.has(name) && (closers.get(name) ?? -1) < offset

/** What shows as text opens no HTML block, so the Markdown between `<example>` and `</example>` is still rendered. */
export const opensHtmlBlock = (text: string, at: number, lineEnd: number, closers: LastClosers): boolean => {
  if (text[at] !== "<") return false
  if (text.startsWith("<!--", at)) return (closers.get("-->") ?? -1) > at
  const line = text.slice(at, lineEnd)
  if (isShownAsCode(line)) return true
  // A tag may go on over several lines.
  const [first] = htmlParts(line.includes(">") ? line : `${/^<\/?[a-z\d-]*/i.exec(line)?.[0]} more="">`)
  return first?.kind === "tag" && !isNeverClosed(first, at, closers)
}

/** Turns into text the inline tags that are unknown, or bare and never closed: `List<T>`, `Option<A>`, `a <div>`. */
export const demoteLiteralTags = (tokens: ReadonlyArray<Token>): void => {
  const closersAhead = new Map<string, number>()
  for (const token of tokens.filter(({ type }) => type === "html_inline").reverse()) {
    const [part] = htmlParts(token.content)
    if (part?.kind === "comment") continue
    if (part?.kind !== "tag") {
      token.type = "text"
      continue
    }
    const closers = closersAhead.get(part.name) ?? 0
    if (part.closing || closers > 0) closersAhead.set(part.name, closers + (part.closing ? 1 : -1))
    else if (part.attributes === "" && !VOID.has(part.name)) token.type = "text"
  }
}
