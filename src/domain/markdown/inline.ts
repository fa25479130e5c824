import type { Token } from "markdown-it"
import { inlineTokens, type MarkdownDocument, plainText } from "./document.ts"
import { afterSpaces, type Excerpt, sourceAt, sourceSpan, writeAside, writeBreak, writeText } from "./excerpt.ts"
import { idFor } from "./ids.ts"
import { meantBreaks } from "./lineBreaks.ts"
import { IS_COMMENT, parser } from "./parser.ts"
import type { RawHtml } from "./rawHtml.ts"
import { isPlainTarget } from "./targets.ts"
import { escapeHtml, type HtmlWriter } from "./writer.ts"

export interface Rendering {
  readonly document: MarkdownDocument
  readonly out: HtmlWriter
  readonly rawHtml: RawHtml
  /** The labels of the footnotes that have been referred to so far. */
  readonly citedFootnotes: Set<string>
}

// Browsers flatten deep trees, which would part text from its position.
const DEEPEST_EMPHASIS = 40

const tagOf = (token: Token): string =>
  token.nesting < 0 ? `</${token.tag}>` : `<${token.tag}${parser.renderer.renderAttrs(token)}>`

// With `data-src`, nothing is fetched before the page has judged the source.
const imageOf = (token: Token): string => {
  const value = (name: string) => escapeHtml(String(token.attrGet(name)))
  const title = token.attrGet("title") === null ? "" : ` title="${value("title")}"`
  return `<img data-src="${value("src")}" alt="${escapeHtml(plainText([token]))}"${title} />`
}

const bracketWidth = (link: Token): number => (link.markup === "linkify" ? 0 : 1)

const WEB_TARGET = /^(?:https?:|mailto:|data:image\/)/i

/** Inline tokens have no positions, but they cover their content in order, so a cursor finds each one. */
class InlineWriter {
  private readonly out: HtmlWriter
  private breaks: ReadonlySet<number> | undefined
  private linkTarget = ""

  /** `base` is where in the excerpt parsing began. */
  constructor(
    private readonly rendering: Rendering,
    private readonly excerpt: Excerpt,
    private readonly base: number
  ) {
    this.out = rendering.out
  }

  /** Writes the token that starts at `at` in the excerpt, and returns where it ends. */
  write(token: Token, at: number): number {
    const { out, excerpt } = this
    const { content, markup } = token
    const notedEnd = this.base + Number(token.meta?.end)
    const literalEnd = this.rendering.document.env[IS_COMMENT] ? this.literalEnd(token, at, notedEnd) : undefined
    if (literalEnd !== undefined) {
      writeText(out, excerpt, excerpt.content.slice(at, literalEnd), at)
      return literalEnd
    }
    switch (token.type) {
      case "text":
        writeText(out, excerpt, content, at)
        return at + content.length
      case "text_special":
        if (content === markup) writeText(out, excerpt, content, at)
        else out.atom(escapeHtml(content), sourceSpan(excerpt, at, at + markup.length))
        return at + markup.length
      case "softbreak":
      case "hardbreak":
        return this.writeLineEnd(token, excerpt.content.indexOf("\n", at))
      case "code_inline":
        this.begin("`", at, "<code>")
        // Backticks and padding are the same on both sides.
        writeText(out, excerpt, content, (at + notedEnd - content.length) / 2)
        this.finish("`", notedEnd, "</code>")
        return notedEnd
      case "link_open":
        this.linkTarget = String(token.attrGet("href"))
        this.begin("[", at, tagOf(token))
        return at + bracketWidth(token)
      case "link_close": {
        const end = token.info === "auto" ? at + bracketWidth(token) : notedEnd
        const hasText = this.finish("[", end, tagOf(token))
        if (token.info !== "auto") this.writeTail(this.linkTarget, at + "]".length, end, hasText)
        return end
      }
      case "image":
        this.writeImage(token, at, notedEnd)
        return notedEnd
      case "math":
        out.atom(`<code class="math">${escapeHtml(content)}</code>`, sourceSpan(excerpt, at, at + content.length))
        return at + content.length
      case "html_inline":
        this.rendering.rawHtml.write(excerpt, content, at)
        return at + content.length
      case "footnote_ref":
        return this.writeCitation(String(token.meta?.label), at)
      default:
        if (token.level >= DEEPEST_EMPHASIS) writeText(out, excerpt, markup, at)
        else if (token.nesting > 0) this.begin(markup, at, tagOf(token))
        else this.finish(markup, at + markup.length, tagOf(token))
        return at + markup.length
    }
  }

  /** Where a token ends that a comment shows as typed: a tag, an entity, or what only looks like a link, as `a[i](x)`. */
  private literalEnd(token: Token, at: number, notedEnd: number): number | undefined {
    const { type, info, content, markup } = token
    if (type === "html_inline") return at + content.length
    if (type === "text_special" && info === "entity") return at + markup.length
    if (type === "image") return WEB_TARGET.test(String(token.attrGet("src"))) ? undefined : notedEnd
    if (type === "link_open") this.linkTarget = String(token.attrGet("href"))
    if (!type.startsWith("link_") || WEB_TARGET.test(this.linkTarget)) return undefined
    return type === "link_open" || info === "auto" ? at + bracketWidth(token) : notedEnd
  }

  private begin(name: string, start: number, html: string): void {
    this.out.begin(name, sourceAt(this.excerpt, start))
    this.out.markup(html)
  }

  private finish(name: string, end: number, html: string): boolean {
    this.out.markup(html)
    return this.out.finish(name, sourceAt(this.excerpt, end - 1) + 1)
  }

  private writeLineEnd({ type }: Token, at: number): number {
    const { out, excerpt, base } = this
    this.breaks ??= meantBreaks(excerpt.content.slice(base))
    if (this.breaks.has(at - base)) return writeBreak(out, excerpt, at)
    if (type === "hardbreak") out.markup("<br />")
    writeText(out, excerpt, "\n", at)
    return afterSpaces(excerpt.content, at + 1)
  }

  /** Shows the title in `(target "title")`, and the target too unless something on the page stands for it. */
  private writeTail(target: string, start: number, end: number, hasSign: boolean): void {
    const tail = this.excerpt.content.slice(start, end)
    if (!hasSign || !isPlainTarget(target, tail)) writeAside(this.out, this.excerpt, start, end)
    else if (tail.startsWith("(")) {
      const afterBlanks = (from: number): number => from + tail.slice(from).search(/[^ \t\n]/)
      const { ok, pos } = parser.helpers.parseLinkDestination(tail, afterBlanks(1), tail.length)
      if (ok) writeAside(this.out, this.excerpt, start + afterBlanks(pos), end - ")".length)
    }
  }

  /** The picture stands for `![`, so that its description can follow as text. Selecting the picture takes it all. */
  private writeImage(image: Token, start: number, end: number): void {
    const source = String(image.attrGet("src"))
    const [altStart, altEnd] = [start + "![".length, start + "![".length + image.content.length]
    this.begin("![", start, "")
    this.out.atom(imageOf(image), sourceSpan(this.excerpt, start, altStart))
    this.finish("![", end, "")
    writeAside(this.out, this.excerpt, altStart, altEnd)
    this.writeTail(source, altEnd + "]".length, end, image.content.trim() !== "" || source.startsWith("data:"))
  }

  private writeCitation(label: string, start: number): number {
    const { citedFootnotes } = this.rendering
    const end = start + `[^${label}]`.length
    const id = citedFootnotes.has(label) ? "" : ` id="${escapeHtml(idFor(`fnref-${label}`))}"`
    citedFootnotes.add(label)
    this.begin("[^", start, `<sup class="footnote-ref"><a href="#fn-${escapeHtml(label)}"${id}>`)
    writeText(this.out, this.excerpt, label, start + "[^".length)
    this.finish("[^", end, "</a></sup>")
    return end
  }
}

export const writeInline = (rendering: Rendering, excerpt: Excerpt, from: number): void => {
  const writer = new InlineWriter(rendering, excerpt, from)
  let at = from
  for (const token of inlineTokens(rendering.document, excerpt.content.slice(from))) at = writer.write(token, at)
}
