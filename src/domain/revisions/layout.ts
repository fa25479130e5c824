import type { Token } from "markdown-it"
import { chunksOf } from "../markdown/chunks.ts"
import { type MarkdownDocument, parseDocument } from "../markdown/document.ts"
import { lastAtMost, lineAt, lineStarts, type Span } from "../text/lines.ts"

/** The smallest part of a text that stands by itself: a paragraph, a heading, a table's row, a line of code. */
export interface Block extends Span {
  readonly kind: "text" | "row" | "line"
  /** How deep in lists and quotes it is. */
  readonly level: number
  /** For a line, its fence. For a row, the head of its table. */
  readonly owner?: Span | undefined
}

/** A text as a comparison has to see it. */
export interface Layout {
  readonly text: string
  /** Of the same length, without what merely follows from other edits: items' numbers, a quote's `>`, a table's rule. */
  readonly essence: string
  readonly blocks: ReadonlyArray<Block>
  /** Set for each character that the page shows, as far as `render` has found out. Absent when it shows them all. */
  readonly shown: Uint8Array | undefined
  /** Fills in `shown` for the blocks in and beside some ranges. Rendering all of a long text would take seconds. */
  readonly render?: (spans: ReadonlyArray<Span>) => void
}

export const trimmed = (text: string, { start, end }: Span): Span => {
  const part = text.slice(start, end)
  const from = end - part.trimStart().length
  return { start: from, end: Math.max(from, start + part.trimEnd().length) }
}

const linesIn = (text: string, { start, end }: Span, owner?: Span): ReadonlyArray<Block> =>
  lineStarts(text.slice(start, end))
    .map((at, index, all) => trimmed(text, { start: start + at, end: start + (all[index + 1] ?? end - start) }))
    .filter((line) => line.end > line.start)
    .map((line) => ({ start: line.start, end: line.end, kind: "line", level: 0, owner }))

export const writtenLayout = (text: string): Layout => ({
  text,
  essence: text,
  blocks: linesIn(text, { start: 0, end: text.length }),
  shown: undefined
})

// The renderer's own record of where each run came from. An image or a formula shows none of its source.
const RUN = /<span data-s="(\d+)"(?: data-e="(\d+)")?>([^<]+)/g

/** Picks the tokens on some lines, and those whose HTML may decide how later text is shown. They must come in order. */
const pickerOf = (lines: Uint8Array): ((token: Token) => boolean) => {
  let [nextLine, isOnLines] = [-1, true]
  return ({ map, type, content }) => {
    if (map && nextLine < map[0]) nextLine = lines.indexOf(1, map[0])
    if (map) isOnLines = nextLine < map[1]
    return isOnLines || type === "footnote_reference_open" || (type !== "fence" && content.includes("<"))
  }
}

const findShown = (document: MarkdownDocument, layout: Layout, spans: ReadonlyArray<Span>): void => {
  const lineOf = (offset: number): number => lineAt(document.lineStarts, offset) - 1
  // The one past the last line ends each search.
  const lines = new Uint8Array(document.lineStarts.length + 1).fill(1, -1)
  for (const { start, end } of spans) {
    const [first, last] = [layout.blocks[blockBefore(layout, start - 1)], layout.blocks[blockBefore(layout, end) + 1]]
    lines.fill(1, lineOf(first?.start ?? 0), lineOf(last?.end ?? layout.text.length) + 1)
  }
  for (const { html } of chunksOf(document, [], 24_000, 24_000, pickerOf(lines)))
    for (const [, start, end, run = ""] of html.matchAll(RUN))
      layout.shown?.fill(1, Number(start), Number(end ?? Number(start) + run.replace(/&\w+;/g, "&").length))
}

const blank = (part: string): string => " ".repeat(part.length)

export const markdownLayout = (text: string): Layout => {
  const document = parseDocument(text)
  const lines = text.split("\n")
  const rewrite = (line: number, pattern: RegExp, by: (part: string) => string): void => {
    lines[line] = lines[line]?.replace(pattern, by) ?? ""
  }
  const spanOf = (first: number, next: number): Span =>
    trimmed(text, { start: document.lineStarts[first] ?? 0, end: document.lineStarts[next] ?? text.length })
  const blocks: Array<Block> = []
  const add = ({ start, end }: Span, kind: Block["kind"], level: number, owner?: Span): void =>
    void blocks.push({ start, end, kind, level, owner })
  let head: Span | undefined
  document.tokens.forEach(({ type, map, level, info, content }, index) => {
    if (!map && type !== "front_matter") return
    const [first, next] = map ?? [0, content.split("\n").length + 2]
    const previous = document.tokens[index - 1]
    if (type === "list_item_open" && info !== "" && (previous?.type !== "ordered_list_open" || info === "1")) {
      rewrite(first, /\d+[.)]/, (marker) => "0.".padEnd(marker.length))
    } else if (type === "tr_open" && previous?.type === "thead_open") {
      rewrite(next, /(?<=-)-+/g, blank)
      head = spanOf(first, next + 1)
      add(head, "text", level)
    } else if (type === "tr_open") add(spanOf(first, next), "row", level, head)
    else if (/^(paragraph_open|heading_open|hr|html_block|reference_definition)$/.test(type)) {
      for (let line = first + 1; line < next; line++) rewrite(line, /^[ \t>]+/, blank)
      add(spanOf(first, next), "text", level)
    } else if (/^(fence|code_block|front_matter)$/.test(type)) {
      const fence = spanOf(first, next)
      for (const line of linesIn(text, fence, fence)) blocks.push(line)
    }
  })
  const layout = { text, essence: lines.join("\n"), blocks, shown: new Uint8Array(text.length) }
  return { ...layout, render: (spans) => findShown(document, layout, spans) }
}

/** The index of the last block that starts at or before an offset, or -1. */
export const blockBefore = ({ blocks }: Layout, offset: number): number =>
  lastAtMost(blocks, offset, ({ start }) => start)

export const blockAt = (layout: Layout, offset: number): Block | undefined => {
  const block = layout.blocks[blockBefore(layout, offset)]
  return block && offset < block.end ? block : undefined
}

export const blocksIn = (layout: Layout, { start, end }: Span): ReadonlyArray<Block> =>
  layout.blocks
    .slice(Math.max(0, blockBefore(layout, start)), blockBefore(layout, end - 1) + 1)
    .filter((block) => block.end > start)

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3001-\u303f\uff00-\uffef]/u

/** What some white space means. In code it is itself. In prose a line's end is a space like any other. */
export const meaningOf = (layout: Layout, { start, end }: Span): string => {
  const space = layout.essence.slice(start, end)
  if (!layout.shown) return space
  const [left, right] = [blockAt(layout, start - 1), blockAt(layout, end)]
  if (right?.kind === "line" && left?.owner === right.owner) return layout.text.slice(start, end)
  if (start === 0 || end === layout.text.length) return ""
  if (left !== right) return `block ${right?.level}`
  if (/ {2}\n/.test(layout.text.slice(start, end))) return "break"
  const sides = layout.text.charAt(start - 1) + layout.text.charAt(end)
  const isPadding = /[|:]/.test(sides) && (right?.kind === "row" || /\||-:|:-/.test(sides))
  return space === "" || isPadding || UNSPACED.test(sides) ? "" : " "
}
