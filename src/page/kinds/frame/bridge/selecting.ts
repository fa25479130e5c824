import { BLOCKS, moveSelection } from "../../../rendering/caret.ts"
import { isField } from "../../../ui/keyboard.ts"
import { on, reportingChanges, swallow } from "./context.ts"
import { highlight, hold, outline } from "./paint.ts"
import { spotOfElement, spotOfText } from "./spots.ts"
import { trimmed } from "./text.ts"

const tell = reportingChanges()

let isDragging = false
let picking: Animation | undefined
let hovered: Animation | undefined
let picked: { readonly element: Element; readonly outline: Animation } | undefined

const selectedText = (): Range | undefined => {
  const selection = getSelection()
  const isText = !isDragging && selection?.type === "Range" && !isField(document.activeElement)
  return isText ? trimmed(selection.getRangeAt(0)) : undefined
}

const reportSelection = (): void => {
  const range = picked ? undefined : selectedText()
  // The review page takes the focus, and a browser then greys the selection out.
  highlight("selected", [range])
  const spot = picked ? spotOfElement(picked.element) : range && spotOfText(range, String(getSelection()))
  const box = (picked?.element ?? range)?.getBoundingClientRect().toJSON()
  tell(spot ? { type: "selected", spot, box } : { type: "unselected" })
}

const pick = (element: Element | undefined): void => {
  picked?.outline.cancel()
  picked = element && { element, outline: outline(element) }
  reportSelection()
}

export const clearSelection = (): void => {
  getSelection()?.removeAllRanges()
  pick(undefined)
}

export const setPicking = (isOn: boolean): void => {
  if (isOn === (picking !== undefined)) return
  picking?.cancel()
  hovered?.cancel()
  picking = isOn ? hold(document.documentElement, { cursor: "crosshair" }) : undefined
  clearSelection()
}

const hasSize = (element: Element): boolean => {
  const { width, height } = element.getBoundingClientRect()
  return width > 0 && height > 0 && element.checkVisibility()
}

const firstInView = (selector: string): Element | undefined =>
  [...document.body.querySelectorAll(selector)].find((one) => hasSize(one) && one.getBoundingClientRect().top >= 0)

export const startSelecting = (): void => {
  const block = firstInView(BLOCKS)
  if (block) getSelection()?.selectAllChildren(block)
}

const ELEMENT_STEPS: Readonly<Record<string, (walker: TreeWalker) => Node | null>> = {
  ArrowDown: (walker) => walker.nextSibling() ?? (walker.parentNode() && ELEMENT_STEPS.ArrowDown?.(walker)) ?? null,
  ArrowUp: (walker) => walker.previousSibling() ?? walker.parentNode(),
  ArrowRight: (walker) => walker.firstChild(),
  ArrowLeft: (walker) => walker.parentNode()
}

const stepElement = (chord: string): void => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT, (node) =>
    hasSize(node as Element) ? NodeFilter.FILTER_ACCEPT : NodeFilter.FILTER_SKIP
  )
  if (picked) walker.currentNode = picked.element
  const next = picked ? ELEMENT_STEPS[chord]?.(walker) : firstInView("*")
  if (!(next instanceof Element)) return
  next.scrollIntoView({ block: "nearest", behavior: "instant" })
  pick(next)
}

const EXTENSIONS: Readonly<Record<string, readonly [direction: string, unit: string]>> = {
  "Shift+ArrowRight": ["right", "character"],
  "Shift+ArrowLeft": ["left", "character"],
  "Shift+ArrowDown": ["forward", "line"],
  "Shift+ArrowUp": ["backward", "line"]
}

const SCROLLS: Readonly<Record<string, number>> = { ArrowDown: 0.1, ArrowUp: -0.1, PageDown: 0.9, PageUp: -0.9 }

/** Does what a key would have done here, had the review page not held the focus. */
export const move = (chord: string): void => {
  const extension = EXTENSIONS[chord]
  if (picking && chord in ELEMENT_STEPS) stepElement(chord)
  else if (extension) getSelection()?.modify("extend", ...extension)
  else if (!moveSelection(chord)) scrollBy(0, (SCROLLS[chord] ?? 0) * innerHeight)
}

export const watchSelecting = (): void => {
  on("pointermove", ({ target }) => {
    hovered?.cancel()
    if (picking && target instanceof Element) hovered = outline(target, "2px dashed #5d57ee")
  })
  on("pointerout", () => hovered?.cancel())
  on("pointerdown", ({ pointerType, button }) => {
    isDragging = pointerType === "mouse" && button === 0
  })
  for (const type of ["pointerup", "pointercancel"] as const) {
    on(type, ({ target }) => {
      isDragging = false
      if (picking && type === "pointerup" && target instanceof Element) pick(target)
      else reportSelection()
    })
  }
  // While picking, a click must not also press what it picks.
  for (const type of ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick"] as const)
    on(type, (event) => picking && swallow(event))
  for (const type of ["selectionchange", "scroll", "resize"] as const) on(type, reportSelection)
}
