import { batch, computed, signal } from "@preact/signals"
import type { Anchor } from "../../domain/review/comment.ts"
import { closeSidePanel, isAskOpen, isDrawerOpen, sidePanel } from "./layout.ts"
import { view } from "./review.ts"

// Only what opens the panel. The rest is in `shell/ask`, which loads on first use.

export const canAsk = computed(() => view.value.request.ask !== undefined)

/** The selection that the next question is about. */
export const askingAbout = signal<Anchor | undefined>(undefined)

/** Counts the times that the panel was called for, each of which gives its box the focus. */
export const askOpenings = signal(0)

export const openAsk = (anchor?: Anchor): void =>
  batch(() => {
    if (anchor) askingAbout.value = anchor
    isDrawerOpen.value = false
    sidePanel.value = "ask"
    askOpenings.value++
  })

export const toggleAsk = (): void => {
  if (isAskOpen.peek()) closeSidePanel()
  else openAsk()
}
