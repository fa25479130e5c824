import { computed, signal } from "@preact/signals"
import type { Anchor } from "../../domain/review/comment.ts"
import { save } from "./editing.ts"
import { type Note, notes } from "./notes.ts"
import { stage } from "./stage.ts"

const movingKey = signal<string | undefined>(undefined)

/** The draft that the next selection is for. */
export const moving = computed(() =>
  notes.value.find(({ key, status }) => key === movingKey.value && status === "draft")
)

export const startMoving = (note: Note): void => {
  movingKey.value = note.key
  stage.peek()?.focus()
}

export const stopMoving = (): void => {
  movingKey.value = undefined
}

export const moveTo = (anchor: Anchor): void => {
  const note = moving.peek()
  stopMoving()
  if (note) save({ ...note, anchor })
}
