import { modifierOn, type Press, readPress } from "./press.ts"

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform)

export const MODIFIER = modifierOn(IS_MAC)

export const pressOf = (event: KeyboardEvent): Press => readPress(event, IS_MAC)

export const chordOf = (event: KeyboardEvent): string => pressOf(event).chord

/** Whether the key belongs to an IME. Safari ends a composition before it reports the key that ended it. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229

const UNTYPED_INPUTS = ["checkbox", "radio", "range", "color", "file", "button", "submit", "reset", "image"]

/** Whether letters pressed here belong to the element. A list takes them to find an option. */
export const isField = (node: unknown): boolean =>
  node instanceof HTMLInputElement
    ? !UNTYPED_INPUTS.includes(node.type)
    : node instanceof HTMLElement && (node.isContentEditable || node.matches("textarea, select"))
