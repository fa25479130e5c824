import { lastAtMost, type Span } from "../../domain/text/lines.ts"
import { charactersBefore, type Point, pointAfter } from "./textNodes.ts"

interface Run extends Span {
  readonly element: Element
  readonly isAtom: boolean
}

const runOf = (element: Element): Run => {
  const start = Number(element.getAttribute("data-s"))
  const end = element.getAttribute("data-e")
  const isAtom = end !== null
  return { element, start, end: isAtom ? Number(end) : start + (element.textContent ?? "").length, isAtom }
}

/** The source offset of one side of a range that touches the run. Any part of an atom counts as all of it. */
const offsetIn = (run: Run, point: Point, side: "start" | "end"): number => {
  if (!run.element.contains(point[0])) return run[side]
  const before = charactersBefore(run.element, point)
  if (!run.isAtom) return run.start + before
  const length = (run.element.textContent ?? "").length
  const share = length > 0 ? before / length : Math.sign(point[1])
  return share === 0 ? run.start : share === 1 ? run.end : run[side]
}

const pointIn = (run: Run, offset: number, side: "start" | "end"): Point => {
  if (run.isAtom) return [run.element, side === "start" ? 0 : run.element.childNodes.length]
  return pointAfter(run.element, Math.min(Math.max(offset, run.start), run.end) - run.start, side)
}

/**
 * Maps between the DOM and the text that it was rendered from, whatever the format.
 *
 * The text of an element with `data-s` matches the source character for character from that offset, and may be split
 * among any child elements. An element that also has `data-e` is an atom, which stands for that whole range. Text
 * outside such elements is ignored.
 */
export class SourceMap {
  // The two orders differ where the HTML parser has moved stray content out of a table.
  private readonly inPageOrder: Array<Run> = []
  private readonly inSourceOrder: Array<Run> = []

  constructor(private readonly text: string) {}

  /** Takes in a part of the page that follows every earlier part, both in the page and in the source. */
  add(part: Element): void {
    const runs = Array.from(part.querySelectorAll("[data-s]"), runOf)
    for (const run of runs) this.inPageOrder.push(run)
    for (const run of runs.sort((one, other) => one.start - other.start)) this.inSourceOrder.push(run)
  }

  spanOf(range: Range): Span | undefined {
    const runs = this.inPageOrder
    if (range.collapsed || runs[0]?.element.getRootNode() !== range.startContainer.getRootNode()) return undefined
    const lastBefore = lastAtMost(runs, -1, ({ element }) => range.comparePoint(element, element.childNodes.length))
    const last = lastAtMost(runs, 0, ({ element }) => range.comparePoint(element, 0))
    let span: Span | undefined
    for (const run of runs.slice(lastBefore + 1, last + 1)) {
      let start = offsetIn(run, [range.startContainer, range.startOffset], "start")
      let end = offsetIn(run, [range.endContainer, range.endOffset], "end")
      while (start < end && this.isBlank(start)) start++
      while (start < end && this.isBlank(end - 1)) end--
      if (start < end) span = { start: Math.min(start, span?.start ?? start), end: Math.max(end, span?.end ?? end) }
    }
    return span
  }

  rangeOf({ start, end }: Span): Range | undefined {
    const first = this.inSourceOrder[this.firstEndingAfter(start)]
    const last = this.inSourceOrder[lastAtMost(this.inSourceOrder, end - 1, (run) => run.start)]
    if (!first || !last || first.start > last.start || start >= end) return undefined
    const range = new Range()
    range.setStart(...pointIn(first, start, "start"))
    range.setEnd(...pointIn(last, end, "end"))
    return range
  }

  /** The element that shows the offset, or else the next one, or else the last. */
  elementAt(offset: number): Element | undefined {
    return (this.inSourceOrder[this.firstEndingAfter(offset)] ?? this.inSourceOrder.at(-1))?.element
  }

  private firstEndingAfter(offset: number): number {
    return lastAtMost(this.inSourceOrder, offset, (run) => run.end) + 1
  }

  private isBlank(offset: number): boolean {
    return /[\t\n\p{Zs}]/u.test(this.text.charAt(offset))
  }
}
