// A browser reports the character that a key gives (`key`) and its place on a US keyboard (`code`). Neither will do
// alone: Russian has no `g`, Dvorak has it elsewhere, and a Mac's Option key turns it into `©`. The old `keyCode` is
// the only field that holds the Latin letter which the layout itself assigns to the key.

export type KeyEvent = Pick<
  KeyboardEvent,
  "key" | "code" | "keyCode" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "getModifierState"
>

/** One press can be both: on a German Mac, Option+5 is `Alt+5` and types `[`. */
export interface Press {
  /** In the spelling that commands use, such as `Ctrl+Shift+Enter`, `R` or `?`. */
  readonly chord: string
  /** What it would write in a text box. It is empty for a dead key or an IME, which write later. */
  readonly typed: string | undefined
}

export const modifierOn = (isMac: boolean): string => (isMac ? "⌘" : "Ctrl")

const NAMED_KEY = /^(?!Dead$|Process$)[A-Z]\w+$|^ ?$/
const OTHER_SCRIPT = /[^\p{ASCII}\p{Script=Latin}]/u
const ASCII_SYMBOL = /^(?![a-z\d])[!-~]$/i

/** Other scripts have letters where these symbols would be. Each is given without Shift and with it. */
const SYMBOLS_BY_PLACE: Readonly<Record<string, string>> = {
  BracketLeft: "[{",
  BracketRight: "]}",
  Backslash: "\\|",
  Slash: "/?"
}

const assignedLetter = ({ keyCode }: KeyEvent): string | undefined =>
  keyCode >= 65 && keyCode <= 90 ? String.fromCharCode(keyCode) : undefined

/** The capital letter that names the key in a shortcut. `isAltered` says that Option has changed its character. */
const letterOf = (event: KeyEvent, isAltered: boolean): string | undefined => {
  const own = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : undefined
  const byPlace = /^Key([A-Z])$/.exec(event.code)?.[1]
  // 0 and 229 stand for "unknown" and for a dead key.
  if (isAltered) return [0, 229].includes(event.keyCode) ? (own ?? byPlace) : assignedLetter(event)
  if (OTHER_SCRIPT.test(event.key)) return assignedLetter(event) ?? byPlace
  // Greek and Hebrew have punctuation on the key of `q`.
  return own ?? (ASCII_SYMBOL.test(event.key) ? assignedLetter(event) : undefined)
}

const plainChordOf = (event: KeyEvent): string => {
  const { key, code, shiftKey } = event
  const letter = letterOf(event, false)
  // Caps Lock must not turn `d` into `D`, which is another command.
  const isCapital = shiftKey || (letter === key && !event.getModifierState("CapsLock"))
  if (letter) return isCapital ? letter : letter.toLowerCase()
  return (OTHER_SCRIPT.test(key) && SYMBOLS_BY_PLACE[code]?.[Number(shiftKey)]) || key
}

export const readPress = (event: KeyEvent, isMac: boolean): Press => {
  const { key, code, altKey, shiftKey } = event
  const hasCommand = event.ctrlKey || event.metaKey
  const spell = (name: string, withShift = shiftKey): string =>
    [hasCommand && modifierOn(isMac), altKey && "Alt", withShift && "Shift", name].filter(Boolean).join("+")
  if (NAMED_KEY.test(key)) return { chord: spell(key), typed: undefined }

  const typed = key === "Dead" || key === "Process" ? "" : key
  // Windows takes Ctrl+Alt for AltGr. A Mac has no such key, but Firefox reports Option as one.
  const isAltGr = event.getModifierState("AltGraph") || (event.ctrlKey && altKey && ASCII_SYMBOL.test(key))
  if (isAltGr && !isMac) return { chord: key, typed }
  if (!hasCommand && !altKey) return { chord: plainChordOf(event), typed }

  const isOption = isMac && altKey
  // AZERTY has its digits under Shift, and people press them with and without it.
  const digit = /^\d$/.test(key) && !isOption ? key : undefined
  const name = letterOf(event, isOption) ?? /^Digit(\d)$/.exec(code)?.[1] ?? key
  return { chord: digit ? spell(digit, false) : spell(name), typed: isOption && !hasCommand ? typed : undefined }
}
