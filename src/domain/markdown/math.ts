import type { StateBlock, StateInline } from "markdown-it"
import { contentStart, isIndentedAsCode, lineOf } from "./blockLines.ts"

// A formula ends at the first unescaped closer, and never reaches into a code span. What may not stand beside the
// dollars keeps out prices (`$5 and $10`, `$5-$10`, `5$`) and shell words (`$HOME/$USER`, `${a}/${b}`).
const DISPLAY = /(?<!\$)\$\$(?!\$)((?:\\[\s\S]|\$(?!\$)|[^\\$`]){1,10000})\$\$(?!\$)/y
const QUOTED = /\$`([^`]{1,2000})`\$/y
const INLINE = /(?<![a-z\d$])\$(?!\s)((?:\\[\s\S]|[^\\$`]){1,2000})(?<!\s)\$(?![a-z\d${(])/iy

const ROUND = /(?<![\w/\\])\\\(((?:\\[^()]|[^\\`]){1,2000})\\\)(?![\w/])/y
const SQUARE = /(?<![\w/\\])\\\[((?:\\[^[\]]|[^\\`]){1,10000})\\\](?![\w/(])/y

const TEX_SIGN = /\\[a-z]{2}|(?<!\\)[\^_=]/i

/** Markdown escapes brackets in the same way, so `\[1\]` and `\(optional\)` are told from TeX by what they hold. */
const isTex = (pattern: RegExp, tex: string): boolean => {
  if (pattern === SQUARE) return TEX_SIGN.test(tex) || /^\s[\s\S]*\S\s+$/.test(tex)
  return pattern !== ROUND || TEX_SIGN.test(tex) || (/[a-z]/i.test(tex) && !/\p{L}{2}/u.test(tex))
}

export interface Formula {
  /** With its delimiters. */
  readonly written: string
  readonly tex: string
  readonly isDisplay: boolean
}

export const formulaAt = (text: string, at: number): Formula | undefined => {
  for (const pattern of text[at] === "$" ? [DISPLAY, QUOTED, INLINE] : [ROUND, SQUARE]) {
    pattern.lastIndex = at
    const [written, tex] = pattern.exec(text) ?? []
    if (written && tex?.trim() && isTex(pattern, tex))
      return { written, tex, isDisplay: pattern === DISPLAY || pattern === SQUARE }
  }
  return undefined
}

export const inlineMathRule = (state: StateInline, silent: boolean): boolean => {
  const formula = "$\\".includes(state.src.charAt(state.pos)) ? formulaAt(state.src, state.pos) : undefined
  if (!formula || state.pos + formula.written.length > state.posMax) return false
  if (!silent) state.push("math", "", 0).content = formula.written
  state.pos += formula.written.length
  return true
}

const closingLine = (state: StateBlock, opening: number, end: number, closer: string): number | undefined => {
  for (let line = opening + 1; line < end && !state.isEmpty(line); line++) {
    if ((state.sCount[line] ?? 0) < state.blkIndent) return undefined
    const text = lineOf(state, line)
    if (text.includes(closer)) return text.endsWith(closer) ? line : undefined
    if (text === "\\[") return undefined
  }
  return undefined
}

/** Keeps the lines from `$$` to `$$`, or from `\[` to `\]`, in one paragraph, though one may look like a list item or an underline. */
export const blockMathRule = (state: StateBlock, line: number, end: number, silent: boolean): boolean => {
  const start = contentStart(state, line)
  const isSquare = state.src[start] === "\\" && lineOf(state, line) === "\\["
  if (!(isSquare || state.src.startsWith("$$", start)) || isIndentedAsCode(state, line)) return false
  const closer = isSquare ? "\\]" : "$$"
  const closing = lineOf(state, line).includes(closer, 2) ? undefined : closingLine(state, line, end, closer)
  if (closing === undefined) return false
  if (silent) return true
  state.line = closing + 1
  state.push("paragraph_open", "p", 1).map = [line, state.line]
  const inline = state.push("inline", "", 0)
  inline.content = state.getLines(line, state.line, state.blkIndent, false).replace(/^[ \t]+|(?<=[$\]])[ \t]+$/g, "")
  inline.map = [line, state.line]
  state.push("paragraph_close", "p", -1)
  return true
}
