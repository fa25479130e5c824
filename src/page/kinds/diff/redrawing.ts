import { charactersBefore, elementOf, pointAfter } from "../../rendering/textNodes.ts"
import { pause } from "../../state/pause.ts"
import { isSelectingText } from "./picking.ts"

/** A click leaves an unseen caret, from which a Shift-click selects. Gives a function that puts it back in its column. */
const holdCaret = (): (() => void) => {
  const { anchorNode, anchorOffset = 0 } = getSelection() ?? {}
  const code = elementOf(anchorNode)?.closest(".cell > .code")
  if (!anchorNode || !code) return () => {}
  const column = charactersBefore(code, [anchorNode, anchorOffset])
  return () => getSelection()?.collapse(...pointAfter(code, column, "start"))
}

/** Gives lines new elements. That would take a selection's ends away, so it waits until nothing is selected. */
export const redrawLines = async (change: () => void): Promise<void> => {
  await pause(0)
  while (isSelectingText()) await pause(200)
  const restoreCaret = holdCaret()
  change()
  // Preact has drawn the lines by the next microtask.
  await Promise.resolve()
  restoreCaret()
}
