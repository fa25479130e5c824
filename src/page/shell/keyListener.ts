import { moveSelection } from "../rendering/caret.ts"
import { type Command, offered } from "../state/commands.ts"
import { compose } from "../state/editing.ts"
import { dialog } from "../state/layout.ts"
import { selected, stage, withSelection } from "../state/stage.ts"
import { labelCommands, moveCommand, SELECTION_COMMANDS } from "../threads/selectionCommands.ts"
import { isComposing, isField, pressOf } from "../ui/keyboard.ts"
import type { Press } from "../ui/press.ts"
import { allCommands, SEND } from "./commands.ts"

const runAmong = (commands: ReadonlyArray<Command>, chord: string): boolean => {
  const command = offered(commands).find(({ keys }) => keys.includes(chord))
  command?.run()
  return command !== undefined
}

const onSelection = ({ chord, typed }: Press): boolean => {
  const move = moveCommand()
  if (move) return runAmong([move], chord) || moveSelection(chord)
  if (runAmong([...SELECTION_COMMANDS, ...labelCommands()], chord) || moveSelection(chord)) return true
  if (typed !== undefined) withSelection((anchor) => compose("comment", anchor, typed))
  else if (chord === "Escape") withSelection(() => {})
  else return false
  return true
}

/** A symbol counts however the layout makes it: `[` needs Option or AltGr on many. */
const onPage = ({ chord, typed = "" }: Press): boolean =>
  runAmong(allCommands(), chord) || (/^\W$/.test(typed) && runAmong(allCommands(), typed))

/** The page's keys are off inside a field, so Escape has to lead out of it. */
const inField = (event: KeyboardEvent, field: Element, { chord }: Press): boolean => {
  // The browser first empties a search box.
  if (chord === "Escape" && !isComposing(event))
    setTimeout(() => document.activeElement === field && stage.peek()?.focus())
  return runAmong([SEND], chord)
}

/** Acts on a key, and says whether it did. */
const onKey = (event: KeyboardEvent): boolean => {
  const press = pressOf(event)
  const target = event.composedPath()[0] as Element
  if (isField(target)) return inField(event, target, press)
  if (press.chord === "Enter" && target.matches("button, a, summary")) return false
  return (selected.peek() !== undefined && onSelection(press)) || onPage(press)
}

export const listenForKeys = (): void =>
  document.addEventListener("keydown", (event) => {
    if (!event.defaultPrevented && !event.isComposing && !dialog.peek() && onKey(event)) event.preventDefault()
  })
