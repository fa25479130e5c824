import type { Token } from "markdown-it"
import type { MarkdownDocument } from "./document.ts"
import { cellExcerpt, type Excerpt, linesExcerpt, sourceAt, verbatimExcerpt, writeAside, writeText } from "./excerpt.ts"
import { writeFrontMatter } from "./frontMatter.ts"
import { idFor } from "./ids.ts"
import { type Rendering, writeInline } from "./inline.ts"
import { parser } from "./parser.ts"
import { isShownAsCode } from "./tags.ts"
import { escapeHtml } from "./writer.ts"

const TASK = /^\[([ xX])\](?:[ \t\n]+|$)/
const CALLOUT = /^\[!(note|tip|important|warning|caution)\](?:[ \t\n]+|$)/i

/** Matches the start of the paragraph with which the container at `index` opens. */
const markerOf = (tokens: ReadonlyArray<Token>, index: number): RegExpExecArray | null => {
  const type = tokens[index]?.type
  const pattern = type === "list_item_open" ? TASK : type === "blockquote_open" ? CALLOUT : undefined
  return pattern && tokens[index + 1]?.type === "paragraph_open" ? pattern.exec(tokens[index + 2]?.content ?? "") : null
}

const firstLineOf = (token: Token): number => token.map?.[0] ?? 0

/** Writes block tokens, which must come in order. */
export class BlockWriter {
  private readonly document: MarkdownDocument
  /** The latest item of each numbered list that is open, by its level. */
  private readonly numbers = new Map<number, { readonly written: number; readonly shown: number }>()

  constructor(
    private readonly rendering: Rendering,
    private readonly headingIds: ReadonlyMap<number, string>
  ) {
    this.document = rendering.document
  }

  write(token: Token, index: number): void {
    const { out, rawHtml } = this.rendering
    switch (token.type) {
      case "inline":
        this.writeContent(token, index)
        break
      case "fence":
        this.writeFence(token, index)
        break
      case "code_block":
        this.writeCode(token, firstLineOf(token), "")
        break
      case "html_block":
        if (isShownAsCode(token.content)) this.writeCode(token, firstLineOf(token), "html")
        else rawHtml.writeBlock(linesExcerpt(this.document, token.content, firstLineOf(token), "whole"))
        break
      case "reference_definition":
        out.markup('<div class="definition">')
        writeAside(
          out,
          linesExcerpt(this.document, token.content, firstLineOf(token), "whole"),
          0,
          token.content.length
        )
        out.markup("</div>\n")
        break
      case "front_matter":
        writeFrontMatter(out, token.markup, token.content)
        break
      case "footnote_reference_open": {
        const label = String(token.meta?.label)
        out.markup(`<div class="footnote" id="${escapeHtml(idFor(`fn-${label}`))}">`)
        out.markup(`<a href="#fnref-${escapeHtml(label)}">`)
        out.text(label, this.startOf(index) + "[^".length)
        out.markup("</a>\n<div>")
        break
      }
      case "footnote_reference_close":
        out.markup("</div></div>\n")
        break
      default:
        this.prepare(token, index)
        out.markup(parser.renderer.renderToken(this.document.tokens, index, parser.options))
    }
  }

  nextNumberAt(level: number): number {
    return (this.numbers.get(level)?.shown ?? 0) + 1
  }

  private startOf(index: number): number {
    return this.document.blockStarts.get(index) ?? 0
  }

  private prepare(token: Token, index: number): void {
    const marker = markerOf(this.document.tokens, index)
    if (marker) token.attrSet("class", token.tag === "li" ? "task" : `callout ${marker[1]?.toLowerCase()}`)
    else if (token.type === "heading_open") token.attrSet("id", this.headingIds.get(this.startOf(index)) ?? "")
    else if (token.type === "th_open" || token.type === "td_open") {
      token.attrs = token.attrs?.map(([, style]) => ["align", String(style).replace("text-align:", "")]) ?? null
    } else if (token.type === "ordered_list_open") this.numbers.delete(token.level + 1)
    if (token.type === "list_item_open" && token.info !== "") this.number(token)
  }

  /** "Step 5" has to be the same step for the person and the agent. Only a repeated number, as in `1. 1. 1.`, counts on. */
  private number(item: Token): void {
    const written = Number(item.info)
    const previous = this.numbers.get(item.level)
    const shown = written === previous?.written ? previous.shown + 1 : written
    if (previous && shown !== previous.shown + 1) item.attrSet("value", String(shown))
    this.numbers.set(item.level, { written, shown })
  }

  private excerptOf(inline: Token, index: number): Excerpt {
    const { text, tokens } = this.document
    const { content } = inline
    if (!inline.map)
      return cellExcerpt(text, content, { start: Number(inline.meta?.start), end: Number(inline.meta?.end) })
    const opening = tokens[index - 1]?.markup ?? ""
    return opening.startsWith("#")
      ? verbatimExcerpt(content, text.indexOf(content, this.startOf(index - 1) + opening.length))
      : linesExcerpt(this.document, content, firstLineOf(inline), "trimmed")
  }

  private writeContent(inline: Token, index: number): void {
    const { out } = this.rendering
    const excerpt = this.excerptOf(inline, index)
    const [marker = "", word = ""] = markerOf(this.document.tokens, index - 2) ?? []
    if (marker.startsWith("[!")) {
      out.markup('<strong class="callout-title">')
      writeText(out, excerpt, word, "[!".length)
      out.markup("</strong>\n")
    } else if (marker !== "") {
      const state = word === " " ? 'aria-label="Open task"' : 'aria-label="Finished task" checked'
      out.markup(`<input type="checkbox" disabled ${state} data-task="${sourceAt(excerpt, 0)}" />`)
    }
    writeInline(this.rendering, excerpt, marker.length)
    out.endBlock()
  }

  /** A language's name is a label on the code. Anything more after the fence is a caption. */
  private writeFence(fence: Token, index: number): void {
    const { out } = this.rendering
    const [language = ""] = parser.utils
      .unescapeAll(fence.info)
      .trim()
      .split(/\s|(?<=\w)[:{,]/)
    const info = fence.info.replace(/^[ \t]+/, "")
    const hasCaption = !/^[\w+#.-]{0,16}[ \t]*$/.test(info)
    if (hasCaption) {
      out.markup('<div class="caption">')
      out.text(info, this.startOf(index) + fence.markup.length + fence.info.length - info.length)
      out.markup("</div>\n")
    }
    this.writeCode(fence, firstLineOf(fence) + 1, language, hasCaption ? "" : language)
  }

  private writeCode({ content }: Token, firstLine: number, language: string, label = ""): void {
    const { out } = this.rendering
    out.markup(label === "" ? "<pre>" : `<pre data-label="${escapeHtml(label)}">`)
    out.markup(language === "" ? "<code>" : `<code class="language-${escapeHtml(language)}">`)
    writeText(out, linesExcerpt(this.document, content, firstLine, "whole"), content, 0)
    out.markup("</code></pre>\n")
  }
}
