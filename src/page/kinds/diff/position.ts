import { batch, computed, signal } from "@preact/signals"
import { rowAt, rowFrom, type Spot, spotOf } from "../../../domain/diff/rows.ts"
import { lastAtMost } from "../../../domain/text/lines.ts"
import { headerHeight } from "../../rendering/scrolling.ts"
import { isDrawerOpen } from "../../state/layout.ts"
import type { DiffFile } from "./DiffFile.ts"
import { clearFilter, hiddenFiles, shownFiles } from "./filter.ts"
import { renderings } from "./rendered/state.ts"
import { comparison } from "./shownComparison.ts"

/** A file, or a line of it. */
export interface Position {
  readonly file: DiffFile
  readonly spot?: Spot | undefined
}

/** Where the page is scrolling to. It is drawn however far away it is. */
export const destination = signal<Position | undefined>(undefined)

/** The line that the keys have reached. */
export const cursor = signal<Position | undefined>(undefined)

const currentPath = signal<string | undefined>(undefined)

/** The file that the tree marks and that the keys act on. */
export const currentFile = computed((): DiffFile | undefined => {
  const file = comparison.value.byPath.get(currentPath.value ?? "")
  return file && shownFiles.value.includes(file) ? file : shownFiles.value[0]
})

export const focusDiff = (): void => document.querySelector("article")?.focus({ preventScroll: true })

export const FILE_HEAD_HEIGHT = 41

/** Where the bars at the top of the window end. */
export const ceiling = (): number => {
  const toolbar = document.querySelector<HTMLElement>(".diff-toolbar")
  return headerHeight() + (toolbar && getComputedStyle(toolbar).position === "sticky" ? toolbar.offsetHeight : 0)
}

export const drawnFiles = (): ReadonlyArray<HTMLElement> => [...document.querySelectorAll<HTMLElement>(".file")]

export const fileOf = (element: Element | null | undefined): DiffFile | undefined =>
  comparison.peek().byPath.get(element?.closest<HTMLElement>(".file")?.dataset.path ?? "")

export const rowOf = (element: Element): number => Number(element.closest<HTMLElement>(".row")?.dataset.row)

export const elementAt = ({ file, spot }: Position): Element | undefined => {
  const section = drawnFiles().find(({ dataset }) => dataset.path === file.change.path)
  const rendering = spot && renderings.get(file)
  if (rendering) return rendering.elementAt(spot)
  return spot ? (section?.querySelector(`.code[data-${spot.side}="${spot.line}"]`) ?? undefined) : section
}

export const isInView = (element: Element | undefined, margin = 0): boolean => {
  const box = element?.getBoundingClientRect()
  return box !== undefined && box.top >= ceiling() + FILE_HEAD_HEIGHT && box.top < innerHeight - margin
}

/** The first thing in view that is drawn: a file whose head is there, or else one of a file's `parts`. */
export const firstInView = (parts: string): HTMLElement | undefined => {
  const top = ceiling()
  const bottomOf = (element: Element): number => element.getBoundingClientRect().bottom
  const files = drawnFiles().filter(
    (file) => bottomOf(file) > top + FILE_HEAD_HEIGHT && file.getBoundingClientRect().top < innerHeight
  )
  const [file, next] = files
  if (!file || file.getBoundingClientRect().top >= top) return file
  const within = file.querySelectorAll<HTMLElement>(parts)
  return within[lastAtMost(within, top + FILE_HEAD_HEIGHT, bottomOf) + 1] ?? next ?? file
}

/** The cursor if it can be seen, else the top of what can be seen of the current file. */
export const here = (): (Position & { readonly row: number; readonly isCursor: boolean }) | undefined => {
  const at = cursor.peek()
  if (at?.spot && (destination.peek()?.spot === at.spot || isInView(elementAt(at))))
    return { ...at, row: rowAt(at.file.rows.peek(), at.spot), isCursor: true }
  const file = currentFile.peek()
  if (!file) return undefined
  const spot = renderings.get(file)?.spotInView()
  if (spot) return { file, row: rowFrom(file.rows.peek(), spot), spot, isCursor: false }
  const rows = [...(elementAt({ file })?.querySelectorAll(".row") ?? [])]
  const first = rows.find((row) => isInView(row)) ?? rows.at(-1)
  const row = first && !destination.peek() ? rowOf(first) : 0
  return { file, row, spot: spotOf(file.rows.peek()[row]), isCursor: false }
}

// What lies around the destination is drawn and loaded after the jump, and changes its height.
const SETTLING_FRAMES = 20

interface Landing {
  /** What to bring into view, if not the position's own element. */
  readonly find?: () => Element | null | undefined
  /** The room that must be left below it for the page to stay still. */
  readonly margin?: number
  /** Exactly where in the window it must be. */
  readonly at?: number
}

/**
 * A file goes to the top. A line or a card is scrolled to only if it is out of comfortable view. A filter that hides
 * the file is cleared.
 */
export const goTo = (position: Position, { find, margin = innerHeight / 4, at }: Landing = {}): void => {
  batch(() => {
    if (hiddenFiles.peek().has(position.file)) clearFilter()
    destination.value = position
    currentPath.value = position.file.change.path
    isDrawerOpen.value = false
    if (position.spot) position.file.fold.value = false
  })
  let top = at
  let frames = 0
  const hold = (): void => {
    if (destination.peek() !== position) return
    const element = find ? find() : elementAt(position)
    if (element) {
      const now = element.getBoundingClientRect().top
      if (!position.spot && !find) top = at ?? ceiling() + 8
      top ??= isInView(element, margin) ? now : Math.max(ceiling() + 2 * FILE_HEAD_HEIGHT, innerHeight / 3)
      if (Math.abs(now - top) >= 1) scrollBy(0, now - top)
    }
    if (++frames < SETTLING_FRAMES) requestAnimationFrame(hold)
    else destination.value = undefined
  }
  requestAnimationFrame(hold)
}

export const makeCurrent = (file: DiffFile): void => {
  currentPath.value = file.change.path
}
