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

// Scripts that are written without spaces go by the character.
const TOKEN =
  /[a-zA-Z\d_]+(?![\u0080-\u1fff])|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}_]+|[\u{e0000}-\u{e007f}]+|\S/gu
const ITEM = /[-*+|]\s|\d+[.)]\s|```/y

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

/** Texts that share a dictionary have comparable ids. */
export const tokensOf = (text: string, dictionary: Map<string, number>): Tokens => {
  const [ids, starts, ends] = [0, 0, 0].map(() => new Int32Array(text.length)) as [Int32Array, Int32Array, Int32Array]
  const breaks = new Uint8Array(text.length + 1)
  let count = 0
  let at = 0
  for (const token of text.match(TOKEN) ?? []) {
    let id = dictionary.get(token)
    if (id === undefined) {
      id = (dictionary.size + 1) * (/\p{L}/u.test(token) ? 1 : -1)
      dictionary.set(token, id)
    }
    const start = text.indexOf(token, at)
    breaks[count] = count === 0 ? BREAK.section : breakBefore(text, at, start)
    at = start + token.length
    ids[count] = id
    starts[count] = start
    ends[count++] = at
  }
  breaks[count] = BREAK.section
  return {
    text,
    count,
    ids: ids.slice(0, count),
    starts: starts.slice(0, count),
    ends: ends.slice(0, count),
    breaks: breaks.slice(0, count + 1)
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
