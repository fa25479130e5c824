import { effect } from "@preact/signals"
import type { Side } from "../../../domain/diff/model.ts"
import { charactersBefore, elementOf } from "../../rendering/textNodes.ts"
import { selected } from "../../state/stage.ts"
import { complain } from "../../state/toasts.ts"
import { pressArrow } from "./arrows.ts"
import { onRearranging } from "./following.ts"
import {
  clearPick,
  commentOnPick,
  isDragging,
  offerPick,
  type Pick,
  pick,
  pickOf,
  pickRows,
  typeAhead
} from "./picking.ts"
import { fileOf, focusDiff, rowOf } from "./position.ts"

const sideOf = (element: Element | null | undefined): Side =>
  element?.closest<HTMLElement>(".cell")?.dataset.side === "old" ? "old" : "new"

/** The code in the browser's selection, within the file and the column where that began. */
const pickInSelection = (selection: Selection): Pick | undefined => {
  const range = selection.getRangeAt(0)
  const origin = elementOf(selection.anchorNode)
  const file = fileOf(origin)
  if (!file || origin?.closest(".card, .file-head")) return undefined
  const columnOf = (code: Element, node: Node, offset: number, otherwise: number): number =>
    code.contains(node) ? charactersBefore(code, [node, offset]) : otherwise
  const touched = [...(origin?.closest(".file")?.querySelectorAll<HTMLElement>(".code") ?? [])]
    .filter((code) => range.intersectsNode(code) && (!file.isSplit.peek() || sideOf(code) === sideOf(origin)))
    .map((code) => ({
      code,
      start: columnOf(code, range.startContainer, range.startOffset, 0),
      end: columnOf(code, range.endContainer, range.endOffset, code.textContent?.length ?? 0)
    }))
    .filter(({ start, end }) => start < end)
  const [top, bottom] = [touched[0], touched.at(-1)]
  const lines = top && bottom && pickOf(file, rowOf(top.code), rowOf(bottom.code), sideOf(origin))
  if (!lines) return undefined
  const within = touched.filter(({ code }) => Number(code.dataset[lines.side]) <= lines.last)
  const [first, last] = [within[0], within.at(-1)]
  const numberOf = (code: HTMLElement): number => Number(code.dataset[lines.side])
  return (
    first &&
    last && { ...lines, first: numberOf(first.code), last: numberOf(last.code), columns: [first.start, last.end] }
  )
}

const readSelection = (): void => {
  const selection = getSelection()
  if (selection?.type === "Range") pick.value = pickInSelection(selection)
  else if (pick.peek()?.columns) pick.value = undefined
}

const isInPick = (target: Element): boolean => {
  const current = pick.peek()
  if (!current || fileOf(target) !== current.file) return false
  const isInColumn = !current.file.isSplit.peek() || sideOf(target) === current.side
  return isInColumn && Math.min(...current.rows) <= rowOf(target) && rowOf(target) <= Math.max(...current.rows)
}

/** Turns drags on line numbers, selected text and the arrow keys into a pick. */
export const watchPicking = (article: HTMLElement, signal: AbortSignal): void => {
  const on = <E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void =>
    target.addEventListener(type, listener as EventListener, { signal, capture: true })
  let gutter: Element | null = null
  let keptRow: number | undefined
  let isFinger = false
  let hitSign = false

  const extendTo = (target: Element, side: Side): boolean => {
    const current = pick.peek()
    if (!current || fileOf(target) !== current.file || !target.closest(".row")) return false
    pickRows(current.file, current.rows[0], rowOf(target), side)
    return true
  }

  on(article, "pointerdown", ({ pointerType }: PointerEvent) => {
    isFinger = pointerType === "touch"
  })
  // Mouse events, which a tap also makes, so that a finger that scrolls over the numbers picks nothing.
  on(article, "mousedown", (event: MouseEvent) => {
    const target = event.target as Element
    const file = fileOf(target)
    if (event.button !== 0) return
    // The first half of a double click has opened the box, and must keep the keyboard.
    if (event.detail > 1 && hitSign) return event.preventDefault()
    hitSign = target.matches(".sign")
    gutter = target.closest(".line-number, .sign")
    isDragging.value = target.closest(".row") !== null
    if (!gutter || !file) {
      // In two columns, text is selected in one.
      article.dataset.selecting = sideOf(target)
      if (!pick.peek()?.columns) clearPick()
      return
    }
    event.preventDefault()
    // The sign of a line that is already chosen comments on all that is chosen.
    keptRow = gutter.matches(".sign") && !event.shiftKey && isInPick(gutter) ? rowOf(gutter) : undefined
    if (keptRow !== undefined) return
    getSelection()?.removeAllRanges()
    focusDiff()
    // A finger can neither drag nor hold Shift, so its second tap ends the range.
    const isSecondTap = isFinger && pick.peek()?.first === pick.peek()?.last
    if (!((event.shiftKey || isSecondTap) && extendTo(target, pick.peek()?.side ?? "new")))
      pickRows(file, rowOf(target), rowOf(target), sideOf(target))
  })
  on(article, "mouseover", ({ target }) => {
    if (!gutter || rowOf(target as Element) === keptRow) return
    if (extendTo(target as Element, pick.peek()?.side ?? "new")) keptRow = undefined
  })
  for (const type of ["mouseup", "dragend"]) {
    on(document, type, () => {
      if (!gutter) readSelection()
      isDragging.value = false
      if (gutter?.matches(".sign")) void commentOnPick()
      gutter = null
    })
  }
  on(document, "selectionchange", () => isDragging.peek() || readSelection())
  on(document, "keydown", (event: KeyboardEvent) => {
    // `selectionchange` comes late, and a key pressed right after selecting must already find the selection.
    readSelection()
    pressArrow(event, pick.peek())
    typeAhead(event)
  })
  // Rows that are far away are not in the page, and the other side's lines are not wanted.
  on(document, "copy", (event: ClipboardEvent) => {
    const anchor = selected.peek()?.anchor
    if (anchor?.type !== "text" || document.activeElement?.matches("textarea, input")) return
    if (elementOf(getSelection()?.anchorNode)?.closest(".prose")) return
    event.clipboardData?.setData("text/plain", anchor.quote)
    event.preventDefault()
  })
  for (const type of ["scroll", "resize"]) on(window, type, () => pick.peek() && offerPick())

  onRearranging(clearPick, signal)
  for (const stop of [effect(offerPick), effect(() => void pick.value?.file.loadSides().catch(complain))])
    signal.addEventListener("abort", stop)
}
