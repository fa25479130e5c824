import { type ChangedLine, changedLines, type FilePatch } from "./changedLines.ts"
import type { Side } from "./model.ts"
import { seriesFolderOf } from "./series.ts"
import { areAlike } from "./words.ts"

export interface MoveEnd {
  readonly path: string
  readonly first: number
  readonly last: number
}

/** A line's number at each end. If it was edited on the way, `texts` has both versions. */
export interface MovedLine extends Readonly<Record<Side, number>> {
  readonly texts?: Readonly<Record<Side, string>>
}

/** A block that was removed in one place and added in another. Lines within its ends that it lacks are real edits. */
export interface Move extends Readonly<Record<Side, MoveEnd>> {
  readonly lines: ReadonlyArray<MovedLine>
  readonly isReindented: boolean
}

// Two lines that occur more often than this say nothing of where they went. It also keeps the work linear.
const MOST_OCCURRENCES = 12
// How many edited lines in a row a block may have.
const WIDEST_GAP = 4
// In letters and digits: what a line needs to carry a block over a gap, and what a block of many or of two lines needs.
const LEAST_WEIGHT = { line: 10, block: 30, pair: 80 }

type Lines = Readonly<Record<Side, ReadonlyArray<ChangedLine>>>

interface Match extends Readonly<Record<Side, ChangedLine>> {
  readonly isEdited: boolean
}

/** Indexes into the removed and the added lines. */
type Place = readonly [old: number, added: number]

/** The change of indentation. It must be the same all through a block, since in some languages it is the meaning. */
const shiftOf = ({ indentation: before }: ChangedLine, { indentation: after }: ChangedLine): string => {
  let kept = 0
  while (kept < before.length && before.at(-1 - kept) === after.at(-1 - kept)) kept++
  return `${before.slice(0, before.length - kept)}|${after.slice(0, after.length - kept)}`
}

const indexesOfCouples = (lines: ReadonlyArray<ChangedLine>): ReadonlyMap<string, ReadonlyArray<number>> => {
  const indexes = new Map<string, Array<number>>()
  lines.forEach(({ body, passage }, at) => {
    const next = lines[at + 1]
    if (next?.passage !== passage) return
    const couple = `${body}\n${next.body}`
    if (!indexes.get(couple)?.push(at)) indexes.set(couple, [at])
  })
  return indexes
}

/** Where two removed lines in a row were added. Places in the longest stretches come first, to get their lines. */
const seedsOf = (lines: Lines): ReadonlyArray<Place> => {
  const added = indexesOfCouples(lines.new)
  const places = [...indexesOfCouples(lines.old)].flatMap(([couple, from]) => {
    const to = added.get(couple) ?? []
    const isCommon = Math.max(from.length, to.length) > MOST_OCCURRENCES
    return isCommon ? [] : from.flatMap((old) => to.map((at): Place => [old, at]))
  })
  const stretches: Array<Array<Place>> = []
  const lastOnDiagonal = new Map<number, Array<Place>>()
  for (const [old, at] of places.sort(([a], [b]) => a - b)) {
    const before = lastOnDiagonal.get(at - old)
    const stretch = before?.at(-1)?.[0] === old - 1 ? before : []
    if (stretch.push([old, at]) === 1) stretches.push(stretch)
    lastOnDiagonal.set(at - old, stretch)
  }
  return stretches.sort((a, b) => b.length - a.length).flat()
}

/** How many lines to pass over on each side, fewest first. */
const GAPS = Array.from({ length: (WIDEST_GAP + 1) ** 2 }, (_, n): Place => {
  return [n % (WIDEST_GAP + 1), Math.floor(n / (WIDEST_GAP + 1))]
}).sort((a, b) => a[0] + a[1] - b[0] - b[1])

/** The matches after or before a seed's line, from the nearest on. */
const grown = (lines: Lines, taken: ReadonlySet<ChangedLine>, seed: Place, by: 1 | -1): Array<Match> => {
  const first = { old: lines.old[seed[0]] as ChangedLine, new: lines.new[seed[1]] as ChangedLine }
  const shift = shiftOf(first.old, first.new)
  const ahead = (side: Side, from: number): Array<ChangedLine> => {
    const near = Array.from({ length: WIDEST_GAP + 1 }, (_, step) => lines[side][from + by * (step + 1)])
    const end = near.findIndex((line) => line?.passage !== first[side].passage || taken.has(line))
    return near.slice(0, end < 0 ? undefined : end) as Array<ChangedLine>
  }
  const isSame = (old: ChangedLine | undefined, added: ChangedLine | undefined): boolean =>
    old !== undefined && old.body === added?.body && shiftOf(old, added) === shift
  const likeness = (old: ChangedLine, added: ChangedLine | undefined): Array<Match> =>
    added && areAlike(old.body, added.body) ? [{ old, new: added, isEdited: !isSame(old, added) }] : []

  const matches: Array<Match> = []
  let [oldAt, newAt] = seed
  while (true) {
    const [old, added] = [ahead("old", oldAt), ahead("new", newAt)]
    const gap = GAPS.find(
      ([a, b]) => isSame(old[a], added[b]) && (a + b === 0 || (old[a]?.weight ?? 0) >= LEAST_WEIGHT.line)
    )
    const [a, b] = gap ?? [0, 0]
    if (gap) {
      matches.push(...old.slice(0, Math.min(a, b)).flatMap((line, at) => likeness(line, added[at])))
      matches.push({ old: old[a] as ChangedLine, new: added[b] as ChangedLine, isEdited: false })
    } else {
      // A block may end in one edited line, such as a signature that has gained `export`.
      const [edited] = old[0] && !matches.at(-1)?.isEdited ? likeness(old[0], added[0]) : []
      if (!edited) return matches
      matches.push(edited)
    }
    oldAt += by * (a + 1)
    newAt += by * (b + 1)
  }
}

const isTelling = (matches: ReadonlyArray<Match>): boolean => {
  const same = matches.filter(({ isEdited }) => !isEdited)
  const weight = same.reduce((sum, { old }) => sum + old.weight, 0)
  return same.length >= 2 && weight >= LEAST_WEIGHT[same.length === 2 ? "pair" : "block"]
}

const moveOf = (matches: ReadonlyArray<Match>): Move => {
  const [first, last] = [matches[0] as Match, matches.at(-1) as Match]
  const endOn = (side: Side): MoveEnd => ({
    path: first[side].path,
    first: first[side].number,
    last: last[side].number
  })
  const textOf = ({ indentation, body }: ChangedLine): string => indentation + body
  return {
    old: endOn("old"),
    new: endOn("new"),
    lines: matches.map(({ old, new: added, isEdited }) => ({
      old: old.number,
      new: added.number,
      ...(isEdited && { texts: { old: textOf(old), new: textOf(added) } })
    })),
    isReindented: matches.some((match) => !match.isEdited && match.old.indentation !== match.new.indentation)
  }
}

const movesAmong = (files: ReadonlyArray<FilePatch>): ReadonlyArray<Move> => {
  const lines = changedLines(files)
  const taken = new Set<ChangedLine>()
  const moves: Array<Move> = []
  for (const seed of seedsOf(lines)) {
    const [old, added] = [lines.old[seed[0]] as ChangedLine, lines.new[seed[1]] as ChangedLine]
    if (taken.has(old) || taken.has(added)) continue
    const [before, after] = [grown(lines, taken, seed, -1), grown(lines, taken, seed, 1)]
    const matches = [...before.reverse(), { old, new: added, isEdited: false }, ...after]
    if (!isTelling(matches)) continue
    for (const match of matches) taken.add(match.old).add(match.new)
    // A block that was indented where it stands has not moved.
    if (old.passage !== added.passage) moves.push(moveOf(matches))
  }
  return moves
}

/**
 * The blocks that moved, within a file or between two. No line is in two of them, so a second copy is new code. What
 * one patch of a series adds and another removes has not moved.
 */
export const movesIn = (files: ReadonlyArray<FilePatch>): ReadonlyArray<Move> =>
  [...new Set(files.map(({ path }) => seriesFolderOf(path)))].flatMap((folder) =>
    movesAmong(files.filter(({ path }) => seriesFolderOf(path) === folder))
  )
