import type { StateBlock } from "markdown-it"
import type { Span } from "../text/lines.ts"
import { contentStart } from "./blockLines.ts"

const PIPE = /(?<!\\)\|/g
const PIPE_OR_CODE = /(?<!\\)\||(?<![`\\])(`{1,3})(?!`).{1,500}?(?<!`)\1(?!`)/g

const cellsOf = (row: string, separators: RegExp): Array<Span> => {
  const pipes = [...row.matchAll(separators)].filter(([found]) => found === "|").map(({ index }) => index)
  const cells = [-1, ...pipes].map((pipe, index) => ({ start: pipe + 1, end: pipes[index] ?? row.length }))
  const isEmpty = ({ start, end }: Span): boolean => /^[ \t]*$/.test(row.slice(start, end))
  return cells.filter((cell, index) => !((index === 0 || index === pipes.length) && isEmpty(cell)))
}

/** GFM drops the cells that a row has too many. Here a pipe in a code span gives way first, and the last cell takes the rest. */
const fittedCells = (row: string, columns: number): ReadonlyArray<Span> => {
  const plain = cellsOf(row, PIPE)
  const cells = plain.length > columns ? cellsOf(row, PIPE_OR_CODE) : plain
  const [first, ...others] = cells.splice(columns - 1)
  const last = others.findLast(({ start, end }) => row.slice(start, end).trim() !== "") ?? first
  return first && last ? [...cells, { start: first.start, end: last.end }] : cells
}

/** Fills the cells of the table whose tokens start at `from`, and notes where in the source each one stands. */
export const placeCells = (state: StateBlock, from: number): void => {
  const tokens = state.tokens.slice(from)
  const columns = tokens.filter(({ type }) => type === "th_open").length
  let cells: ReadonlyArray<Span> = []
  let rowStart = 0
  let column = 0
  for (const token of tokens) {
    if (token.type === "tr_open") {
      const line = token.map?.[0] ?? 0
      rowStart = contentStart(state, line)
      cells = fittedCells(state.src.slice(rowStart, state.eMarks[line]), columns)
      column = 0
    } else if (token.type === "inline") {
      const cell = cells[column++] ?? { start: 0, end: 0 }
      let [start, end] = [rowStart + cell.start, rowStart + cell.end]
      while (start < end && /[ \t]/.test(state.src.charAt(start))) start++
      while (start < end && /[ \t]/.test(state.src.charAt(end - 1))) end--
      token.content = state.src.slice(start, end).replaceAll("\\|", "|")
      token.meta = { start, end }
    }
  }
}
