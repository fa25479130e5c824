import type { Span } from "../text/lines.ts"

/** A place in the later text: just before the character at `at`, or just after the one before it. */
export interface Spot {
  readonly at: number
  readonly side: "before" | "after"
}

/** Something to draw in the later text. */
export type Mark =
  | (Span & { readonly kind: "inserted" | "arrived"; readonly isWhole: boolean; readonly isFirst: boolean })
  /** `words` is text as it was shown, `lines` is code, and the other two are Markdown. */
  | (Spot & { readonly kind: "removed"; readonly form: "words" | "lines" | "blocks" | "rows"; readonly text: string })
  | (Spot & { readonly kind: "left"; readonly isWhole: boolean; readonly text: string; readonly to: number })
  /** Source that the page does not show, such as a link's target. */
  | (Spot & { readonly kind: "unshown"; readonly was: string; readonly now: string })

export const offsetOf = (mark: Mark): number => ("at" in mark ? mark.at : mark.start)
