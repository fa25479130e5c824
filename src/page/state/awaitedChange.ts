import { computed, signal } from "@preact/signals"
import type { RevisionPair } from "../../domain/review/history.ts"
import { seenRevision } from "./documents.ts"
import { lookedAt } from "./lookedAt.ts"
import { view } from "./review.ts"

/** Where the changes that the person asked for begin, and the latest revision that may bring them. */
export const asked = signal<(RevisionPair & { readonly round: number }) | undefined>(undefined)

/** The page will show only what has changed since the person looked. Gives a function that undoes this. */
export const expectChange = (): (() => void) => {
  const before = asked.peek()
  asked.value = { from: lookedAt(), to: seenRevision.peek() + 1, round: view.peek().request.round }
  return () => {
    asked.value = before
  }
}

const seeking = signal<{ readonly since: number; readonly keepsPlace: boolean; readonly request: string } | undefined>(
  undefined
)

/** The page is to go to the first change since this revision, once it has a later one. A new round opens as usual. */
export const sought = computed(() => (seeking.value?.request === view.value.request.id ? seeking.value : undefined))

/** With `keepsPlace`, only if the document on the screen has none. */
export const seekChange = (since: number, { keepsPlace = false, request = view.peek().request.id } = {}): void => {
  seeking.value = { since, keepsPlace, request }
}

export const stopSeeking = (): void => {
  seeking.value = undefined
}
