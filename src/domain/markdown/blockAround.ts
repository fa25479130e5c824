import { lineAt, lineStarts, type Span } from "../text/lines.ts"
import { parseDocument } from "./document.ts"

/** Blocks that hold no others. A table goes by its rows. */
const LEAVES = new Set(["paragraph_open", "heading_open", "tr_open"])

/** The whole lines that a range touches, and in Markdown the rest of their blocks, with list and quote marks. */
export const blockAround = (text: string, { start, end }: Span, isMarkdown: boolean): Span => {
  const starts = lineStarts(text)
  let [first, last] = [lineAt(starts, start) - 1, lineAt(starts, Math.max(start, end - 1))]
  for (const { map, type, nesting } of isMarkdown ? parseDocument(text).tokens : [])
    if (map && (nesting === 0 || LEAVES.has(type)) && map[0] < last && map[1] > first)
      [first, last] = [Math.min(first, map[0]), Math.max(last, map[1])]
  const from = starts[first] ?? 0
  return { start: from, end: from + text.slice(from, starts[last]).replace(/\n+$/, "").length }
}
