import { isComposing, isField, pressOf } from "../ui/keyboard.ts"
import { ask } from "./Confirm.tsx"
import { entries, waiting } from "./entries.ts"

const links = (): ReadonlyArray<HTMLElement> => [...document.querySelectorAll<HTMLElement>("li a")]

const focusedRow = (): HTMLElement | undefined => document.activeElement?.closest("li") ?? undefined

const step = (by: 1 | -1): void => {
  const all = links()
  const at = all.findIndex((link) => focusedRow()?.contains(link))
  all[Math.max(0, at + by)]?.focus()
}

const askOfFocused = (action: "close" | "forget") => (): void => {
  const entry = entries.peek().get(focusedRow()?.dataset.id ?? "")
  if (entry) ask(action, entry)
}

const openLongestWaiting = (): void => {
  const [first] = waiting.peek()
  if (first) location.assign(first.pagePath)
}

export const KEYS = [
  { label: "next", keys: ["j", "ArrowDown"], run: () => step(1) },
  { label: "previous", keys: ["k", "ArrowUp"], run: () => step(-1) },
  { label: "open the longest waiting", keys: ["W"], run: openLongestWaiting },
  { label: "search", keys: ["/"], run: () => document.querySelector("input")?.select() },
  { label: "close", keys: ["c"], run: askOfFocused("close") },
  { label: "forget", keys: ["x", "Delete"], run: askOfFocused("forget") }
]

const commandFor = (event: KeyboardEvent): (() => void) | undefined => {
  const { chord, typed = "" } = pressOf(event)
  if (isField(event.target)) return chord === "ArrowDown" || chord === "Enter" ? () => step(1) : undefined
  return KEYS.find(({ keys }) => keys.includes(chord) || (/^\W$/.test(typed) && keys.includes(typed)))?.run
}

export const listenForKeys = (): void =>
  document.addEventListener("keydown", (event) => {
    const run = isComposing(event) || document.querySelector("dialog[open]") ? undefined : commandFor(event)
    if (run) event.preventDefault()
    run?.()
  })

/**
 * A row that moves to another group is drawn anew. Call this before drawing, and what it gives afterwards: the keyboard
 * then stays on that review, or where it was if the review is gone.
 */
export const holdFocus = (): (() => void) => {
  const row = focusedRow()
  const at = links().findIndex((link) => row?.contains(link))
  return () => {
    if (!row || document.activeElement !== document.body) return
    const all = links()
    const same = all.find((link) => link.closest("li")?.dataset.id === row.dataset.id)
    ;(same ?? all[at] ?? all.at(-1))?.focus({ preventScroll: true })
  }
}
