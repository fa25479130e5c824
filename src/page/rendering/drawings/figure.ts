import { messageOf } from "../../../domain/text/text.ts"
import { keepingSelection } from "../textNodes.ts"

/** A picture has no text to drag across, so a click selects what it was drawn from. */
export const selectsOnClick = (picture: Element, source: Element): void => {
  picture.addEventListener("click", () => getSelection()?.selectAllChildren(source))
}

/** Puts a picture in a fence's place, with the fence folded away under it unless it `saysMore`. */
export const foldBehind = (code: HTMLElement, picture: HTMLElement, saysMore: boolean): void => {
  const fence = code.parentElement ?? code
  const figure = Object.assign(document.createElement("figure"), { className: "drawing" })
  const details = document.createElement("details")
  // CSS shows the label, so that it is no part of the document's text.
  const summary = Object.assign(document.createElement("summary"), { ariaLabel: "Source" })
  // A picture shows neither what has changed in it nor what is selected in it.
  const isSelected = [getSelection()?.anchorNode, getSelection()?.focusNode].some((node) => node && code.contains(node))
  details.open = saysMore || isSelected || code.querySelector("ins, del") !== null
  keepingSelection(code, () => {
    fence.replaceWith(figure)
    details.append(summary, fence)
    figure.append(picture, details)
  })
  selectsOnClick(picture, figure)
}

export const failure = (what: "diagram" | "formula", error: unknown): HTMLElement =>
  Object.assign(document.createElement("span"), {
    className: "drawing-error",
    role: "note",
    textContent: `This ${what} could not be drawn. ${messageOf(error).trim()}`
  })
