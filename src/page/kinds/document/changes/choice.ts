import { computed } from "@preact/signals"
import type { RevisionPair } from "../../../../domain/review/history.ts"
import { asked } from "../../../state/awaitedChange.ts"
import { seenRevision } from "../../../state/documents.ts"
import { keptSignal } from "../../../state/kept.ts"
import { boot, view } from "../../../state/review.ts"

/** What the person chose. It holds for one revision and round, so that each new one opens on its own changes. */
interface Choice extends Partial<RevisionPair> {
  readonly on: string
  readonly isPlain?: boolean
}

const choice = keptSignal<Choice | undefined>("comparison", undefined)

const occasion = computed(() => `${seenRevision.value} ${view.value.request.round}`)
const chosen = computed(() => (choice.value?.on === occasion.value ? choice.value : undefined))

export const choose = (changed: Omit<Choice, "on">): void => {
  choice.value = { ...chosen.peek(), ...changed, on: occasion.peek() }
}

export const forgetChoice = (): void => {
  choice.value = undefined
}

const lastLook = computed((): number | undefined => {
  const [{ lastLook, request }, to, wanted] = [view.value, seenRevision.value, asked.value]
  if (wanted?.round === request.round && wanted.from < to && to <= wanted.to) return wanted.from
  return [lastLook, boot.view.revision].find((revision) => revision !== undefined && revision < to)
})

/** Whether the agent came back with the very text on which the person last gave a verdict. */
export const isUnchanged = computed(() => view.value.unchangedSince !== undefined && chosen.value?.from === undefined)

/** The revisions of a document review that are being compared. */
export const comparedFrom = computed(() => chosen.value?.from ?? lastLook.value ?? seenRevision.value - 1)
export const comparedTo = computed(() => chosen.value?.to ?? seenRevision.value)

export const hasHistory = computed(() => view.value.revision > 1 || isUnchanged.value)

/** Marks mean nothing to someone who never saw the earlier text. Undefined leaves it to the kind of document. */
export const wantsPlain = computed(() => chosen.value?.isPlain ?? (lastLook.value === undefined ? true : undefined))
