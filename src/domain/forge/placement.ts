import type { Side } from "../diff/model.ts"
import { linesOf } from "../diff/sides.ts"

/** A line of a hunk. On the side that lacks it, the number is that of the next line there, as GitLab counts. */
export interface HunkLine extends Record<Side, number> {
  /** The one side that has it. An unchanged line is on both. */
  readonly only: Side | undefined
}

export interface HunkRange {
  readonly start: HunkLine
  readonly end: HunkLine
}

const hunksIn = (patch: string): ReadonlyArray<ReadonlyArray<HunkLine>> => {
  const hunks: Array<Array<HunkLine>> = []
  let next = { old: 0, new: 0 }
  for (const line of linesOf(patch)) {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line)
    if (header) {
      hunks.push([])
      next = { old: Number(header[1]), new: Number(header[2]) }
    } else if (line[0] !== "\\") {
      const only = line[0] === "+" ? "new" : line[0] === "-" ? "old" : undefined
      hunks.at(-1)?.push({ ...next, only })
      next = { old: next.old + Number(only !== "new"), new: next.new + Number(only !== "old") }
    }
  }
  return hunks
}

/**
 * Where a forge can put a comment on these lines: only within one hunk. Its old side has just the removed lines, so a
 * range there shrinks to those, or else stands on the same lines of the new side.
 */
export const rangeInHunks = (patch: string, side: Side, first: number, last: number): HunkRange | undefined => {
  const lines = hunksIn(patch)
    .map((hunk) => hunk.filter((line) => (line.only ?? side) === side && first <= line[side] && line[side] <= last))
    .find(({ length }) => length === last - first + 1)
  const kept = lines?.some(({ only }) => only === "old") ? lines.filter(({ only }) => only) : lines
  const [start, end] = [kept?.[0], kept?.at(-1)]
  return start && end && { start, end }
}

export const linesOfRange = ({ start, end }: HunkRange) => {
  const side: Side = end.only ?? "new"
  return { side, first: start[side], last: end[side] }
}
