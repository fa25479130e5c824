import { batch, computed, effect, signal } from "@preact/signals"
import type { RevisionPair } from "../ui/RevisionPicker.tsx"
import { seenRevision } from "./documents.ts"
import { keptSignal } from "./kept.ts"
import { lookedAt } from "./lookedAt.ts"
import { boot, view } from "./review.ts"

/** What the person chose. It holds for one revision and round, so that each new one opens on its own changes. */
interface Choice extends Partial<RevisionPair> {
  readonly on: string
  readonly isPlain?: boolean
}

const choice = keptSignal<Choice | undefined>("comparison", undefined)

/** Where the changes that the person asked for begin, and the latest revision that may bring them. */
const asked = signal<(RevisionPair & { readonly round: number }) | undefined>(undefined)

const occasion = computed(() => `${seenRevision.value} ${view.value.request.round}`)
const chosen = computed(() => (choice.value?.on === occasion.value ? choice.value : undefined))

export const choose = (wish: Omit<Choice, "on">): void => {
  choice.value = { ...chosen.peek(), ...wish, on: occasion.peek() }
}

/** The page will show only what has changed since the person looked. Gives a function that undoes this. */
export const expectChange = (): (() => void) => {
  const before = asked.peek()
  asked.value = { from: lookedAt(), to: seenRevision.peek() + 1, round: view.peek().request.round }
  return () => {
    asked.value = before
  }
}

/** The page is to go to the first change since this revision, once it has a later one. */
export const sought = signal<
  { readonly since: number; readonly keepsPlace: boolean; readonly request: string } | undefined
>(undefined)

/** With `keepsPlace`, only if the document on the screen has none. */
export const seekChange = (since: number, { keepsPlace = false, request = view.peek().request.id } = {}): void => {
  batch(() => {
    // A pair that the person picked may leave the change out.
    if (since < seenRevision.peek()) choice.value = undefined
    sought.value = { since, keepsPlace, request }
  })
}

// A new round opens as it always does.
effect(() => {
  if (sought.value && sought.value.request !== view.value.request.id) sought.value = undefined
})

const lastLook = computed((): number | undefined => {
  const [{ lastLook, request }, to, wish] = [view.value, seenRevision.value, asked.value]
  if (wish?.round === request.round && wish.from < to && to <= wish.to) return wish.from
  return [lastLook, boot.view.revision].find((revision) => revision !== undefined && revision < to)
})

/** Whether the agent came back with the very text on which the person last gave a verdict. */
export const isUnchanged = computed(() => view.value.unchangedSince !== undefined && chosen.value?.from === undefined)

/** The revisions of a document review that are being compared. */
export const comparedFrom = computed(() => chosen.value?.from ?? lastLook.value ?? seenRevision.value - 1)
export const comparedTo = computed(() => chosen.value?.to ?? seenRevision.value)

export const hasHistory = computed(() => !boot.diff && (view.value.revision > 1 || isUnchanged.value))

/** Marks mean nothing to someone who never saw the earlier text. Undefined leaves it to the kind of document. */
export const wantsPlain = computed(() => chosen.value?.isPlain ?? (lastLook.value === undefined ? true : undefined))
