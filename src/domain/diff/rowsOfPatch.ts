import { diffArrays, parsePatch } from "diff"
import { areAlike } from "./words.ts"

export interface Line {
  readonly number: number
  /** Without its line end. */
  readonly text: string
  readonly ending: "lf" | "crlf" | "none"
}

/** Two lines that stand side by side. A change may lack either. */
export interface Pair {
  readonly old?: Line | undefined
  readonly new?: Line | undefined
  readonly isChange: boolean
}

export interface Hunk {
  /** What git prints after the line numbers: usually the function that the hunk is in. */
  readonly heading: string
  readonly oldStart: number
  readonly newStart: number
  readonly pairs: ReadonlyArray<Pair>
}

type Lines = ReadonlyArray<Line>

// Aligning is quadratic at worst. Past these numbers of unmatched lines, a run is paired in order.
const MOST_UNLIKE = 60
const MOST_UNEQUAL = 1500

const inOrder = (old: Lines, added: Lines, isChange = true): Array<Pair> =>
  Array.from({ length: Math.max(old.length, added.length) }, (_, at) => ({ old: old[at], new: added[at], isChange }))

type Pairing = (old: Lines, added: Lines) => Array<Pair>

/** Pairs the stretches that `parts` found to match in one way, and those between them in another. */
const along = (
  parts: ReadonlyArray<{ added: boolean; removed: boolean; count: number }> | undefined,
  [old, added]: readonly [Lines, Lines],
  matched: Pairing,
  between: Pairing
): Array<Pair> => {
  const stretches: Array<Array<Pair>> = []
  let [oldDone, newDone, oldAt, newAt] = [0, 0, 0, 0]
  for (const part of parts ?? []) {
    if (part.removed) oldAt += part.count
    else if (part.added) newAt += part.count
    else {
      stretches.push(between(old.slice(oldDone, oldAt), added.slice(newDone, newAt)))
      stretches.push(matched(old.slice(oldAt, oldAt + part.count), added.slice(newAt, newAt + part.count)))
      oldDone = oldAt += part.count
      newDone = newAt += part.count
    }
  }
  return [...stretches.flat(), ...between(old.slice(oldDone), added.slice(newDone))]
}

/** Puts an edited line beside what it was, even if lines were added above it. */
const byLikeness: Pairing = (old, added) => {
  const texts = (lines: Lines): Array<string> => lines.map(({ text }) => text)
  const parts =
    old.length > 0 && added.length > 0
      ? diffArrays(texts(old), texts(added), { comparator: areAlike, maxEditLength: MOST_UNLIKE })
      : undefined
  return along(parts, [old, added], inOrder, inOrder)
}

const ignoringWhitespace: Pairing = (old, added) => {
  const bare = (lines: Lines): Array<string> => lines.map(({ text }) => text.replace(/[ \t\r\f\v]+/g, ""))
  const parts = diffArrays(bare(old), bare(added), { maxEditLength: MOST_UNEQUAL })
  return along(parts, [old, added], (before, after) => inOrder(before, after, false), byLikeness)
}

const lineOf = (raw: string, number: number, isLast: boolean): Line => {
  const ending = isLast ? "none" : raw.endsWith("\r") ? "crlf" : "lf"
  return { number, text: raw.slice(1, ending === "crlf" ? -1 : undefined), ending }
}

/** With `hidesWhitespace`, lines that differ only in it count as unchanged, as for `git diff -w`. */
export const hunksOf = (patch: string, hidesWhitespace = false): ReadonlyArray<Hunk> => {
  const headings = patch.split("\n").flatMap((line) => /^@@ .*? @@ ?(.*)/s.exec(line)?.[1]?.trim() ?? [])
  const pairing = hidesWhitespace ? ignoringWhitespace : byLikeness
  return (parsePatch(patch)[0]?.hunks ?? []).map(({ oldStart, newStart, lines }, index): Hunk => {
    const stretches: Array<Array<Pair>> = []
    let [old, added]: [Array<Line>, Array<Line>] = [[], []]
    let [oldAt, newAt] = [oldStart, newStart]
    const endRun = (): void => {
      if (old.length + added.length > 0) stretches.push(pairing(old, added))
      ;[old, added] = [[], []]
    }
    lines.forEach((raw, at) => {
      const isLast = lines[at + 1]?.startsWith("\\") === true
      if (raw.startsWith("-")) old.push(lineOf(raw, oldAt++, isLast))
      else if (raw.startsWith("+")) added.push(lineOf(raw, newAt++, isLast))
      else if (!raw.startsWith("\\")) {
        endRun()
        stretches.push([{ old: lineOf(raw, oldAt++, isLast), new: lineOf(raw, newAt++, isLast), isChange: false }])
      }
    })
    endRun()
    return { heading: headings[index] ?? "", oldStart, newStart, pairs: stretches.flat() }
  })
}

/**
 * The hunks that have a change to show. A search sees through hidden whitespace: a hunk with a match is shown too, and
 * a line that matches only as it was is shown as a change.
 */
export const shownHunks = (hunks: ReadonlyArray<Hunk>, sought?: RegExp): ReadonlyArray<Hunk> => {
  const isFound = (line: Line | undefined): boolean => sought !== undefined && (line?.text.search(sought) ?? -1) >= 0
  const unhidden = (pair: Pair): Pair =>
    !pair.isChange && isFound(pair.old) && !isFound(pair.new) ? { ...pair, isChange: true } : pair
  return hunks
    .map((hunk) => (sought ? { ...hunk, pairs: hunk.pairs.map(unhidden) } : hunk))
    .filter(({ pairs }) => pairs.some((pair) => pair.isChange || isFound(pair.new)))
}
