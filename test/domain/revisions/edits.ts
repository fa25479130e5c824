import type { Span } from "../../../src/domain/text/lines.ts"
import { randomFrom } from "../../support/random.ts"

// Generated revisions whose right answer is known, because every word keeps an identity through the edits.

interface Word {
  text: string
  /** The original word that this one was written over. */
  replaces?: Word
}
type Block = { marker: string; words: Array<Word>; width: number }

const SYLLABLES = "ka lo mi ne su ta ri vo pe da shi gu".split(" ")
const STOCK = ["Run the tests and check the logs.", "Ask the owner before you deploy.", "Keep the old flag."]

const render = (blocks: Array<Block>) => {
  const spans = new Map<Word, Span>()
  let text = ""
  for (const { marker, words, width } of blocks) {
    text += marker
    let column = 0
    words.forEach((word, index) => {
      const wraps = column > width && marker !== "## "
      if (index > 0) text += wraps ? "\n" : " "
      column = (wraps ? 0 : column) + word.text.length + 1
      spans.set(word, { start: text.length, end: text.length + word.text.length })
      text += word.text
    })
    text += "\n\n"
  }
  return { text, spans }
}

export const generatedRevision = (seed: number, blockCount: number, editCount: number, threadCount: number) => {
  const { next, below } = randomFrom(seed)
  // Few words are common and many are rare, as in prose.
  const wordText = () =>
    [...Math.floor(3000 ** next()).toString(12)].map((digit) => SYLLABLES[Number.parseInt(digit, 12)]).join("")
  const sentence = () => `${Array.from({ length: 5 + below(12) }, wordText).join(" ")}.`
  const blockOf = (marker: string, text: string): Block => ({
    marker,
    words: text.split(" ").map((part) => ({ text: part })),
    width: 70
  })
  const prose = () =>
    Array.from({ length: 1 + below(3) }, () => (next() < 0.08 ? STOCK[below(3)] : sentence())).join(" ")
  const heading = () => blockOf("## ", `${wordText()} ${wordText()} ${wordText()}`)
  const newBlock = () =>
    next() < 0.15 ? heading() : next() < 0.3 ? blockOf("- ", sentence()) : blockOf("", `${sentence()} ${prose()}`)

  const original = Array.from({ length: blockCount }, newBlock)
  const blocks = original.map((block) => ({ ...block, words: [...block.words] }))
  const insert = (...added: Array<Block>) => blocks.splice(below(blocks.length), 0, ...added)
  const EDITS: Array<(at: number, block: Block) => unknown> = [
    () => insert(newBlock()),
    (at) => blocks.splice(at, 1),
    (at) => insert(...blocks.splice(at, 1 + below(3))),
    (at) => blocks.splice(at, 1, newBlock()),
    (_, block) => Object.assign(block, { width: 30 + below(80) }),
    (_, { words }) => words.splice(below(words.length), 0, { text: wordText() }),
    (_, { words }) => {
      const at = below(words.length - 1)
      words[at] = { text: `${wordText()}x`, replaces: words[at].replaces ?? words[at] }
    },
    (at) => {
      const renamed = blocks.findIndex(({ marker }, index) => index >= at && marker === "## ")
      if (renamed >= 0) blocks[renamed] = heading()
    },
    // A lookalike: the block goes, and a phrase of it turns up in a new sentence somewhere else.
    (at, { words }) => {
      blocks.splice(at, 1)
      if (words.length > 12)
        insert(
          blockOf(
            "",
            `${sentence()} ${wordText()} ${words
              .slice(0, 4)
              .map(({ text }) => text)
              .join(" ")} ${sentence()}`
          )
        )
    }
  ]
  for (let n = 0; n < editCount; n++) {
    const at = below(blocks.length)
    EDITS[below(EDITS.length)](at, blocks[at])
  }

  const [before, after] = [render(original), render(blocks)]
  const heirs = new Map([...after.spans].map(([word, span]) => [word.replaces ?? word, span]))
  const threads = Array.from({ length: threadCount }, () => {
    const { words } = original[below(blockCount)]
    const first = below(words.length)
    const quoted = words.slice(first, first + 1 + below(next() < 0.8 ? 6 : 30))
    const cover = (spans: Map<Word, Span>) => ({
      start: spans.get(quoted[0])?.start ?? -1,
      end: spans.get(quoted.at(-1) as Word)?.end ?? -1
    })
    const [span, truth] = [cover(before.spans), cover(heirs)]
    const wordsIn = (text: string, { start, end }: Span) => text.slice(start, end).split(/\s+/).join(" ")
    const fate =
      truth.start < 0 ? "gone" : wordsIn(before.text, span) === wordsIn(after.text, truth) ? "survives" : "edited"
    return { span, truth, fate }
  })
  return { before: before.text, after: after.text, threads }
}
