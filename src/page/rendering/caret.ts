import { runAtTop, scrollToRange } from "./scrolling.ts"
import { elementOf } from "./textNodes.ts"

// Browsers extend a selection with Shift and the arrows, but give no way to start or move one in plain text.

export const BLOCKS = "p, li, h1, h2, h3, h4, h5, h6, td, th, pre, dt, dd, summary, .drawing:has(pre), .line"

const select = (block: Element | null | undefined): void => {
  if (!block) return
  getSelection()?.selectAllChildren(block)
  scrollToRange(getSelection()?.getRangeAt(0))
}

export const selectFirstInView = (): void => {
  const article = document.querySelector("article")
  article?.focus({ preventScroll: true })
  select(article && runAtTop(article)?.closest(BLOCKS))
}

const stepBlock = (selection: Selection, by: 1 | -1): void => {
  const start = elementOf(selection.getRangeAt(0).startContainer)
  // In a frame the whole page is the document.
  const blocks = [...(start?.closest(window === top ? "article" : "body")?.querySelectorAll(BLOCKS) ?? [])].filter(
    (block) => block.textContent?.trim()
  )
  const at = blocks.indexOf(start?.closest(BLOCKS) as Element)
  select((by > 0 ? blocks.slice(at + 1) : blocks.slice(0, at).reverse()).find((block) => block.checkVisibility()))
}

const stepWord = (selection: Selection, by: 1 | -1): void => {
  const isOneWord = !/\S\s+\S/.test(selection.toString())
  selection.collapseToStart()
  if (by < 0) selection.modify("move", "backward", "word")
  else if (isOneWord)
    for (const direction of ["forward", "forward", "backward"]) selection.modify("move", direction, "word")
  selection.modify("extend", "forward", "word")
  scrollToRange(selection.getRangeAt(0))
}

const MOVES: Readonly<Record<string, (selection: Selection) => void>> = {
  ArrowDown: (selection) => stepBlock(selection, 1),
  ArrowUp: (selection) => stepBlock(selection, -1),
  ArrowRight: (selection) => stepWord(selection, 1),
  ArrowLeft: (selection) => stepWord(selection, -1)
}

/** Says whether the key moved the selection. */
export const moveSelection = (chord: string): boolean => {
  const selection = getSelection()
  const move = selection?.type === "Range" ? MOVES[chord] : undefined
  if (selection) move?.(selection)
  return move !== undefined
}
