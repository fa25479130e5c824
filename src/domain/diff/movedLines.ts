import type { Side } from "./model.ts"
import type { Move, MovedLine } from "./moves.ts"

/** A line within one end of a move. With no `line`, it is blank, unchanged or a real edit. */
export interface InMove {
  readonly move: Move
  readonly line?: MovedLine
}

/** One file's lines, by their numbers. */
export type MovedLines = Readonly<Record<Side, Map<number, InMove>>>

export const movedLinesByPath = (moves: ReadonlyArray<Move>): Map<string, MovedLines> => {
  const byPath = new Map<string, MovedLines>()
  for (const move of moves) {
    for (const side of ["old", "new"] as const) {
      const { path, first, last } = move[side]
      const lines = byPath.get(path) ?? { old: new Map(), new: new Map() }
      byPath.set(path, lines)
      for (let number = first; number <= last; number++) if (!lines[side].has(number)) lines[side].set(number, { move })
      for (const line of move.lines) lines[side].set(line[side], { move, line })
    }
  }
  return byPath
}
