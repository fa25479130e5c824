import type { Side } from "./model.ts"
import type { Hunk, Line, Pair } from "./rowsOfPatch.ts"

/** Unchanged lines that are not shown. */
export interface Gap {
  readonly oldStart: number
  readonly newStart: number
  /** Unknown at the end of a file whose text has not been read. */
  readonly count: number | undefined
  readonly heading: string
  readonly isLast: boolean
}

export interface Row extends Pair {
  readonly gap?: Gap
  /** In one column, an edited line and what it was have a row each. This is the pair that they came from. */
  readonly pair?: Pair
}

export interface Spot {
  readonly side: Side
  readonly line: number
}

export interface Context {
  /** Whether the file may go on after its last hunk. */
  readonly hasTail: boolean
  readonly lines?: Readonly<Record<Side, ReadonlyArray<string>>> | undefined
  /** Whether an unchanged line outside the hunks is shown, by its two numbers. */
  readonly shows: (old: number, added: number) => boolean
}

const GIT_CONTEXT = 3

const unchanged = (gap: Gap, { lines, shows }: Context): Array<Row> => {
  const count = gap.count ?? (lines && lines.new.length + 1 - gap.newStart)
  if (count === undefined || !lines) return count === 0 ? [] : [{ gap, isChange: false }]
  const rows: Array<Row> = []
  const lineAt = (side: Side, number: number): Line => ({ number, text: lines[side][number - 1] ?? "", ending: "lf" })
  let hiddenFrom = 0
  const hideUpTo = (at: number): void => {
    if (at <= hiddenFrom) return
    const starts = { oldStart: gap.oldStart + hiddenFrom, newStart: gap.newStart + hiddenFrom }
    const rest = at === count ? gap : { heading: "", isLast: false }
    rows.push({ gap: { ...rest, ...starts, count: at - hiddenFrom }, isChange: false })
  }
  for (let at = 0; at < count; at++) {
    if (!shows(gap.oldStart + at, gap.newStart + at)) continue
    hideUpTo(at)
    hiddenFrom = at + 1
    rows.push({ old: lineAt("old", gap.oldStart + at), new: lineAt("new", gap.newStart + at), isChange: false })
  }
  hideUpTo(count)
  return rows
}

/** A file's rows in two columns: its hunks, with gaps or the wanted context between them. */
export const splitRows = (hunks: ReadonlyArray<Hunk>, context: Context): ReadonlyArray<Row> => {
  const stretches: Array<ReadonlyArray<Row>> = []
  let [oldStart, newStart] = [1, 1]
  for (const { heading, pairs, ...starts } of hunks) {
    const count = starts.newStart - newStart
    stretches.push(unchanged({ oldStart, newStart, count, heading, isLast: false }, context), pairs)
    oldStart = starts.oldStart + pairs.filter((pair) => pair.old).length
    newStart = starts.newStart + pairs.filter((pair) => pair.new).length
  }
  // Git gives less context than usual only where the file ends.
  const mayGoOn =
    hunks
      .at(-1)
      ?.pairs.slice(-GIT_CONTEXT)
      .every(({ isChange }) => !isChange) ?? true
  if (context.hasTail && (context.lines || mayGoOn))
    stretches.push(unchanged({ oldStart, newStart, count: undefined, heading: "", isLast: true }, context))
  return stretches.flat()
}

/** The same in one column: each run of changes has its removed lines first. */
export const unifiedRows = (rows: ReadonlyArray<Row>): ReadonlyArray<Row> => {
  const unified: Array<Row> = []
  let added: Array<Row> = []
  const endRun = (): void => {
    for (const row of added) unified.push(row)
    added = []
  }
  for (const row of rows) {
    if (!row.isChange) {
      endRun()
      unified.push(row)
      continue
    }
    if (row.old) unified.push({ old: row.old, isChange: true, pair: row })
    if (row.new) added.push({ new: row.new, isChange: true, pair: row })
  }
  endRun()
  return unified
}

export interface Block {
  readonly id: number
  /** The index of its first row. */
  readonly first: number
  readonly rows: Array<Row>
}

// About twelve rows, which can be drawn within one frame.
const BLOCK_SPAN = 24

/** Rows are drawn a block at a time. Blocks go by line numbers, so that more context moves no row to another. */
export const blocksOf = (rows: ReadonlyArray<Row>): ReadonlyArray<Block> => {
  const blocks: Array<Block> = []
  let [old, added] = [0, 0]
  rows.forEach((row, first) => {
    old = row.old?.number ?? row.gap?.oldStart ?? old
    added = row.new?.number ?? row.gap?.newStart ?? added
    const id = Math.floor((old + added) / BLOCK_SPAN)
    const last = blocks.at(-1)
    if (last?.id === id) last.rows.push(row)
    else blocks.push({ id, first, rows: [row] })
  })
  return blocks
}

export const rowAt = (rows: ReadonlyArray<Row>, { side, line }: Spot): number =>
  rows.findIndex((row) => row[side]?.number === line)

/** The first row at or after a line, which may be one that is not shown. Past the last, the number of rows. */
export const rowFrom = (rows: ReadonlyArray<Row>, { side, line }: Spot): number => {
  const row = rows.findIndex((one) => (one[side]?.number ?? 0) >= line)
  return row < 0 ? rows.length : row
}

/** A row's line on the wanted side, else on the other. */
export const spotOf = (row: Row | undefined, wanted: Side = "new"): Spot | undefined => {
  const side = row?.[wanted] ? wanted : wanted === "new" ? "old" : "new"
  const line = row?.[side]?.number
  return line === undefined ? undefined : { side, line }
}

/** The first row of each run of changes. */
export const changeStarts = (rows: ReadonlyArray<Row>): ReadonlyArray<number> =>
  rows.flatMap(({ isChange }, at) => (isChange && !rows[at - 1]?.isChange ? at : []))

export interface LineRange {
  readonly side: Side
  readonly first: number
  readonly last: number
}

/**
 * The lines that a drag between two rows means. It stops at a gap, since nobody has seen those lines. A comment is on
 * one side: if none is given, that is the new one, unless the only changes in the rows are removals.
 */
export const linesBetween = (
  rows: ReadonlyArray<Row>,
  from: number,
  to: number,
  given?: Side
): LineRange | undefined => {
  const by = to < from ? -1 : 1
  let end = from
  while (end !== to && rows[end + by] && !rows[end + by]?.gap) end += by
  const within = rows.slice(Math.min(from, end), Math.max(from, end) + 1)
  const changes = within.filter(({ isChange }) => isChange)
  const side = given ?? (changes.length > 0 && changes.every((row) => !row.new) ? "old" : "new")
  const numbers = within.flatMap((row) => row[side]?.number ?? [])
  const [first, last] = [numbers[0], numbers.at(-1)]
  return first === undefined || last === undefined ? undefined : { side, first, last }
}
