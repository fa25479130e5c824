import type { ChangedFile, Side } from "./model.ts"
import type { Row } from "./rows.ts"

/** How far a wrapped line goes on to the right: past its indentation, and on a tab stop so that tabs stay put. */
export const hangOf = (text: string): number =>
  Math.min(3, 1 + Math.floor((/^[ \t]*/.exec(text)?.[0] ?? "").replaceAll("\t", "    ").length / 4))

export const toneOf = ({ isChange }: Row, side: Side): string =>
  isChange ? (side === "old" ? "removed" : "added") : "same"

export const hasBothSides = ({ status }: Pick<ChangedFile, "status">): boolean =>
  status !== "added" && status !== "deleted"

/** The width of the column of line numbers. */
export const digitsIn = (rows: ReadonlyArray<Row>): number => {
  const last = rows.findLast(({ gap }) => !gap)
  return Math.max(3, String(Math.max(last?.old?.number ?? 0, last?.new?.number ?? 0)).length)
}
