import type { Span } from "../text/lines.ts"
import type { Construct } from "./constructs.ts"
import { parser } from "./parser.ts"

export const { escapeHtml } = parser.utils

// Tags that are never closed would make each search for an opening marker longer.
const MOST_OPEN = 200

interface OpenConstruct {
  readonly name: string
  readonly start: number
  shownStart: number | undefined
}

/**
 * Builds HTML in which text says where it came from. `<span data-s>` holds a run that matches the source character
 * for character from that offset. With `data-e` too, it is an atom: an entity, escape or image that stands for the
 * whole range.
 */
export class HtmlWriter {
  private written = ""
  private run = ""
  private runStart = 0
  private shownEnd = 0
  private open: Array<OpenConstruct> = []
  private constructs: Array<Construct> = []

  markup(html: string): void {
    if (html === "") return
    this.endRun()
    this.written += html
  }

  text(shown: string, start: number): void {
    if (start !== this.runStart + this.run.length) this.endRun()
    if (this.run === "") this.runStart = start
    this.run += shown
    if (this.open.length === 0 || shown.trim() === "") return
    this.noteShown(start + shown.length - shown.trimStart().length, start + shown.trimEnd().length)
  }

  atom(html: string, { start, end }: Span): void {
    this.markup(`<span data-s="${start}" data-e="${end}">${html}</span>`)
    if (html.trim() !== "") this.noteShown(start, end)
  }

  /** Notes where a construct's opening marker starts. */
  begin(name: string, start: number): void {
    if (this.open.length >= MOST_OPEN) this.open.shift()
    this.open.push({ name, start, shownStart: undefined })
  }

  /** Notes where its closing marker ends. Says whether anything of it was shown. */
  finish(name: string, end: number): boolean {
    const index = this.open.findLastIndex((construct) => construct.name === name)
    const [construct] = index < 0 ? [] : this.open.splice(index, 1)
    if (construct?.shownStart === undefined) return false
    this.constructs.push({ start: construct.start, end, shown: { start: construct.shownStart, end: this.shownEnd } })
    return true
  }

  /** A tag that its block leaves open is no inline construct. */
  endBlock(): void {
    this.open = []
  }

  /** Hands over what has been written, and starts afresh. */
  take(): { readonly html: string; readonly constructs: ReadonlyArray<Construct> } {
    this.endRun()
    const taken = { html: this.written, constructs: this.constructs }
    this.written = ""
    this.constructs = []
    return taken
  }

  private noteShown(start: number, end: number): void {
    this.shownEnd = end
    for (let index = this.open.length - 1; index >= 0; index--) {
      const construct = this.open[index]
      if (!construct || construct.shownStart !== undefined) break
      construct.shownStart = start
    }
  }

  private endRun(): void {
    if (this.run !== "") this.written += `<span data-s="${this.runStart}">${escapeHtml(this.run)}</span>`
    this.run = ""
  }
}
