import type { Token } from "markdown-it"
import type { Span } from "../text/lines.ts"
import { BlockWriter } from "./blocks.ts"
import type { Construct } from "./constructs.ts"
import type { MarkdownDocument } from "./document.ts"
import { headingIds } from "./ids.ts"
import type { Heading } from "./outline.ts"
import { RawHtml } from "./rawHtml.ts"
import { HtmlWriter } from "./writer.ts"

/** The HTML for a range of the source. It can be parsed on its own. */
export interface Chunk extends Span {
  readonly html: string
  readonly constructs: ReadonlyArray<Construct>
  readonly hasRawHtml: boolean
}

// A cut shows, as a table's columns change width there, so only a block that would stall the page gets one.
const LONGEST_BLOCK = 50_000

const isTopLevelPart = ({ type, level }: Token): boolean =>
  (type === "list_item_open" && level === 1) || (type === "tr_open" && level === 2)

/** The space above such a block depends on the one before, which a style cannot see across a cut. */
const staysWith = (before: Token | undefined, { type }: Token): boolean =>
  before?.type === "heading_open" ||
  before?.type === "front_matter" ||
  type === "footnote_reference_open" ||
  type === "reference_definition"

/** The tags that end a list or table, and those that take it up again. A numbered list goes on at `number`. */
const seamOf = (block: Token, number: number): readonly [closing: string, opening: string] => {
  if (block.tag === "table") return ["</tbody></table>", "<table><tbody>"]
  const start = block.tag === "ol" ? ` start="${number}"` : ""
  return [`</${block.tag}>`, `<${block.tag} class="continued"${start}>`]
}

/**
 * Renders on demand, about `size` characters at a time. It cuts between top-level blocks, or between the items or rows
 * of a very long one, and never inside an open HTML container.
 */
export function* chunksOf(
  document: MarkdownDocument,
  headings: ReadonlyArray<Heading>,
  size: number,
  firstSize = size,
  isWanted: (token: Token) => boolean = () => true
): Generator<Chunk, undefined> {
  const out = new HtmlWriter()
  const rawHtml = new RawHtml(out, document.lastClosers)
  const blocks = new BlockWriter({ document, out, rawHtml, citedFootnotes: new Set() }, headingIds(headings))
  let start = 0
  let block: { readonly token: Token; readonly start: number } | undefined

  const cutAt = (end: number): Chunk => {
    const chunk = { start, end, ...out.take(), hasRawHtml: rawHtml.takeUsed() }
    start = end
    return chunk
  }

  for (const [index, token] of document.tokens.entries()) {
    if (token.level === 0 && token.nesting >= 0) {
      const least = Math.max(start === 0 ? firstSize : size, staysWith(block?.token, token) ? LONGEST_BLOCK : 0)
      block = { token, start: document.blockStarts.get(index) ?? start }
      if (!rawHtml.endBlock() && block.start - start >= least) yield cutAt(block.start)
    } else if (block && isTopLevelPart(token) && /^(ul|ol|table)$/.test(block.token.tag)) {
      const at = document.lineStarts[token.map?.[0] ?? 0] ?? 0
      const isLong = at - Math.max(start, block.start) >= Math.max(size, LONGEST_BLOCK)
      if (isLong && !rawHtml.endBlock()) {
        const [closing, opening] = seamOf(block.token, blocks.nextNumberAt(token.level))
        out.markup(closing)
        yield cutAt(at)
        out.markup(opening)
      }
    }
    if (isWanted(token)) blocks.write(token, index)
  }
  yield cutAt(document.text.length)
}
