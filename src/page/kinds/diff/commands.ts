import { changeStarts, spotOf } from "../../../domain/diff/rows.ts"
import { call } from "../../state/call.ts"
import type { Command } from "../../state/commands.ts"
import { compose } from "../../state/editing.ts"
import { showsNavigation, toggleNavigation } from "../../state/layout.ts"
import { accept } from "../../state/review.ts"
import { complain, say } from "../../state/toasts.ts"
import { MODIFIER } from "../../ui/keyboard.ts"
import { runOf } from "./anchors.ts"
import type { DiffFile } from "./DiffFile.ts"
import { shownFiles } from "./filter.ts"
import { crossMove } from "./moves/MoveEnds.tsx"
import { toggleLayout, toggleWhitespace } from "./options.ts"
import { commentOnPick, pickRows } from "./picking.ts"
import { held, togglePlanCheck } from "./plan/state.ts"
import { currentFile, cursor, elementAt, focusDiff, goTo, here } from "./position.ts"
import { toggleRendered } from "./rendered/RenderedSwitch.tsx"
import { renderings } from "./rendered/state.ts"
import { lastLook, toggleRounds } from "./rounds.ts"
import { comparison } from "./shownComparison.ts"

/** Folding a file whose head has stuck to the top would leave the reader somewhere far below it. */
export const setFolded = (file: DiffFile, isFolded: boolean): void => {
  const section = elementAt({ file })
  const headTop = section?.querySelector(".file-head")?.getBoundingClientRect().top ?? 0
  if (isFolded && section && section.getBoundingClientRect().top < headTop - 2) goTo({ file })
  file.fold.value = isFolded
}

export const setViewed = (file: DiffFile, isViewed: boolean): Promise<void> => {
  const { path, version } = file.change
  setFolded(file, isViewed)
  return call("viewed", isViewed ? { path, version } : { path, version: null, was: version }).then(accept, complain)
}

export const commentOnFile = ({ change }: DiffFile): void =>
  compose("comment", { type: "file", path: change.path, madeOn: runOf(change.path) })

export const expandAll = (file: DiffFile): void => {
  file.fold.value = false
  file.expand(1, Number.MAX_SAFE_INTEGER).catch(complain)
}

export const showFile = (file: DiffFile): void => {
  cursor.value = undefined
  goTo({ file })
  focusDiff()
}

/** The files after `file`, or before it from the nearest on. */
const beyond = (file: DiffFile, by: 1 | -1): ReadonlyArray<DiffFile> => {
  const files = shownFiles.peek()
  return by > 0 ? files.slice(files.indexOf(file) + 1) : files.slice(0, files.indexOf(file)).reverse()
}

const withFile = (use: (file: DiffFile) => unknown) => (): void => {
  const file = currentFile.peek()
  if (file) use(file)
}

const stepFile = (by: 1 | -1): (() => void) => withFile((file) => showFile(beyond(file, by)[0] ?? file))

const stepChange = async (by: 1 | -1): Promise<void> => {
  const from = here()
  if (!from) return
  const isAhead = (row: number): boolean => (row - from.row) * by > 0 || (by > 0 && !from.isCursor && row === from.row)
  for (const file of [from.file, ...beyond(from.file, by)]) {
    if (file.isFolded.peek()) continue
    if (file.patch.peek() === undefined) await file.prepare()
    const row = changeStarts(file.rows.peek())
      .filter((start) => file !== from.file || isAhead(start))
      .at(Math.min(by, 0))
    if (row === undefined) continue
    cursor.value = { file, spot: spotOf(file.rows.peek()[row]) }
    focusDiff()
    return goTo(cursor.value)
  }
  say({ text: `No more changes ${by > 0 ? "below" : "above"}.` })
}

/** Picks the cursor's line, or the first change in view. */
export const startPicking = (): void => {
  const from = here()
  if (!from || from.file.isFolded.peek()) return
  const rendering = renderings.get(from.file)
  if (rendering && from.spot) return void rendering.selectAt(from.spot)
  const rows = from.file.rows.peek()
  const change = rows.findIndex(({ isChange }, at) => isChange && at >= from.row)
  const row = from.isCursor || change < 0 ? rows.findIndex(({ gap }, at) => !gap && at >= from.row) : change
  const spot = from.isCursor ? from.spot : spotOf(rows[row])
  if (!spot) return
  focusDiff()
  pickRows(from.file, row, row, spot.side)
  goTo({ file: from.file, spot }, { margin: 80 })
}

const writeOnLine = (kind: "comment" | "replace") => (): void => {
  startPicking()
  void commentOnPick(kind)
}

const focusOn = (selector: string): void => {
  const control = document.querySelector<HTMLElement>(selector)
  control?.focus()
  if (control instanceof HTMLInputElement) control.select()
}

const filterFiles = (): void => {
  if (!showsNavigation.peek()) toggleNavigation()
  requestAnimationFrame(() => focusOn(".file-tree input"))
}

export const DIFF_COMMANDS: ReadonlyArray<Command> = [
  { label: "Next change", keys: ["n"], run: () => void stepChange(1) },
  { label: "Previous change", keys: ["p"], run: () => void stepChange(-1) },
  { label: "Next file", keys: ["N"], run: stepFile(1) },
  { label: "Previous file", keys: ["P"], run: stepFile(-1) },
  { label: "The other end of a moved block", keys: ["M"], run: crossMove },
  { label: "Comment on the line", keys: ["c"], run: writeOnLine("comment") },
  { label: "Suggest other code for the line", keys: ["r"], run: writeOnLine("replace") },
  { label: "Comment on the file", keys: ["f"], run: withFile(commentOnFile) },
  {
    label: "Mark the file as viewed, and go on",
    keys: ["v"],
    run: withFile((file) => {
      const isViewed = !file.isViewed.peek()
      void setViewed(file, isViewed)
      if (isViewed) showFile(beyond(file, 1).find((other) => !other.isViewed.peek()) ?? file)
    })
  },
  { label: "Markdown rendered, or its lines", keys: ["V"], run: withFile(toggleRendered) },
  { label: "Fold or unfold the file", keys: ["o"], run: withFile((file) => setFolded(file, !file.isFolded.peek())) },
  {
    label: "Show the whole file",
    keys: ["a"],
    run: withFile((file) => {
      const reason = file.patch.peek() === undefined ? file.change.stub?.reason : undefined
      if (reason === "large" || reason === "minified") void file.loadPatch()
      else if (!reason) expandAll(file)
    })
  },
  { label: "Search the changes", keys: ["/", `${MODIFIER}+F`], run: () => focusOn(".diff-toolbar search input") },
  { label: "Filter the files", keys: ["t"], run: filterFiles },
  { label: "Split or unified", keys: ["u"], run: toggleLayout },
  { label: "Hide or show whitespace changes", keys: ["w"], run: toggleWhitespace },
  {
    label: "Changes since your last look, or the full diff",
    keys: ["i"],
    run: toggleRounds,
    isOffered: () => lastLook.value !== undefined || comparison.value.pair !== undefined
  },
  { label: "Plan check", keys: ["l"], run: togglePlanCheck, isOffered: () => held.value !== undefined },
  { label: "Choose what to compare", keys: ["d"], run: () => focusOn(".scope select, .revision-picker select") }
]
