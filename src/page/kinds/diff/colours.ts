import { type Signal, signal } from "@preact/signals"
import type { WordChange } from "../../../domain/diff/words.ts"
import { lastAtMost } from "../../../domain/text/lines.ts"
import type { Stretch } from "../../rendering/highlight.ts"
import { grammarFor, languageOf } from "../../rendering/languages.ts"
import type { Text } from "./DiffFile.ts"
import { untilSlow } from "./pace.ts"
import { redrawLines } from "./redrawing.ts"

// A text is coloured whole, so that a hunk inside a long comment or string looks right. A long one goes by pages.
const LONGEST_WHOLE = 40_000
const PAGE_LINES = 200

const pages = new WeakMap<Text, Map<number, Signal<ReadonlyArray<Stretch>>>>()

let queue = Promise.resolve()

const colourLater = (source: string, path: string): Signal<ReadonlyArray<Stretch>> => {
  const stretches = signal<ReadonlyArray<Stretch>>([])
  const grammar = grammarFor(languageOf(path))
  const colour = async (): Promise<void> => {
    await untilSlow()
    const found = grammar && (await (await import("../../rendering/highlight.ts")).stretchesIn(source, grammar))
    if (!found) return
    await redrawLines(() => {
      stretches.value = found
    })
  }
  // Code that cannot be coloured is still shown.
  if (grammar) queue = queue.then(colour).catch(() => {})
  return stretches
}

/** A line's syntax colours. Asking starts the work, and a component that asked is drawn again when it is done. */
export const coloursOf = (path: string, text: Text, line: number): ReadonlyArray<WordChange> => {
  const size = text.text.length > LONGEST_WHOLE ? PAGE_LINES : text.starts.length
  const first = line - 1 - ((line - 1) % size)
  const known = pages.get(text) ?? new Map<number, Signal<ReadonlyArray<Stretch>>>()
  const page = known.get(first) ?? colourLater(text.text.slice(text.starts[first], text.starts[first + size]), path)
  pages.set(text, known.set(first, page))
  const from = (text.starts[line - 1] ?? 0) - (text.starts[first] ?? 0)
  const at = (offset: number): number => lastAtMost(page.value, offset, ({ end }) => end) + 1
  const stretches = page.value.slice(at(from), at(from + (text.lines[line - 1]?.length ?? 0)) + 1)
  return stretches.flatMap(({ end, className }, index) =>
    className ? { start: (stretches[index - 1]?.end ?? from) - from, end: end - from, className } : []
  )
}
