import { attributesToShow, decoded, rebuilt } from "./attributes.ts"
import { type Excerpt, sourceAt, sourceSpan, writeAside, writeBreak, writeText } from "./excerpt.ts"
import { meantBreaks } from "./lineBreaks.ts"
import { CONTAINERS, htmlParts, isNeverClosed, type LastClosers, PHRASES, SELF_ENDING, type Tag, VOID } from "./tags.ts"
import { escapeHtml, type HtmlWriter } from "./writer.ts"

// Browsers flatten deep trees, which would part text from its position.
const DEEPEST = 60

const NO_BREAKS: ReadonlySet<number> = new Set()

/** Writes a document's own HTML. No markup is copied: tags are built anew from allowed parts, and the rest is text. */
export class RawHtml {
  private open: Array<string> = []
  /** How many of each element await their closing tag, in whichever block it comes. */
  private readonly unclosed = new Map<string, number>()
  private used = false

  constructor(
    private readonly out: HtmlWriter,
    private readonly lastClosers: LastClosers
  ) {}

  writeBlock(excerpt: Excerpt): void {
    this.write(excerpt, excerpt.content, 0)
    this.out.endBlock()
  }

  write(excerpt: Excerpt, html: string, offset: number): void {
    this.used = true
    for (const part of htmlParts(html)) {
      const written = html.slice(part.start, part.end)
      const [start, end] = [offset + part.start, offset + part.end]
      if (part.kind === "entity" && decoded(written) !== written) {
        this.out.atom(escapeHtml(decoded(written)), sourceSpan(excerpt, start, end))
      } else if (part.kind === "comment") writeAside(this.out, excerpt, start, end)
      else if (part.kind === "tag" && this.track(part, sourceAt(excerpt, start))) {
        this.writeTag(excerpt, { ...part, start, end })
      } else this.writeText(excerpt, written, start)
    }
  }

  /** Call between blocks. Says whether a container is still open. */
  endBlock(): boolean {
    this.open = this.open.filter((name) => CONTAINERS.has(name))
    return this.open.length > 0
  }

  /** Whether any HTML was written since the last call. */
  takeUsed(): boolean {
    const { used } = this
    this.used = false
    return used
  }

  private writeTag(excerpt: Excerpt, tag: Tag): void {
    const { out } = this
    const { name } = tag
    const source = sourceSpan(excerpt, tag.start, tag.end)
    const showAttributes = (): void => {
      for (const { start, end } of attributesToShow(tag, excerpt.content)) writeAside(out, excerpt, start, end)
    }
    if (tag.closing) {
      out.markup(rebuilt(tag))
      out.finish(name, source.end)
    } else if (name === "img") {
      out.begin(name, source.start)
      out.atom(rebuilt(tag), { start: source.start, end: source.start + "<img".length })
      out.finish(name, source.end)
      showAttributes()
    } else {
      // Inside, they would read as a part of the phrase, or be out of place in a list, a table or a closed `details`.
      const showsBefore = CONTAINERS.has(name) || PHRASES.has(name)
      if (showsBefore) showAttributes()
      if (name !== "source") out.markup(rebuilt(tag))
      if (!showsBefore) showAttributes()
      if (PHRASES.has(name)) out.begin(name, source.start)
    }
  }

  // Leading white space stays bare: a span is not allowed between table rows, and `pre` drops a first line feed.
  private writeText(excerpt: Excerpt, text: string, start: number): void {
    let at = /^[ \t\n]*/.exec(text)?.[0].length ?? 0
    this.out.markup(text.slice(0, at))
    for (const lineFeed of this.open.includes("pre") ? NO_BREAKS : meantBreaks(text)) {
      writeText(this.out, excerpt, text.slice(at, lineFeed), start + at)
      at = writeBreak(this.out, excerpt, start + lineFeed) - start
    }
    writeText(this.out, excerpt, text.slice(at), start + at)
  }

  /** False if the tag has to show as text: it has no partner, or would nest too deeply. */
  private track(tag: Tag, offset: number): boolean {
    const { name, closing } = tag
    if (VOID.has(name)) return !closing
    const unclosed = this.unclosed.get(name) ?? 0
    if (closing ? unclosed === 0 : isNeverClosed(tag, offset, this.lastClosers)) return false
    if (closing) {
      const index = this.open.lastIndexOf(name)
      if (index >= 0) this.open.splice(index, 1)
    } else if (!SELF_ENDING.has(name)) {
      if (this.open.length >= DEEPEST) return false
      this.open.push(name)
    }
    this.unclosed.set(name, unclosed + (closing ? -1 : 1))
    return true
  }
}
