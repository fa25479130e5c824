import { signal } from "@preact/signals"
import type { Reference } from "../../../../domain/references/resolve.ts"
import { expectCode, openCode } from "../../../state/code.ts"
import type { Canvas } from "../TextView.tsx"
import { selectOnDoubleClick } from "./doubleClick.ts"
import { type Marked, markedAt } from "./marks.ts"
import { opensAsDocument } from "./origin.ts"

/** What the card is about. One that a click has pinned stays until it is dismissed. */
export const carded = signal<(Marked & { readonly isPinned: boolean }) | undefined>(undefined)

const HOVER_MILLIS = 350
const LEAVE_MILLIS = 200

let timer: ReturnType<typeof setTimeout> | undefined

export const holdCard = (): void => clearTimeout(timer)

export const closeCard = (): void => {
  holdCard()
  carded.value = undefined
}

/** The delays let the pointer pass over a mark, and cross the gap to the card. */
export const hover = (marked: Marked | undefined): void => {
  holdCard()
  const now = carded.peek()
  if (now?.isPinned || now?.mark === marked?.mark) return
  timer = setTimeout(
    () => {
      carded.value = marked && getSelection()?.type !== "Range" ? { ...marked, isPinned: false } : undefined
    },
    marked ? HOVER_MILLIS : LEAVE_MILLIS
  )
}

export const onlyFileOf = ({ matches }: Reference): string | undefined =>
  matches.length === 1 && !matches[0]?.endsWith("/") ? matches[0] : undefined

const fileAt = ({ mark, reference }: Marked): string | undefined =>
  mark.matches(".not-found") ? undefined : onlyFileOf(reference)

const press = ({ target, pointerType, button }: PointerEvent): void => {
  closeCard()
  const marked = pointerType === "mouse" && button === 0 ? markedAt(target) : undefined
  const file = marked && fileAt(marked)
  if (file) expectCode(file)
}

export const listenOn = ({ article, document: shown }: Canvas, signal: AbortSignal): void => {
  const noteClick = selectOnDoubleClick(article, closeCard, signal)
  const activate = (event: Event): void => {
    const marked = markedAt(event.target)
    if (!marked) return
    closeCard()
    const { mark, reference } = marked
    if (!reference.lines && (reference.isDirect || reference.matches.length === 0) && opensAsDocument(shown, mark))
      return
    event.preventDefault()
    noteClick(mark)
    const file = fileAt(marked)
    if (file) openCode(file, reference.lines)
    else carded.value = { ...marked, isPinned: true }
  }
  const options = { capture: true, signal }
  article.addEventListener(
    "click",
    (event) => (event.detail === 0 || getSelection()?.isCollapsed) && activate(event),
    options
  )
  article.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && !event.ctrlKey && !event.metaKey && activate(event),
    options
  )
  article.addEventListener(
    "pointerover",
    (event) => hover(event.pointerType === "mouse" && event.buttons === 0 ? markedAt(event.target) : undefined),
    options
  )
  article.addEventListener("pointerleave", () => hover(undefined), { signal })
  article.addEventListener(
    "focusin",
    ({ target }) => hover((target as Element).matches(":focus-visible") ? markedAt(target) : undefined),
    options
  )
  article.addEventListener("focusout", () => hover(undefined), options)
  article.addEventListener("pointerdown", press, options)
  signal.addEventListener("abort", closeCard)
}
