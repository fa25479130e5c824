import type { Span } from "../text/lines.ts"

/** Inline markup such as emphasis or a link. The span includes its markers, which the page does not show. */
export interface Construct extends Span {
  /** From its first shown character to its last. */
  readonly shown: Span
}

/**
 * Widens a selection over the markers of each construct that it wholly holds, so that the quote can be replaced.
 * Inner constructs must come before those around them.
 */
export const withMarkers = (constructs: ReadonlyArray<Construct>, selected: Span): Span => {
  let { start, end } = selected
  for (const construct of constructs) {
    if (construct.shown.start < start || construct.shown.end > end) continue
    start = Math.min(start, construct.start)
    end = Math.max(end, construct.end)
  }
  return { start, end }
}
