import { diffArrays } from "diff"
import { parseDocument } from "../markdown/document.ts"
import { lineStarts } from "../text/lines.ts"
import type { Carriage } from "./carried.ts"
import type { Stretch } from "./order.ts"

// In characters.
const SHORTEST_ABRIDGED = 200_000
const LEAST_CONTEXT = 10_000

const MOST_CHANGED_BLOCKS = 500

/** A tag or a definition decides how text far away is shown. */
const REACHES_FAR = /<\/?[a-z]|-->|\]:/i

/** Cuts a text at the line on which each top-level block starts. */
const blocksOf = (text: string): Array<string> => {
  const document = parseDocument(text, { keeps: (_type, { level }) => level === 0 })
  const starts = [
    0,
    ...document.tokens.flatMap(({ type, map }) =>
      type !== "skipped" && map ? (document.lineStarts[map[0]] ?? []) : []
    )
  ]
  return starts.map((start, index) => text.slice(start, starts[index + 1]))
}

const lengthOf = (blocks: ReadonlyArray<string>): number => blocks.reduce((sum, { length }) => sum + length, 0)

/** The whole blocks that two long Markdown texts share far from any edit, which a comparison can leave out. */
export const farFromEdits = (before: string, after: string): ReadonlyArray<Stretch> => {
  if (after.length < SHORTEST_ABRIDGED) return []
  const parts = diffArrays(blocksOf(before), blocksOf(after), { maxEditLength: MOST_CHANGED_BLOCKS }) ?? []
  // What is left of a stretch must outweigh any passage that moved past it, or it would itself seem to have moved.
  const context =
    LEAST_CONTEXT + lengthOf(parts.flatMap(({ added, removed, value }) => (added || removed ? value : [])))
  const far: Array<Stretch> = []
  let [from, to] = [0, 0]
  for (const { added, removed, value } of parts) {
    const [start, end] = [from, from + lengthOf(value)]
    for (const [index, block] of value.entries()) {
      const isFar = !added && !removed && from >= start + context && from + block.length <= end - context
      // An indented block would join a list that stood before the gap.
      if (isFar && !REACHES_FAR.test(block) && /^\S/.test(value[index + 1] ?? "")) {
        const last = far.at(-1)?.before.end === from ? far.pop() : undefined
        far.push({
          before: { start: last?.before.start ?? from, end: from + block.length },
          after: { start: last?.after.start ?? to, end: to + block.length }
        })
      }
      if (!added) from += block.length
      if (!removed) to += block.length
    }
  }
  return far
}

/** Each stretch becomes one blank line of the same length, so that all offsets hold. */
export const abridged = (text: string, far: ReadonlyArray<Stretch>, side: keyof Stretch): string => {
  let at = 0
  const parts = far.flatMap(({ [side]: { start, end } }) => {
    const kept = text.slice(at, start)
    at = end
    return [kept, "\n".padStart(end - start)]
  })
  return [...parts, text.slice(at)].join("")
}

/** Adds the start of each line that was left out. */
export const withFarLines = (carriage: Carriage, before: string, far: ReadonlyArray<Stretch>): Carriage => {
  if (far.length === 0) return carriage
  const [from, to]: [Array<number>, Array<number>] = [[], []]
  let word = 0
  const takeWordsBefore = (end: number): void => {
    for (; (carriage.from[word] ?? end) < end; word++) {
      from.push(carriage.from[word] as number)
      to.push(carriage.to[word] as number)
    }
  }
  for (const stretch of far) {
    takeWordsBefore(stretch.before.start)
    for (const line of lineStarts(before.slice(stretch.before.start, stretch.before.end - 1))) {
      from.push(stretch.before.start + line)
      to.push(stretch.after.start + line)
    }
  }
  takeWordsBefore(before.length)
  return { from: Int32Array.from(from), to: Int32Array.from(to) }
}
