import type { Side } from "./model.ts"

interface HunkSide {
  /** How many lines come before it. */
  readonly from: number
  /** Each with its line end, if it has one. */
  readonly lines: Array<string>
}

const HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/

export const linesOf = (text: string): ReadonlyArray<string> => text.match(/[^\n]*\n|[^\n]+/g) ?? []

// An empty range is named by the line before it.
const hunkSide = (start?: string, count?: string): HunkSide => ({
  from: Math.max(0, Number(start) - Number(count !== "0")),
  lines: []
})

export const hunkSidesOf = (patch: string): ReadonlyArray<Record<Side, HunkSide>> => {
  const hunks: Array<Record<Side, HunkSide>> = []
  const lines = linesOf(patch)
  for (const [index, line] of lines.entries()) {
    const header = HEADER.exec(line)
    if (header) hunks.push({ old: hunkSide(header[1], header[2]), new: hunkSide(header[3], header[4]) })
    if (header || line[0] === "\\") continue
    const text = lines[index + 1]?.[0] === "\\" ? line.slice(1, -1) : line.slice(1) || "\n"
    if (line[0] !== "+") hunks.at(-1)?.old.lines.push(text)
    if (line[0] !== "-") hunks.at(-1)?.new.lines.push(text)
  }
  return hunks
}

/** The new side, from the whole old one. */
export const patched = (old: string, patch: string): string => {
  const lines = linesOf(old)
  let text = ""
  let taken = 0
  for (const hunk of hunkSidesOf(patch)) {
    text += lines.slice(taken, hunk.old.from).join("") + hunk.new.lines.join("")
    taken = hunk.old.from + hunk.old.lines.length
  }
  return text + lines.slice(taken).join("")
}

/** The hunks' lines at their line numbers, with empty lines between. */
export const hunkLines = (patch: string, side: Side): string => {
  let text = ""
  let written = 0
  for (const { from, lines } of hunkSidesOf(patch).map((hunk) => hunk[side])) {
    text += "\n".repeat(Math.max(0, from - written)) + lines.join("")
    written = from + lines.length
  }
  return text
}

/** A patch as one hunk, with all the rest of the old side as its context. */
export const wholeHunk = (old: string, patch: string): string => {
  const lines = linesOf(old)
  const context = (from: number, to?: number): string =>
    lines
      .slice(from, to)
      .map((line) => (line.endsWith("\n") ? ` ${line}` : ` ${line}\n\\ No newline at end of file\n`))
      .join("")
  const bodies = patch.split(/(?<=^|\n)@@ [^\n]*\n/).slice(1)
  let [body, taken] = ["", 0]
  for (const [at, hunk] of hunkSidesOf(patch).entries()) {
    body += context(taken, hunk.old.from) + bodies[at]
    taken = hunk.old.from + hunk.old.lines.length
  }
  body += context(taken)
  const range = (count: number): string => `${Math.min(1, count)},${count}`
  return body && `@@ -${range(lines.length)} +${range(linesOf(patched(old, patch)).length)} @@\n${body}`
}
