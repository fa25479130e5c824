import type { Span } from "../text/lines.ts"
import { wordsAndGaps } from "../text/text.ts"

const sharedLead = (words: ReadonlyArray<string>, others: ReadonlyArray<string>): ReadonlyArray<string> => {
  const differs = (word: string, at: number): boolean => word.trim() !== others[at]?.trim()
  return words.some(differs) ? words.slice(0, words.findIndex(differs)) : words
}

/** What is left of a text without the words that it shares with another at both ends. */
export const differingPart = (text: string, other: string): Span => {
  const [words, others] = [wordsAndGaps(text), wordsAndGaps(other)]
  const lead = sharedLead(words, others)
  const tail = sharedLead(words.slice(lead.length).reverse(), others.slice(lead.length).reverse())
  return { start: lead.join("").length, end: text.length - tail.join("").length }
}
