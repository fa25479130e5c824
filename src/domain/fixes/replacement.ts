import type { Comment } from "../review/comment.ts"
import type { Fix, Splice } from "../review/fixes.ts"
import { lineAt, lineStarts, type Span, withLineFeeds } from "../text/lines.ts"

export type Replacement = Pick<Splice, "start" | "was" | "now">

const MARK = "\ufeff"

const lineStartAt = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1

const lineEndAt = (text: string, offset: number): number => (text.indexOf("\n", offset) + 1 || text.length + 1) - 1

/** An empty line where whole lines were would split a table or a paragraph, so they take their line end along. */
const deleted = (text: string, span: Span, first: number): Span => {
  const [start, end] = [Math.max(first, lineStartAt(text, span.start)), lineEndAt(text, span.end)]
  const isWhole = /^[ \t]*$/.test(text.slice(start, span.start) + text.slice(span.end, end))
  if (!isWhole) return span
  return end < text.length ? { start, end: end + 1 } : { start: Math.max(first, start - 1), end }
}

/** What a Replace or a Delete does to a text in which it stands at `span`. */
export const replacementFor = (
  { kind, body }: Pick<Comment, "kind" | "body">,
  text: string,
  span: Span
): Replacement => {
  // A diff shows a byte order mark as part of the first line, and it has to stay where it is.
  const first = text.startsWith(MARK) ? 1 : 0
  const typed = kind === "delete" ? "" : withLineFeeds(body)
  const now = span.start < first ? typed.replace(/^\ufeff/, "") : typed
  const chosen = { start: Math.max(first, span.start), end: Math.max(first, span.end) }
  const { start, end } = now === "" ? deleted(text, chosen, first) : chosen
  return { start, was: text.slice(start, end), now }
}

export const replaced = (text: string, { start, was, now }: Replacement): string =>
  text.slice(0, start) + now + text.slice(start + was.length)

const MOST_CONTEXT = 200

/** The rest of the lines that a replacement is on, so that `[x]` or one letter can be told from the others. */
export const surroundingsOf = (text: string, { start, was, now }: Replacement): Pick<Fix, "line" | "lead" | "tail"> => {
  const end = start + was.length
  const takesLines = now === "" && was.endsWith("\n") && lineStartAt(text, start) === start
  const lead = [...text.slice(lineStartAt(text, start), start)]
  const tail = takesLines ? [] : [...text.slice(end, lineEndAt(text, end))]
  return {
    line: lineAt(lineStarts(text), start),
    lead: (lead.length > MOST_CONTEXT ? "…" : "") + lead.slice(-MOST_CONTEXT).join(""),
    tail: tail.slice(0, MOST_CONTEXT).join("") + (tail.length > MOST_CONTEXT ? "…" : "")
  }
}
