import type { Span } from "../text/lines.ts"
import { type Alignment, NONE } from "./align.ts"
import type { Run } from "./runs.ts"
import { BREAK, breakAt, indexesIn, isWord } from "./tokens.ts"

/** A part of the earlier text, and the part of the later one that stands for it. */
export interface Stretch {
  readonly before: Span
  readonly after: Span
}

/** A passage that changed places, with the runs that it kept on the way. In tokens. */
export interface Move extends Stretch {
  readonly runs: ReadonlyArray<Run>
}

// In tokens: an edit within a moved passage, and the least that is worth calling a move.
const LONGEST_INNER_EDIT = 12
const LEAST_MOVED_WORDS = { wholeLines: 2, anywhere: 12 }

export const runsOf = (toAfter: Int32Array): ReadonlyArray<Run> => {
  const runs: Array<{ before: number; after: number; length: number }> = []
  toAfter.forEach((after, before) => {
    const last = runs.at(-1)
    if (after === NONE) return
    if (last && last.before + last.length === before && last.after + last.length === after) last.length++
    else runs.push({ before, after, length: 1 })
  })
  return runs
}

interface Chain {
  readonly run: Run
  readonly length: number
  readonly earlier: Chain | undefined
}

/** The runs that stayed in place: the heaviest increasing subsequence, by a Fenwick tree of the best chains. */
const inOrder = (runs: ReadonlyArray<Run>, count: number): ReadonlySet<Run> => {
  const tree = new Map<number, Chain>()
  const longer = (one: Chain | undefined, other: Chain | undefined): Chain | undefined =>
    (other?.length ?? 0) > (one?.length ?? 0) ? other : one
  const bestBefore = (limit: number): Chain | undefined => {
    let best: Chain | undefined
    for (let at = limit; at > 0; at -= at & -at) best = longer(best, tree.get(at))
    return best
  }
  for (const run of runs) {
    const earlier = bestBefore(run.after)
    const chain = { run, earlier, length: run.length + (earlier?.length ?? 0) }
    for (let at = run.after + 1; at <= count; at += at & -at) tree.set(at, longer(tree.get(at), chain) ?? chain)
  }
  const kept = new Set<Run>()
  for (let chain = bestBefore(count); chain; chain = chain.earlier) kept.add(chain.run)
  return kept
}

const moveOf = (runs: ReadonlyArray<Run>): Move => {
  const [first, last] = [runs[0] as Run, runs.at(-1) as Run]
  return {
    runs,
    before: { start: first.before, end: last.before + last.length },
    after: { start: first.after, end: last.after + last.length }
  }
}

/** A phrase that merely turns up elsewhere reads better as removed and inserted. */
const isWorthTelling = ({ before, after }: Alignment, move: Move): boolean => {
  const words = move.runs
    .flatMap((run) => indexesIn({ start: run.before, end: run.before + run.length }))
    .filter((at) => isWord(before, at)).length
  const isWhole = [
    breakAt(before, move.before.start),
    breakAt(before, move.before.end),
    breakAt(after, move.after.start),
    breakAt(after, move.after.end)
  ].every((strength) => strength >= BREAK.line)
  return words >= (isWhole ? LEAST_MOVED_WORDS.wholeLines : LEAST_MOVED_WORDS.anywhere)
}

/** Parts what two texts share into what stayed in order and what moved. */
export const keptAndMoved = (
  alignment: Alignment
): { readonly kept: ReadonlyArray<Run>; readonly moves: ReadonlyArray<Move> } => {
  const runs = runsOf(alignment.toAfter)
  const kept = inOrder(runs, alignment.after.count)
  const groups: Array<Array<Run>> = []
  runs.forEach((run, index) => {
    if (kept.has(run)) return
    const last = groups.at(-1)?.at(-1)
    const goesOn =
      last !== undefined &&
      last === runs[index - 1] &&
      run.after > last.after &&
      Math.max(run.before - last.before, run.after - last.after) - last.length <= LONGEST_INNER_EDIT &&
      alignment.toBefore.subarray(last.after + last.length, run.after).every((from) => from === NONE)
    if (goesOn) groups.at(-1)?.push(run)
    else groups.push([run])
  })
  return {
    kept: runs.filter((run) => kept.has(run)),
    moves: groups.map(moveOf).filter((move) => isWorthTelling(alignment, move))
  }
}
