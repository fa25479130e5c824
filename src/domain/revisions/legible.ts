import type { Span } from "../text/lines.ts"
import { type Alignment, NONE } from "./align.ts"
import { blockBefore, type Layout } from "./layout.ts"
import type { Move, Stretch } from "./order.ts"
import type { Run } from "./runs.ts"
import { BREAK, breakAt, indexesIn, isWord, type Tokens } from "./tokens.ts"

// The shortest edit is seldom the one that reads best. Everything here is in tokens.

const REWRITE = { leastWords: 4, shareKept: 0.4 }
const LONGEST_CHANCE_MATCH = 3

/** For each token, whether its block has lost nearly all of its words. */
const inRewrittenBlock = (layout: Layout, tokens: Tokens, partners: Int32Array): ((token: number) => boolean) => {
  let passed = 0
  const blockOf = tokens.starts.map((start) => {
    while ((layout.blocks[passed]?.start ?? start + 1) <= start) passed++
    return passed
  })
  const [all, kept] = [new Int32Array(layout.blocks.length + 1), new Int32Array(layout.blocks.length + 1)]
  blockOf.forEach((block, token) => {
    if (!isWord(tokens, token)) return
    all[block] = (all[block] as number) + 1
    kept[block] = (kept[block] as number) + Number(partners[token] !== NONE)
  })
  return (token) => {
    const [words, survivors] = [all[blockOf[token] as number] as number, kept[blockOf[token] as number] as number]
    return survivors === 0 ? words > 0 : words >= REWRITE.leastWords && survivors < REWRITE.shareKept * words
  }
}

/** Two blocks that share only "the" and a full stop are an old block and a new one. */
export const unpairRewrites = ({ before, after, toAfter, toBefore }: Alignment, was: Layout, now: Layout): void => {
  const [isGone, isNew] = [inRewrittenBlock(was, before, toAfter), inRewrittenBlock(now, after, toBefore)]
  const isShort = (layout: Layout, tokens: Tokens, token: number): boolean => {
    const block = layout.blocks[blockBefore(layout, tokens.starts[token] as number)]
    return !block || block.end - block.start < 24
  }
  toAfter.forEach((to, from) => {
    if (to === NONE || !isGone(from) || !isNew(to) || (isShort(was, before, from) && isShort(now, after, to))) return
    toAfter[from] = NONE
    toBefore[to] = NONE
  })
}

const size = ({ start, end }: Span): number => end - start
const weight = ({ before, after }: Stretch): number => Math.max(size(before), size(after))

const shifted = ({ before, after }: Stretch, start: number, end: number): Stretch => ({
  before: { start: before.start + start, end: before.end + end },
  after: { start: after.start + start, end: after.end + end }
})

/** The edits between the runs that were kept in some part of the texts, tidied for reading. */
export const editsAround = (
  { before, after }: Alignment,
  moves: ReadonlyArray<Move>,
  whole: Stretch,
  runs: ReadonlyArray<Run>
): ReadonlyArray<Stretch> => {
  const movedOn = (side: keyof Stretch): ReadonlySet<number> => new Set(moves.flatMap((move) => indexesIn(move[side])))
  const [left, arrived] = [movedOn("before"), movedOn("after")]
  const isSame = (from: number, to: number): boolean =>
    before.ids[from] === after.ids[to] && !left.has(from) && !arrived.has(to)

  const narrowed = (edit: Stretch): Stretch => {
    const most = Math.min(size(edit.before), size(edit.after))
    let [lead, tail] = [0, 0]
    // An edit of whole lines stays one, and does not give up a bullet or a full stop.
    const isWhole = (end: "start" | "end"): boolean =>
      Math.min(breakAt(before, edit.before[end]), breakAt(after, edit.after[end])) >= BREAK.item
    while (lead < most && isSame(edit.before.start + lead, edit.after.start + lead)) lead++
    while (lead + tail < most && isSame(edit.before.end - 1 - tail, edit.after.end - 1 - tail)) tail++
    const isSlight = lead + tail < most && lead + tail < REWRITE.shareKept * most + LONGEST_CHANCE_MATCH
    return isSlight && isWhole("start") && isWhole("end") ? edit : shifted(edit, lead, -tail)
  }

  const isChanceMatch = (one: Stretch, next: Stretch): boolean => {
    const between = { start: one.before.end, end: next.before.start }
    const isDivided = (step: number): boolean =>
      Math.min(breakAt(before, one.before.end + step), breakAt(after, one.after.end + step)) >= BREAK.line
    return (
      size(between) <= LONGEST_CHANCE_MATCH &&
      size(between) < Math.min(weight(one), weight(next)) &&
      !indexesIn({ start: 0, end: size(between) + 1 }).some(isDivided)
    )
  }

  /** An insertion or a removal can often stand in several places. It goes where the text divides. */
  const slid = (edit: Stretch, least: number, most: number): Stretch => {
    if (size(edit.before) > 0 && size(edit.after) > 0) return edit
    const [tokens, { start, end }, moved] =
      size(edit.before) > 0 ? [before, edit.before, left] : [after, edit.after, arrived]
    const canPass = (by: number): boolean =>
      tokens.ids[start + by] === tokens.ids[end + by] && !moved.has(start + by) && !moved.has(end + by)
    const strength = (by: number): number => breakAt(tokens, start + by) + breakAt(tokens, end + by)
    let best = 0
    for (let by = -1; edit.before.start + by >= least && canPass(by); by--) if (strength(by) > strength(best)) best = by
    for (let by = 1; edit.before.end + by <= most && canPass(by - 1); by++) if (strength(by) > strength(best)) best = by
    return shifted(edit, best, best)
  }

  /** An edit across blocks takes in the bullet or the full stop at its ends, so that the blocks are whole. */
  const rounded = (edit: Stretch, least: number, most: number): Stretch => {
    const isCut = (tokens: Tokens, { start, end }: Span): boolean =>
      tokens.breaks.subarray(start + 1, end).some((strength) => strength >= BREAK.item)
    if (!isCut(before, edit.before) && !isCut(after, edit.after)) return edit
    const reach = (end: "start" | "end", steps: ReadonlyArray<number>): number =>
      steps.find((by) => {
        const [from, to] = [edit.before[end] + by, edit.after[end] + by]
        return least <= from && from <= most && Math.min(breakAt(before, from), breakAt(after, to)) >= BREAK.item
      }) ?? 0
    const marksOnly = (first: number, step: 1 | -1): Array<number> =>
      isWord(before, first) ? [] : isWord(before, first + step) ? [0, step] : [0, step, 2 * step]
    return shifted(
      edit,
      reach("start", marksOnly(edit.before.start - 1, -1)),
      reach("end", marksOnly(edit.before.end, 1))
    )
  }

  const edits: Array<Stretch> = []
  let [from, to] = [whole.before.start, whole.after.start]
  for (const run of [...runs, { before: whole.before.end, after: whole.after.end, length: 0 }]) {
    let edit = narrowed({ before: { start: from, end: run.before }, after: { start: to, end: run.after } })
    from = run.before + run.length
    to = run.after + run.length
    if (weight(edit) === 0) continue
    for (let last = edits.at(-1); last && isChanceMatch(last, edit); last = edits.at(-1)) {
      edits.pop()
      edit = { before: { ...edit.before, start: last.before.start }, after: { ...edit.after, start: last.after.start } }
    }
    edits.push(edit)
  }
  edits.forEach((edit, index) => {
    const [previous, next] = [edits[index - 1], edits[index + 1]]
    const least = previous ? previous.before.end + 1 : whole.before.start
    const most = next ? next.before.start - 1 : whole.before.end
    edits[index] = rounded(slid(edit, least, most), least, most)
  })
  return edits
}
