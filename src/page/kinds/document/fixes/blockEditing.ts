import { batch, computed, signal } from "@preact/signals"
import { blockAround } from "../../../../domain/markdown/blockAround.ts"
import type { Anchor } from "../../../../domain/review/comment.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import type { Shown } from "../../../state/documents.ts"
import { openBox } from "../../../state/editing.ts"
import { keptSignal } from "../../../state/kept.ts"
import { isOpenForTyping, type Note, newKey, notes } from "../../../state/notes.ts"
import { isOnShownDocument } from "../../../state/stage.ts"

// A block's editor is the box of a Replace, so its words are stored, sent and applied like any other's.

const inPlaceKey = keptSignal<string | undefined>("block editor", undefined)

/** What was selected, counted from the start of its block. */
export const chosenWithin = signal<Span | undefined>(undefined)

/** The box that stands in place of its text, and not in the margin. */
export const inPlace = computed((): Note | undefined =>
  notes.value.find(
    (note) => note.key === inPlaceKey.value && isOpenForTyping(note) && note.span && isOnShownDocument(note)
  )
)

export const isInPlace = ({ key }: Note): boolean => key === inPlace.value?.key

export const editBlock = ({ text, format }: Shown, selection: Anchor): void => {
  if (selection.type !== "text") return
  const { start, end } = blockAround(text, selection, format === "markdown")
  const key = newKey()
  batch(() => {
    inPlaceKey.value = key
    chosenWithin.value = { start: selection.start - start, end: selection.end - start }
    openBox({ key, kind: "replace", anchor: { ...selection, start, end, quote: text.slice(start, end) } })
  })
}
