import { effect, untracked } from "@preact/signals"
import { type Spot, spotOf } from "../../../domain/diff/rows.ts"
import { keepSteady, type Landmark } from "../../rendering/scrollAnchoring.ts"
import { keep, recall } from "../../state/kept.ts"
import { hiddenFiles, shownFiles } from "./filter.ts"
import { hidesWhitespace, isSplit } from "./options.ts"
import {
  ceiling,
  cursor,
  destination,
  drawnFiles,
  elementAt,
  FILE_HEAD_HEIGHT,
  fileOf,
  firstInView,
  goTo,
  isInView,
  makeCurrent
} from "./position.ts"
import { choice } from "./rounds.ts"
import { comparison, isResuming } from "./shownComparison.ts"

// Follows the reader as they scroll, and keeps their place when the rows are drawn anew.

/** A line or a file's head, and where in the window it was. It outlives the files that are on the screen. */
interface Bookmark {
  readonly path: string
  readonly spot: Spot | undefined
  readonly at: number
}

const topOfWindow = (): Bookmark | undefined => {
  const first = scrollY > 0 ? firstInView(".row") : undefined
  const path = first?.closest<HTMLElement>(".file")?.dataset.path
  if (!first || path === undefined) return undefined
  const code = first.matches(".row") && [...first.querySelectorAll<HTMLElement>(".code")].at(-1)
  if (!code) return { path, spot: undefined, at: first.getBoundingClientRect().top }
  const side = code.dataset.new ? "new" : "old"
  return { path, spot: { side, line: Number(code.dataset[side]) }, at: code.getBoundingClientRect().top }
}

/** The bookmark whose lines are being fetched. Until they are here, it and not the window says where the reader is. */
let awaited: Bookmark | undefined

const returnTo = async (bookmark: Bookmark, isFar: boolean): Promise<void> => {
  const { path, spot, at } = bookmark
  const file = comparison.peek().byPath.get(path)
  // What was being read is no longer compared, or is filtered out.
  if (!file || hiddenFiles.peek().has(file)) return scrollTo(0, 0)
  if (!spot) return goTo({ file }, { at })
  if (file.isFolded.peek()) return goTo({ file })
  const request = { ...bookmark }
  awaited = request
  if (isFar) goTo({ file })
  const meanwhile = destination.peek()
  await Promise.allSettled([file.prepare(), file.loadSides()])
  if (awaited !== request) return
  awaited = undefined
  if (destination.peek() && destination.peek() !== meanwhile) return
  const rows = file.rows.peek()
  const nearest = rows.find((row) => (row[spot.side]?.number ?? 0) >= spot.line)
  goTo({ file, spot: spotOf(nearest ?? rows.findLast(({ gap }) => !gap), spot.side) }, { at })
}

/** Each view has its own place, by the revision that it starts from, for when the person comes back to it. */
const nameOf = (from: number | undefined): string => `bookmark ${from ?? "full"}`

/** Absent until the view that was chosen is on the screen. After a reload, the page may come with another. */
let viewed: string | undefined

export const hasBookmark = (): boolean => recall(nameOf(choice.peek().pair?.from)) !== undefined

const notePlace = (): Bookmark | undefined => {
  if (!viewed) return undefined
  const top = awaited ?? topOfWindow()
  // After a long jump, nothing is drawn for some frames.
  if (top || scrollY === 0) keep(viewed, top)
  return top
}

/** Notes the line at the top of the window before the rows are drawn anew, and brings it back there. */
const keepPlace = (): void => {
  const { pair } = comparison.peek()
  const name = nameOf(pair?.from)
  const isOtherView = name !== viewed
  const going = destination.peek()
  const isOnTheWay = going && !hiddenFiles.peek().has(going.file) && !awaited
  if (viewed ? !isOtherView && isOnTheWay : isResuming.peek()) return
  const top = notePlace()
  viewed = name
  // Changes are read from the top. The full diff opens on what was being read in them, or else where it was left.
  const bookmark = (pair ? undefined : top) ?? recall<Bookmark>(name)
  awaited = undefined
  destination.value = undefined
  if (bookmark) void returnTo(bookmark, isOtherView)
  else if (isOtherView) scrollTo(0, 0)
}

const findLandmark = (): Landmark | undefined => {
  notePlace()
  const first = scrollY > 0 ? firstInView(".row, .threads") : undefined
  return first && (() => (first.isConnected ? first.getBoundingClientRect().top : undefined))
}

/** Runs `react` now, and whenever the rows are about to be replaced. */
export const onRearranging = (react: () => unknown, lifetime: AbortSignal): void => {
  const stop = effect(() => {
    void [comparison.value, shownFiles.value, isSplit.value, hidesWhitespace.value]
    untracked(react)
  })
  lifetime.addEventListener("abort", stop)
}

/** Keeps the current file in step with scrolling, and lets go of a destination when the person takes over. */
export const followScrolling = (article: HTMLElement, signal: AbortSignal): void => {
  /** Whether the reader has scrolled to files that are not drawn yet. */
  let isAhead = false
  const follow = (): void => {
    isAhead = false
    if (destination.peek()) return
    const top = ceiling() + FILE_HEAD_HEIGHT
    const at = cursor.peek()
    const cursorFile = at?.spot && isInView(elementAt(at)) ? at.file : undefined
    const section = drawnFiles().find((one) => one.getBoundingClientRect().bottom > top)
    isAhead = !section || section.getBoundingClientRect().top > top + FILE_HEAD_HEIGHT
    const file = cursorFile ?? fileOf(section)
    if (file) makeCurrent(file)
  }
  const letGo = (): void => {
    awaited = undefined
    destination.value = undefined
  }
  onRearranging(keepPlace, signal)
  keepSteady(article, { find: findLandmark, afterChange: () => isAhead && follow(), signal })
  addEventListener("scroll", follow, { signal })
  for (const type of ["wheel", "pointerdown"]) addEventListener(type, letGo, { signal, passive: true, capture: true })
}
