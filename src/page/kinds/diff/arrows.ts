import { pointAfter } from "../../rendering/textNodes.ts"
import { chordOf, isField } from "../../ui/keyboard.ts"
import { movePick, movePickTo, type Pick } from "./picking.ts"
import { elementAt } from "./position.ts"

/** A name or a number, or a run of operators and brackets. */
const WORDS = /[\p{L}\p{M}\p{N}_$]+|[^\p{L}\p{M}\p{N}_$\s]+/gu

/** Selects the word after or before the picked text. From whole lines, that is the first or the last word. */
const stepWord = ({ file, side, first, last, columns }: Pick, by: 1 | -1): void => {
  const code = elementAt({ file, spot: { side, line: by > 0 === (columns !== undefined) ? last : first } })
  const words = [...(code?.textContent?.matchAll(WORDS) ?? [])]
  const word =
    by > 0
      ? words.find(({ index }) => index >= (columns?.[1] ?? 0))
      : words.findLast(({ index }) => index < (columns?.[0] ?? Number.POSITIVE_INFINITY))
  if (!code || !word) return
  const end = word.index + word[0].length
  getSelection()?.setBaseAndExtent(...pointAfter(code, word.index, "start"), ...pointAfter(code, end, "end"))
}

type Moves = Readonly<Record<string, (picked: Pick) => void>>

const BY_LINE: Moves = { ArrowDown: () => movePick(1, false), ArrowUp: () => movePick(-1, false) }

const ON_LINES: Moves = {
  ...BY_LINE,
  "Shift+ArrowDown": () => movePick(1, true),
  "Shift+ArrowUp": () => movePick(-1, true),
  ArrowLeft: () => movePickTo("old"),
  ArrowRight: () => movePickTo("new"),
  "Shift+ArrowRight": (picked) => stepWord(picked, 1),
  "Shift+ArrowLeft": (picked) => stepWord(picked, -1)
}

// With Shift, the browser extends selected text by itself.
const ON_TEXT: Moves = {
  ...BY_LINE,
  ArrowRight: (picked) => stepWord(picked, 1),
  ArrowLeft: (picked) => stepWord(picked, -1)
}

/** Lets an arrow key move or extend the pick. */
export const pressArrow = (event: KeyboardEvent, picked: Pick | undefined): void => {
  const move = (picked?.columns ? ON_TEXT : ON_LINES)[chordOf(event)]
  if (!picked || !move || isField(event.target)) return
  event.preventDefault()
  move(picked)
}
