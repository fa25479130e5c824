import { type FrameHighlight, LOOKS, type Look } from "../../../../domain/protocol/frameProtocol.ts"
import { isUnderPointer } from "../../../rendering/textNodes.ts"
import { type Shape, shapeOf } from "./spots.ts"

// Nothing here changes the DOM, so the page's scripts and frameworks never meet a node of ours.

const ACCENT = "#5d57ee"
const OUTLINES: Record<Look, string> = { comment: "#e0a100", replace: "#3b82f6", delete: "#e5484d", sent: "#8b8fa3" }

// The page's colours are unknown, so each mark sets both of its own.
const sheet = new CSSStyleSheet()
sheet.replaceSync(`
  ::highlight(plannotator-comment) { background: #fdeeb3; color: #1f2229 }
  ::highlight(plannotator-replace) { background: #d8e7ff; color: #1f2229 }
  ::highlight(plannotator-delete) { background: #fde0dd; color: #921c15; text-decoration: line-through }
  ::highlight(plannotator-sent) { background: #ececf6; color: #1f2229 }
  ::highlight(plannotator-active) {
    text-decoration: underline; text-decoration-color: ${ACCENT}; text-decoration-thickness: 2px; text-underline-offset: 4px
  }
  ::highlight(plannotator-selected) { background: #c7d2fe; color: #1f2229 }
`)

export const highlight = (name: string, shapes: ReadonlyArray<Shape | undefined>): void => {
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet)
  const painted = new Highlight(...shapes.filter((shape) => shape instanceof Range))
  CSS.highlights.set(`plannotator-${name}`, painted)
}

/** A held animation styles an element without touching its attributes. Cancelling it takes the style away. */
export const hold = (element: Element, style: Keyframe): Animation => {
  const animation = element.animate([style, style], { fill: "forwards" })
  animation.persist()
  return animation
}

export const outline = (element: Element, line = `2px solid ${ACCENT}`): Animation =>
  hold(element, { outline: line, outlineOffset: "-1px" })

let marks: ReadonlyArray<FrameHighlight> = []
let activeKey: string | undefined
let found: ReadonlyArray<FrameHighlight & { readonly shape: Shape }> = []
let outlines: ReadonlyArray<Animation> = []

export const setMarks = (next: ReadonlyArray<FrameHighlight>, active: string | undefined): void => {
  marks = next
  activeKey = active
}

/** Gives the keys of the marks that the page does not show now. */
export const repaint = (): ReadonlyArray<string> => {
  found = marks.flatMap((mark) => {
    const shape = shapeOf(mark)
    return shape ? { ...mark, shape } : []
  })
  const paint = (name: string, isWanted: (mark: FrameHighlight) => boolean): void =>
    highlight(
      name,
      found.flatMap((mark) => (isWanted(mark) ? mark.shape : []))
    )
  for (const name of LOOKS) paint(name, ({ look }) => look === name)
  paint("active", ({ key }) => key === activeKey)
  for (const old of outlines) old.cancel()
  outlines = found.flatMap(({ shape, look, key }) =>
    shape instanceof Element ? outline(shape, `${key === activeKey ? 4 : 2}px solid ${OUTLINES[look]}`) : []
  )
  return marks.map(({ key }) => key).filter((key) => !found.some((mark) => mark.key === key))
}

export const marksAt = (event: MouseEvent): ReadonlyArray<string> =>
  found.filter(({ shape }) => isUnderPointer(shape, event)).map(({ key }) => key)
