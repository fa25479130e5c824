import { lastAtMost, type Span } from "../text/lines.ts"
import type { MarkdownDocument } from "./document.ts"
import { escapeHtml, type HtmlWriter } from "./writer.ts"

interface Piece {
  /** Where it starts in the content. It lasts until the next piece. */
  readonly at: number
  /** Where it starts in the source; undefined for white space that the parser made up. */
  readonly source: number | undefined
}

/** The content of a block, as markdown-it gives it with no container prefixes, and where each piece came from. */
export interface Excerpt {
  readonly content: string
  readonly pieces: ReadonlyArray<Piece>
}

export const verbatimExcerpt = (content: string, source: number): Excerpt => ({ content, pieces: [{ at: 0, source }] })

/** Containers take only from the start of a line, so each line of content is aligned with its source by its end. */
export const linesExcerpt = (
  { text, lineStarts }: MarkdownDocument,
  content: string,
  firstLine: number,
  ending: "trimmed" | "whole"
): Excerpt => {
  const pieces: Array<Piece> = []
  const lines = content.split("\n")
  let at = 0
  lines.forEach((line, index) => {
    const isLast = index === lines.length - 1
    if (isLast && line === "") return
    let end = (lineStarts[firstLine + index + 1] ?? text.length + 1) - 1
    if (isLast && ending === "trimmed") while (text[end - 1] === " " || text[end - 1] === "\t") end--
    // What a container leaves of a tab becomes spaces.
    let padding = 0
    while (line[padding] === " " && !text.endsWith(line.slice(padding), end)) padding++
    if (padding > 0) pieces.push({ at, source: undefined })
    pieces.push({ at: at + padding, source: end - line.length + padding })
    if (!isLast && end === text.length) pieces.push({ at: at + line.length, source: undefined })
    at += line.length + 1
  })
  return { content, pieces }
}

/** A table's cell, in which each escaped pipe has lost its backslash. */
export const cellExcerpt = (text: string, content: string, { start, end }: Span): Excerpt => {
  const afterEscapes = [...text.slice(start, end).matchAll(/\\\|/g)].map(({ index }, count) => ({
    at: index - count,
    source: start + index + 1
  }))
  return { content, pieces: [{ at: 0, source: start }, ...afterEscapes] }
}

export const afterSpaces = (content: string, from: number): number => {
  let at = from
  while (content[at] === " " || content[at] === "\t") at++
  return at
}

const pieceIndex = ({ pieces }: Excerpt, offset: number): number => lastAtMost(pieces, offset, (piece) => piece.at)

export const sourceAt = (excerpt: Excerpt, offset: number): number => {
  const { at = 0, source = 0 } = excerpt.pieces[pieceIndex(excerpt, offset)] ?? {}
  return source + offset - at
}

/** The source of a part of the content that starts and ends with something other than white space. */
export const sourceSpan = (excerpt: Excerpt, start: number, end: number): Span => ({
  start: sourceAt(excerpt, start),
  end: sourceAt(excerpt, end - 1) + 1
})

/** Writes the text that stands at `start` in the content, as one run for each stretch of source. */
export const writeText = (out: HtmlWriter, excerpt: Excerpt, shown: string, start: number): void => {
  const end = start + shown.length
  for (let index = pieceIndex(excerpt, start), at = start; at < end; index++) {
    const piece = excerpt.pieces[index]
    const next = Math.min(end, excerpt.pieces[index + 1]?.at ?? end)
    const part = shown.slice(at - start, next - start)
    if (piece?.source === undefined) out.markup(escapeHtml(part))
    else out.text(part, piece.source + at - piece.at)
    at = next
  }
}

/** Writes a part of the content that Markdown would hide, as it is written and muted. */
export const writeAside = (out: HtmlWriter, excerpt: Excerpt, start: number, end: number): void => {
  const written = excerpt.content.slice(start, end)
  if (/^[ \t\n]*$/.test(written)) return
  out.markup('<span class="aside">')
  writeText(out, excerpt, written, start)
  out.markup("</span>")
}

/** Writes the line feed at `at` as a break, with the indentation that follows it. Returns where that ends. */
export const writeBreak = (out: HtmlWriter, excerpt: Excerpt, at: number): number => {
  const end = afterSpaces(excerpt.content, at + 1)
  out.markup("<br />")
  writeText(out, excerpt, "\n", at)
  if (end === at + 1) return end
  out.markup('<span class="indent">')
  writeText(out, excerpt, excerpt.content.slice(at + 1, end), at + 1)
  out.markup("</span>")
  return end
}
