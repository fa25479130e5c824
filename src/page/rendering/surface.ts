import type { Heading } from "../../domain/markdown/outline.ts"
import type { Span } from "../../domain/text/lines.ts"

/** A rendered document, seen through offsets into its source. */
export interface Surface {
  readonly headings: ReadonlyArray<Heading>
  /** The source range that a DOM selection covers, trimmed of white space; undefined if it covers no text. */
  spanOf(range: Range): Span | undefined
  /** One DOM range for a source range, to highlight or measure; undefined if nothing of it is shown yet. */
  rangeOf(span: Span): Range | undefined
  /** The same, but always in the text, even where a picture stands in for it. */
  textRangeOf(span: Span): Range | undefined
  /** Makes sure that the offset is rendered and not inside a closed details; returns the element to scroll to. */
  reveal(offset: number): Element | undefined
  /** Scrolls to what a link's `#` names. A text that is shown as written has only its headings to go by. */
  showFragment?(fragment: string): void
  dispose(): void
}

export interface SurfaceOptions {
  /** Where a fetched document came from. */
  readonly baseUrl?: string | undefined
  /** The URL of a local image. */
  readonly assetUrl: (reference: string) => string | Promise<string>
  /** A click on a relative link. */
  readonly onLink: (reference: string) => void
  /** A link within the document is about to be followed. */
  readonly beforeJump?: () => void
  /** The DOM changed, so ranges must be made again. Never called before the surface has been returned. */
  readonly onChange: () => void
}
