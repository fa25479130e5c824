import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"
import { Comment } from "./comment.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

/** One write to a file: at `start` of the text `from`, `was` gave way to `now`, which made the text `to`. */
export const Splice = Schema.Struct({
  path: Schema.String,
  from: Hash,
  to: Hash,
  start: Schema.Int,
  was: Schema.String,
  now: Schema.String
})
export type Splice = typeof Splice.Type

/** A Replace or a Delete that the person carried out themselves. */
export const Fix = Schema.Struct({
  comment: Comment,
  splice: Splice,
  /** What was replaced, with the line ends that it had in the file. Undo puts this back. */
  asWritten: Schema.String,
  /** The line on which it started, and what stood before and after it on its lines. */
  line: Schema.Int,
  lead: Schema.String,
  tail: Schema.String
})
export type Fix = typeof Fix.Type

export interface StoredFix extends Fix {
  /** Counted from 1, in the order of the log. */
  readonly n: number
  /** Only one that is `untold` can be undone, since the agent takes what it was told for done. */
  readonly state: "untold" | "told" | "undone"
}

/** What the person has written to a review's files. */
export interface Fixing {
  readonly fixes: ReadonlyArray<StoredFix>
  /** Every write in order, those of undoing included. */
  readonly splices: ReadonlyArray<Splice>
}

export const untoldFixes = ({ fixes }: Fixing): ReadonlyArray<StoredFix> =>
  fixes.filter(({ state }) => state === "untold")

export const withFix = <F extends Fixing>(fixing: F, fix: Fix): F => ({
  ...fixing,
  fixes: [...fixing.fixes, { ...fix, n: fixing.fixes.length + 1, state: "untold" }],
  splices: [...fixing.splices, fix.splice]
})

export const withFixesIn = <F extends Fixing>(
  fixing: F,
  state: StoredFix["state"],
  numbers: ReadonlyArray<number> = []
): F => ({ ...fixing, fixes: fixing.fixes.map((fix) => (numbers.includes(fix.n) ? { ...fix, state } : fix)) })

/** A range of one stored text. */
export interface Stretch {
  readonly hash: string
  readonly start: number
  readonly end: number
}

const across = ({ start, end }: Stretch, splice: Splice): Stretch | undefined => {
  const isBefore = end <= splice.start
  const isAfter = start >= splice.start + splice.was.length
  // Neither is an overlap. Both is an insertion at an empty range, where nothing tells which comes first.
  if (isBefore === isAfter) return undefined
  const by = isAfter ? splice.now.length - splice.was.length : 0
  return { hash: splice.to, start: start + by, end: end + by }
}

/**
 * Carries a range through the person's own writes, exactly, for as long as each started from the text that the one
 * before it left. Nothing if one of them touched it.
 */
export const carriedThrough = ({ splices }: Fixing, path: string, range: Stretch): Stretch | undefined => {
  const own = splices.filter((splice) => splice.path === path)
  let at: Stretch | undefined = range
  for (;;) {
    const { hash }: Stretch = at
    // What was done and undone in between is passed over.
    const next = own.slice(own.findLastIndex(({ to }) => to === hash) + 1).find(({ from }) => from === hash)
    if (!next) return at
    at = across(at, next)
    if (!at) return undefined
  }
}

/** Where a fix's new text stands after the person's later writes. */
export const rangeOfFix = (fixing: Fixing, { splice: { path, to, start, now } }: Fix): Stretch | undefined =>
  carriedThrough(fixing, path, { hash: to, start, end: start + now.length })
