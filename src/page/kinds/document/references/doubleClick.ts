import { closeCode } from "../../../state/code.ts"
import { sidePanel } from "../../../state/layout.ts"

/**
 * A double click selects a reference. Its first half has opened the file by then and moved the text, so the second
 * lands on something else, and is taken here. Gives a function to call before a click opens anything.
 */
export const selectOnDoubleClick = (article: HTMLElement, closeCard: () => void, signal: AbortSignal) => {
  let first: { readonly mark: HTMLElement; readonly hadPanel: boolean } | undefined

  const take = (event: MouseEvent): void => {
    if (event.detail !== 2) first = undefined
    if (!first) return
    event.preventDefault()
    event.stopImmediatePropagation()
    if (event.type !== "mousedown") return
    closeCard()
    if (!first.hadPanel) closeCode()
    article.focus({ preventScroll: true })
    getSelection()?.selectAllChildren(first.mark)
  }
  addEventListener("mousedown", take, { capture: true, signal })
  addEventListener("click", take, { capture: true, signal })

  return (mark: HTMLElement): void => {
    first = { mark, hadPanel: sidePanel.peek() !== undefined }
  }
}
