import type { Span } from "../text/lines.ts"

// A line such as `}` or `end` says nothing by itself: it is known by the line that opens its block. That is found by
// indentation, which serves every language and is not misled by a bracket in a string.

const CLOSER = /^([\])}{][^\p{L}\d]*|\}? ?(else|finally) ?[{:]?|(end|fi|done|esac)\W*|<\/[\w.:-]*>)$/u
// These stand as far out as the lines around their block.
const LABEL = /^(case\b.*|default|public|protected|private):$/

/** The line at an offset, without the white space at its ends. */
export interface Line extends Span {
  readonly code: string
  readonly indent: number
}

export const lineAround = (text: string, offset: number): Line => {
  const from = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1
  const whole = text.slice(from, text.includes("\n", offset) ? text.indexOf("\n", offset) : text.length)
  const code = whole.trim()
  const indent = whole.length - whole.trimStart().length
  return { start: from + indent, end: from + indent + code.length, code, indent }
}

export const isCloser = ({ code }: Line): boolean => CLOSER.test(code)

/** The line at the other end of a block: above its closer, or below its opener. */
export const otherEnd = (text: string, own: Line, step: 1 | -1): Line | undefined => {
  for (let line = own; ; ) {
    const next = step > 0 ? text.indexOf("\n", line.end) + 1 || -1 : line.start - line.indent - 1
    if (next < 0) return undefined
    line = lineAround(text, next)
    if (line.code === "" || line.indent > own.indent || LABEL.test(line.code)) continue
    return line.indent === own.indent ? line : undefined
  }
}

/** Nothing unless the line closes a block. Prose may wrap before a last `done.`, with nothing indented above it. */
export const openerOf = (text: string, line: Line): Line | undefined => {
  const opener = isCloser(line) ? otherEnd(text, line, -1) : undefined
  if (!opener || (isCloser(opener) && !/([{:]|else)$/.test(opener.code))) return undefined
  const hasBody = text.slice(opener.end, line.start).trim() !== ""
  return hasBody || (!/\p{L}/u.test(line.code) && opener.code !== line.code) ? opener : undefined
}
