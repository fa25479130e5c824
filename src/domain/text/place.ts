import { lineAt, occurrences, type Span } from "./lines.ts"

/** Where a comment's text stands. An outdated one is placed in the last text that had it. */
export interface Place extends Span {
  readonly state: "exact" | "edited" | "outdated"
  /** The text that the range and the lines are in. */
  readonly hash: string
  /**
   * Why an outdated one is not in the present text, if no edit took it away: the person chose it in an earlier
   * revision, or the present comparison leaves it out.
   */
  readonly reason?: "earlier" | "uncompared" | undefined
  /** For an outdated one: where it was in the present text. The quote is what took its place, if that is known. */
  readonly vacancy?: (Span & { readonly quote: string | undefined; readonly hash: string }) | undefined
  /** The latest revision that may have changed it or what touches it. */
  readonly changedIn?: number | undefined
  readonly startLine: number
  readonly endLine: number
  readonly quote: string
  /** The headings above it, outermost first. Only feedback needs them. */
  readonly trail?: ReadonlyArray<string>
  /** For the box of a task, the task. Only feedback needs it. */
  readonly task?: string | undefined
  /** For the old side of a renamed or copied file, where that was. Only feedback needs it. */
  readonly oldPath?: string | undefined
  /** Given when the quote occurs more than once within its lines. */
  readonly occurrence: { readonly index: number; readonly of: number } | undefined
}

export interface IndexedText {
  readonly hash: string
  readonly text: string
  readonly lineStarts: ReadonlyArray<number>
}

/** A reflowed or newly indented quote still counts as exact. */
export const stateOf = (was: string, now: string): Place["state"] =>
  was.trim().replace(/\s+/g, " ") === now.trim().replace(/\s+/g, " ") ? "exact" : "edited"

const REASONS = { earlier: "earlier text", uncompared: "not in this diff" } as const

/** What is special about a place, in the words of the page and of the agent alike. */
export const standingOf = ({
  state,
  reason
}: {
  readonly state: string
  readonly reason?: Place["reason"]
}): string | undefined => (reason ? REASONS[reason] : state === "edited" || state === "outdated" ? state : undefined)

export const placeIn = (
  { hash, text, lineStarts }: IndexedText,
  { start, end }: Span,
  state: Place["state"]
): Place => {
  const startLine = lineAt(lineStarts, start)
  const endLine = lineAt(lineStarts, Math.max(start, end - 1))
  const from = lineStarts[startLine - 1] ?? 0
  const quote = text.slice(start, end)
  const found = occurrences(text.slice(from, lineStarts[endLine]), quote)
  const occurrence = found.length > 1 ? { index: found.indexOf(start - from) + 1, of: found.length } : undefined
  return { state, hash, start, end, startLine, endLine, quote, occurrence }
}
