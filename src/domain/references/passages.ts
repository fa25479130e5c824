import type { Token } from "markdown-it"
import { BlockWriter } from "../markdown/blocks.ts"
import { parseDocument } from "../markdown/document.ts"
import type { Excerpt } from "../markdown/excerpt.ts"
import { parser } from "../markdown/parser.ts"
import { RawHtml } from "../markdown/rawHtml.ts"
import { HtmlWriter } from "../markdown/writer.ts"
import type { Span } from "../text/lines.ts"

/** Text that the page shows with no markup inside it. */
export interface Passage extends Excerpt {
  readonly form: "prose" | "code" | "caption" | "fence"
  /** The link that it stands in. The passages of one link share the object. */
  readonly link: { readonly target: string } | undefined
}

const LINK_TAG = /^<a [^>]*?href="([^"]*)"/

/** Takes the renderer's place, so that what is found is what the page shows, at the offsets that the page knows. */
class PassageWriter extends HtmlWriter {
  private readonly passages: Array<Passage> = []
  private content = ""
  private pieces: Array<Excerpt["pieces"][number]> = []
  private end = -1
  private form: Passage["form"] = "prose"
  private link: Passage["link"]

  override markup(html: string): void {
    if (html === "") return
    this.endPassage()
    const target = LINK_TAG.exec(html)?.[1]
    if (target !== undefined) this.link = { target: parser.utils.unescapeAll(target) }
    else if (html.startsWith("</a>")) this.link = undefined
    else if (html === '<div class="caption">') this.form = "caption"
    else if (html.startsWith("<pre")) this.form = "fence"
    else if (html === "<code>" && this.form !== "fence") this.form = "code"
    else if (/^<\/(code|pre|div)>/.test(html)) this.form = "prose"
  }

  override text(shown: string, start: number): void {
    if (start !== this.end) this.pieces.push({ at: this.content.length, source: start })
    this.content += shown
    this.end = start + shown.length
  }

  /** An escaped character, as in `a\_b.py`, belongs to its word. */
  override atom(html: string, { start, end }: Span): void {
    if (html.length === 1 && end - start === 2) this.text(html, end - 1)
    else this.endPassage()
  }

  /** Every link counts as having text, so that its target is not written out as well. */
  override finish(): boolean {
    return true
  }

  takePassages(): ReadonlyArray<Passage> {
    this.endPassage()
    this.link = undefined
    return this.passages.splice(0)
  }

  private endPassage(): void {
    const { content, pieces, form, link } = this
    if (content !== "") this.passages.push({ content, pieces, form, link })
    this.content = ""
    this.pieces = []
    this.end = -1
  }
}

// A block with none of these names no file, and is spared the inline parse.
const mayNameFile = ({ type, content }: Token): boolean => type !== "inline" || /[./\\`[<]|file|[A-Z]{6}/.test(content)

/** The passages of one paragraph, heading, cell or fence at a time. */
export function* passagesOf(markdown: string): Generator<ReadonlyArray<Passage>> {
  const document = parseDocument(markdown)
  const out = new PassageWriter()
  const rawHtml = new RawHtml(out, document.lastClosers)
  const blocks = new BlockWriter({ document, out, rawHtml, citedFootnotes: new Set() }, new Map())
  for (const [index, token] of document.tokens.entries()) {
    if (token.content === "" || !mayNameFile(token)) continue
    blocks.write(token, index)
    yield out.takePassages()
  }
}
