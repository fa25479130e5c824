import type { Span } from "../text/lines.ts"
import { type Alignment, align, NONE } from "./align.ts"
import type { Carriage } from "./carried.ts"
import { type Layout, meaningOf } from "./layout.ts"
import { editsAround, unpairRewrites } from "./legible.ts"
import { keptAndMoved, type Stretch } from "./order.ts"
import type { Tokens } from "./tokens.ts"

/** In characters. */
export interface Difference {
  /** In the order of both texts. Putting each one's later part in place of its earlier part gives the later text. */
  readonly edits: ReadonlyArray<Stretch>
  /** Parts of those edits that only changed places, each with the edits that were made within it. */
  readonly moves: ReadonlyArray<Stretch & { readonly edits: ReadonlyArray<Stretch> }>
  readonly carriage: Carriage
}

/** From the end of the token before some tokens to the start of the one after. */
const around = ({ starts, ends, text }: Tokens, { start, end }: Span): Span => ({
  start: ends[start - 1] ?? 0,
  end: starts[end] ?? text.length
})

const within = ({ starts, ends }: Tokens, { start, end }: Span): Span => ({
  start: starts[start] as number,
  end: ends[end - 1] as number
})

/** Leaves out the white space that both sides have at their ends, such that whole lines stay whole. */
const inCharacters = ({ before, after }: Alignment, edit: Stretch): Stretch => {
  const [old, next] = [around(before, edit.before), around(after, edit.after)]
  const [was, now] = [before.text.slice(old.start, old.end), after.text.slice(next.start, next.end)]
  const isShared = (at: number): boolean => was.at(at) === now.at(at) && /\s/.test(was.at(at) ?? "")
  const most = Math.min(was.length, now.length)
  let [shared, tail] = [0, 0]
  while (shared < most && isShared(shared)) shared++
  const lines = was.slice(0, shared).lastIndexOf("\n") + 1 || shared
  while (lines + tail < most && isShared(-1 - tail)) tail++
  const lead = Math.min(shared, most - tail)
  return {
    before: { start: old.start + lead, end: old.end - tail },
    after: { start: next.start + lead, end: next.end - tail }
  }
}

/** Adds an edit for each white space between kept tokens that now means something else. */
const withSpacing = (
  { before, after }: Alignment,
  [was, now]: readonly [Layout, Layout],
  whole: Stretch,
  edits: ReadonlyArray<Stretch>
): ReadonlyArray<Stretch> => {
  const all: Array<Stretch> = []
  let [from, to] = [whole.before.start, whole.after.start]
  const passTo = (end: number): void => {
    for (; from < end; from++, to++) {
      const gap = { before: { start: from, end: from }, after: { start: to, end: to } }
      const [old, next] = [around(before, gap.before), around(after, gap.after)]
      const isRespaced = was.text.slice(old.start, old.end) !== now.text.slice(next.start, next.end)
      if (isRespaced && meaningOf(was, old) !== meaningOf(now, next)) all.push(gap)
    }
  }
  for (const edit of edits) {
    passTo(edit.before.start)
    all.push(edit)
    from = edit.before.end + 1
    to = edit.after.end + 1
  }
  passTo(whole.before.end + 1)
  return all
}

/** A token that is gone leads to what follows the last one that stayed. */
const carriageOf = ({ before, after, byRuns }: Alignment): Carriage => {
  let next = 0
  const to = byRuns.map((partner) => {
    if (partner !== NONE) next = partner + 1
    return after.starts[partner === NONE ? next : partner] ?? after.text.length
  })
  return { from: before.starts, to }
}

export const differenceOf = (was: Layout, now: Layout): Difference => {
  const alignment = align(was.essence, now.essence)
  const { before, after } = alignment
  unpairRewrites(alignment, was, now)
  const { kept, moves } = keptAndMoved(alignment)
  const whole = { before: { start: 0, end: before.count }, after: { start: 0, end: after.count } }
  const edits = withSpacing(alignment, [was, now], whole, editsAround(alignment, moves, whole, kept))
  return {
    edits: edits.map((edit) => inCharacters(alignment, edit)),
    moves: moves.map((move) => ({
      before: within(before, move.before),
      after: within(after, move.after),
      edits: editsAround(alignment, [], move, move.runs).map((edit) => inCharacters(alignment, edit))
    })),
    carriage: carriageOf(alignment)
  }
}
