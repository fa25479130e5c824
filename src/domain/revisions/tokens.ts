import { lastAtMost, type Span } from "../text/lines.ts"

/** How strongly the text is divided just before a token. */
export const BREAK = { none: 0, line: 1, sentence: 2, item: 3, paragraph: 4, section: 5 } as const

/** A text as words and single marks. White space is in none of them, so a reflowed paragraph has the same tokens. */
export interface Tokens {
  readonly text: string
  readonly count: number
  /** Equal for equal tokens. Positive for a word, negative for a mark or a number. */
  readonly ids: Int32Array
  readonly starts: Int32Array
  readonly ends: Int32Array
  /** One more than there are tokens: the last is the end of the text. */
  readonly breaks: Uint8Array
}

const NO_TOKENS: Tokens = {
  text: "",
  count: 0,
  ids: new Int32Array(),
  starts: new Int32Array(),
  ends: new Int32Array(),
  breaks: new Uint8Array()
}

// Scripts that are written without spaces go by the character.
const TOKEN =
  /[a-zA-Z\d_]+(?![\u0080-\u1fff])|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}_]+|[\u{e0000}-\u{e007f}]+|\S/uy
const ITEM = /[-*+|]\s|\d+[.)]\s|```/y

const SPACE = /\s*/y

const afterSpace = (text: string, at: number): number => {
  SPACE.lastIndex = at
  SPACE.test(text)
  return SPACE.lastIndex
}

const breakBefore = (text: string, previousEnd: number, start: number): number => {
  const last = text[previousEnd - 1] as string
  const endsSentence =
    "。！？".includes(last) ||
    (start > previousEnd &&
      ".!?".includes(last) &&
      !/(^|\n)\s*\d+$/.test(text.slice(Math.max(0, previousEnd - 12), previousEnd - 1)))
  let newlines = 0
  for (let at = previousEnd; at < start; at++) if (text[at] === "\n") newlines++
  if (newlines === 0) return endsSentence ? BREAK.sentence : BREAK.none
  if (text[start] === "#") return BREAK.section
  if (newlines > 1) return BREAK.paragraph
  ITEM.lastIndex = start
  if (ITEM.test(text) || ";{}".includes(last)) return BREAK.item
  return endsSentence ? BREAK.sentence : BREAK.line
}

/** Reads the tokens of whole lines of a text into `into`, from its `count` on, and gives the new count. */
const read = (into: Tokens, { start: from, end }: Span, dictionary: Map<string, number>): number => {
  const { text, ids, starts, ends, breaks } = into
  for (let { count } = into, at = from; ; count++) {
    const start = afterSpace(text, at)
    if (start >= end) return count
    TOKEN.lastIndex = start
    TOKEN.test(text)
    at = TOKEN.lastIndex
    const token = text.slice(start, at)
    let id = dictionary.get(token)
    if (id === undefined) {
      id = (dictionary.size + 1) * (/\p{L}/u.test(token) ? 1 : -1)
      dictionary.set(token, id)
    }
    breaks[count] = count === 0 ? BREAK.section : breakBefore(text, ends[count - 1] as number, start)
    ids[count] = id
    starts[count] = start
    ends[count] = at
  }
}

/** The lines of a text that are not those at the two ends of another. */
const differingLines = (text: string, other: string): Span => {
  const most = Math.min(text.length, other.length)
  let [head, tail] = [0, 0]
  while (head < most && text.charCodeAt(head) === other.charCodeAt(head)) head++
  while (head + tail < most && text.charCodeAt(text.length - 1 - tail) === other.charCodeAt(other.length - 1 - tail))
    tail++
  // A token's break depends on the text just before it, so two more lines that have words are read.
  let end = text.indexOf("\n", text.length - tail)
  for (let more = 0; more < 2 && end >= 0; more++) end = text.indexOf("\n", afterSpace(text, end))
  return { start: head === 0 ? 0 : text.lastIndexOf("\n", head - 1) + 1, end: end < 0 ? text.length : end }
}

/** Texts that share a dictionary have comparable ids. What a text has in common with `known` at its ends is not read again. */
export const tokensOf = (text: string, dictionary: Map<string, number>, known: Tokens = NO_TOKENS): Tokens => {
  const lines = differingLines(text, known.text)
  const shift = text.length - known.text.length
  const replaced = tokensIn(known, { start: lines.start, end: lines.end - shift })
  const room = known.count + lines.end - lines.start
  const [ids, starts, ends] = [new Int32Array(room), new Int32Array(room), new Int32Array(room)]
  const tokens = { text, count: replaced.start, ids, starts, ends, breaks: new Uint8Array(room + 1) }
  const copy = ({ start, end }: Span, to: number): void => {
    for (const column of ["ids", "starts", "ends", "breaks"] as const)
      tokens[column].set(known[column].subarray(start, end), to)
  }
  copy({ start: 0, end: replaced.start }, 0)
  const tail = read(tokens, lines, dictionary)
  copy({ start: replaced.end, end: known.count }, tail)
  const count = tail + known.count - replaced.end
  for (let at = tail; at < count; at++) {
    starts[at] = (starts[at] as number) + shift
    ends[at] = (ends[at] as number) + shift
  }
  tokens.breaks[count] = BREAK.section
  return {
    text,
    count,
    ids: ids.slice(0, count),
    starts: starts.slice(0, count),
    ends: ends.slice(0, count),
    breaks: tokens.breaks.slice(0, count + 1)
  }
}

/** The tokens that a range of the text touches. */
export const tokensIn = ({ starts, ends }: Tokens, { start, end }: Span): Span => ({
  start: lastAtMost(ends, start, (at) => at) + 1,
  end: lastAtMost(starts, end - 1, (at) => at) + 1
})

export const isWord = ({ ids }: Tokens, index: number): boolean => (ids[index] ?? 0) > 0

export const lettersIn = (tokens: Tokens, indexes: ReadonlyArray<number>): number =>
  indexes.reduce(
    (sum, at) => sum + (isWord(tokens, at) ? (tokens.ends[at] as number) - (tokens.starts[at] as number) : 0),
    0
  )

export const breakAt = ({ breaks }: Tokens, index: number): number => breaks[index] ?? BREAK.section

export const indexesIn = ({ start, end }: Span): ReadonlyArray<number> =>
  Array.from({ length: end - start }, (_, n) => start + n)
