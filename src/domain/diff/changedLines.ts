import { parsePatch } from "diff"
import type { Side } from "./model.ts"

export interface FilePatch {
  readonly path: string
  readonly patch: string
  /** What a copy lacks is still in its source, and so has gone nowhere. */
  readonly isCopy?: boolean
}

/** A removed or added line that is not blank. */
export interface ChangedLine {
  readonly path: string
  readonly number: number
  readonly indentation: string
  /** What follows the indentation. */
  readonly body: string
  /** How many letters and digits it has. */
  readonly weight: number
  /** Shared by the lines of both sides that have no unchanged word between them. */
  readonly passage: number
}

const weightOf = (text: string): number => text.replace(/[^\p{L}\p{N}]+/gu, "").length

/** All that the files lost and gained, in order. */
export const changedLines = (files: ReadonlyArray<FilePatch>): Record<Side, ReadonlyArray<ChangedLine>> => {
  const found: Record<Side, Array<ChangedLine>> = { old: [], new: [] }
  let passage = 0
  for (const { path, patch, isCopy } of files) {
    for (const { oldStart, newStart, lines } of parsePatch(patch)[0]?.hunks ?? []) {
      const next = { old: oldStart, new: newStart }
      passage++
      for (const line of lines) {
        const [side, text] = [line[0] === "-" ? "old" : line[0] === "+" ? "new" : undefined, line.slice(1)] as const
        if (side) {
          const [number, body] = [next[side]++, text.replace(/^[ \t]+/, "")]
          if (body.trim() === "" || (isCopy && side === "old")) continue
          const indentation = text.slice(0, -body.length)
          found[side].push({ path, number, indentation, body, weight: weightOf(body), passage })
        } else if (line[0] !== "\\") {
          next.old++
          next.new++
          // Git often takes a brace or a blank line out of a moved block for context.
          if (weightOf(text) > 0) passage++
        }
      }
    }
  }
  return found
}
