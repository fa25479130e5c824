import type { Span } from "../text/lines.ts"
import { align } from "./align.ts"
import { type Followed, follow } from "./follow.ts"
import { type Vacancy, vacancy } from "./vacancy.ts"

export interface Fate {
  readonly found: Followed | undefined
  readonly vacancy: Vacancy | undefined
}

/** Aligns two texts once, and then tells what became of any range. */
export const follower = (before: string, after: string): ((span: Span) => Fate) => {
  const alignment = align(before, after)
  return (span) => {
    const found = follow(alignment, span)
    return { found, vacancy: found ? undefined : vacancy(alignment, span) }
  }
}
