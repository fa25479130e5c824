import type { Span } from "../text/lines.ts"
import { type Block, blockAt, blockBefore, blocksIn, type Layout, trimmed } from "./layout.ts"
import type { Mark, Spot } from "./mark.ts"
import type { Stretch } from "./order.ts"

const GIST = 70

const covers = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end
const overlap = (one: Span, other: Span): Span => ({
  start: Math.max(one.start, other.start),
  end: Math.min(one.end, other.end)
})

const shownText = ({ text, shown }: Layout, { start, end }: Span): string =>
  shown
    ? text.slice(start, end).replace(/./gs, (unit, at) => (shown[start + at] || unit === "\n" ? unit : ""))
    : text.slice(start, end)

const showsWords = (layout: Layout, span: Span): boolean => shownText(layout, span).trim() !== ""

/** Stays in the block: beside its shown text, and not in its markup. */
const spotIn = (now: Layout, block: Block | undefined, at: number): Spot => {
  if (!now.shown || !block) return { at, side: at < now.text.length ? "before" : "after" }
  const isFollowed = now.shown.subarray(at, block.end).includes(1) || !showsWords(now, block)
  return { at, side: isFollowed ? "before" : "after" }
}

const spotAt = (now: Layout, at: number): Spot => spotIn(now, blockAt(now, at) ?? blockAt(now, at - 1), at)

/** Before the first block that starts at an offset or later. A row or a line stays with the one before if none follows. */
const spotBetween = (now: Layout, offset: number, kind: Block["kind"]): Spot => {
  const index = blockBefore(now, offset - 1)
  const [previous, next] = [now.blocks[index], now.blocks[index + 1]]
  const staysBehind = kind === "row" && previous?.kind === kind && next?.kind !== kind
  if (!next || staysBehind) return { at: previous?.end ?? 0, side: "after" }
  return { at: next.kind === "line" ? now.text.lastIndexOf("\n", next.start) + 1 : next.start, side: "before" }
}

/** The end of a block goes with the text before the edit, and the start of one with the text after it. */
const spotForWords = (now: Layout, after: Span, opensBlock: boolean): Spot => {
  if (opensBlock) {
    const next = now.blocks[blockBefore(now, after.end) + Number(!blockAt(now, after.end))]
    return spotIn(now, next, Math.max(after.start, next?.start ?? 0))
  }
  const previous = now.blocks[blockBefore(now, after.start - 1)]
  return spotIn(now, previous, Math.min(after.start, previous?.end ?? after.start))
}

const wholeLines = (text: string, { start, end }: Span): string => text.slice(text.lastIndexOf("\n", start) + 1, end)

const dedented = (text: string): string => text.replace(new RegExp(`^ {0,${text.search(/[^ ]/)}}`, "gm"), "")

interface Piece extends Span {
  readonly form: "words" | "lines" | "blocks" | "rows"
  readonly block: Block
}

/** Cuts a range into whole blocks, which run together, and the parts of blocks at its ends. */
const piecesOf = (layout: Layout, span: Span): ReadonlyArray<Piece> => {
  const pieces: Array<Piece> = []
  for (const block of blocksIn(layout, span)) {
    const isInWholeOwner = block.kind === "text" || (block.owner && covers(span, block.owner))
    const whole = isInWholeOwner ? "blocks" : block.kind === "row" ? "rows" : "lines"
    const form = covers(span, block) && (whole === "blocks" || showsWords(layout, block)) ? whole : "words"
    const last = pieces.at(-1)
    if (last?.form === form && form !== "words") pieces[pieces.length - 1] = { ...last, end: block.end }
    else pieces.push({ ...overlap(span, block), form, block })
  }
  return pieces.filter((piece) => showsWords(layout, piece))
}

export const removals = (was: Layout, now: Layout, { before, after }: Stretch): ReadonlyArray<Mark> => {
  const pieces = piecesOf(was, before)
  const [first, last] = [pieces[0], pieces.at(-1)]
  // Where the ends of two blocks have joined, no block can stand between them.
  const isJoined = (blockAt(now, after.start - 1)?.end ?? 0) > after.end
  const joined = first && last && isJoined ? [{ ...first, end: last.end, form: "words" as const }] : pieces
  return joined.map(({ form, block, ...piece }): Mark => {
    const kind = "removed"
    if (form === "words") {
      const text = shownText(was, piece)
      const spot = spotForWords(now, after, piece.start === block.start)
      const lead = spot.at < after.start ? " " : ""
      return { kind, form, text: lead + (block.kind === "line" ? text : text.replace(/\s+/g, " ")), ...spot }
    }
    const head = form === "rows" && block.owner ? `${wholeLines(was.text, block.owner)}\n` : ""
    const text = head + wholeLines(was.text, piece)
    const isIndentedCode = block.kind === "line" && !/^\s*(```|~~~)/.test(text)
    return { kind, form, text: isIndentedCode ? text : dedented(text), ...spotBetween(now, after.start, block.kind) }
  })
}

/** A rendered fence is one box, so its lines are whole only together. */
const wholeOf = ({ shown }: Layout, block: Block): Span => (shown && block.kind === "line" && block.owner) || block

export const additions = (now: Layout, span: Span, kind: "inserted" | "arrived"): ReadonlyArray<Mark> =>
  blocksIn(now, span)
    .map((block) => ({ kind, ...trimmed(now.text, overlap(span, block)), isWhole: covers(span, wholeOf(now, block)) }))
    .filter((mark) => showsWords(now, mark))
    .map((mark, index) => ({ ...mark, isFirst: index === 0 }))

export const departure = (was: Layout, now: Layout, move: Stretch, place: Span): Mark => {
  const [first] = piecesOf(was, move.before)
  const isWhole = first?.form !== "words"
  const words = [
    ...shownText(was, move.before)
      .slice(0, 4 * GIST)
      .trim()
      .replace(/\s+/g, " ")
  ]
  const text = words.slice(0, GIST).join("") + (words.length > GIST ? "…" : "")
  const spot = isWhole ? spotBetween(now, place.start, "text") : spotAt(now, place.start)
  return { kind: "left", isWhole, text, to: move.after.start, ...spot }
}

/** The whole of each stretch of unshown source that a range touches, unless that is in a block which it shows whole. */
const unshownIn = (layout: Layout, span: Span): ReadonlyArray<Span> => {
  const { text, shown } = layout
  const isUnshown = (at: number): boolean => shown?.[at] === 0 && text[at] !== "\n"
  const told = piecesOf(layout, span).filter(({ form }) => form !== "words")
  const found: Array<Span> = []
  for (let at = span.start; at < Math.max(span.end, span.start + 1); at++) {
    let [start, end] = [at, at]
    if (!isUnshown(at) && span.end > span.start) continue
    while (isUnshown(start - 1)) start--
    while (isUnshown(end)) end++
    const run = trimmed(text, { start, end })
    const block = blockAt(layout, run.start)
    const isTold = block && told.some((piece) => covers(piece, run))
    if (run.end > run.start && !isTold) found.push(run)
    at = end
  }
  return found
}

const sourceOf = ({ text }: Layout, runs: ReadonlyArray<Span>): string =>
  runs.map(({ start, end }) => text.slice(start, end).replace(/^\]\((.*)\)$/, "$1")).join(" ")

const visibleSpace = (space: string): string =>
  space.replaceAll(" ", "·").replaceAll("\t", "⇥").replaceAll("\n\n", "¶").replaceAll("\n", "↵")

/** Brackets and stars that came or went with their words need no telling. `isAlone` when nothing else marks the edit. */
export const unshownChange = (was: Layout, now: Layout, { before, after }: Stretch, isAlone: boolean): Array<Mark> => {
  const [old, next] = [was.text.slice(before.start, before.end), now.text.slice(after.start, after.end)]
  const spot = spotAt(now, after.start)
  if ((old + next).trim() === "") {
    const isIndent = now.shown?.[after.start] !== 0 && blockAt(now, after.end)?.kind === "line"
    if (!isIndent || (old + next).includes("\n"))
      return [{ kind: "unshown", was: visibleSpace(old), now: visibleSpace(next), ...spot }]
    const removed: Mark = { kind: "removed", form: "words", text: visibleSpace(old), ...spot }
    return [
      ...(old ? [removed] : []),
      ...(next ? [{ kind: "inserted", isWhole: false, isFirst: true, ...after } as const] : [])
    ]
  }
  const saysSomething = (layout: Layout, span: Span) => (run: Span) => {
    const part = overlap(span, run)
    return /[\p{L}\p{N}]/u.test(layout.essence.slice(part.start, part.end).replace(/^0\.|^:::.*/, ""))
  }
  const [olds, news] = [unshownIn(was, before), unshownIn(now, after)]
  const [gone, come] = isAlone
    ? [olds, news]
    : [olds.filter(saysSomething(was, before)), news.filter(saysSomething(now, after))]
  const [from, to] = [sourceOf(was, gone), sourceOf(now, come)]
  if (from !== to) return [{ kind: "unshown", was: from, now: to, ...(come[0] ? spotAt(now, come[0].start) : spot) }]
  return isAlone ? [{ kind: "unshown", was: old.trim(), now: next.trim(), ...spot }] : []
}
