import { computed } from "@preact/signals"
import { closeSidePanel, hasRoomForMargin, isCodeOpen, sidePanel } from "./layout.ts"

/** A file that a link has opened, and any panel that hides the text, feel like a page of their own. */
const isLikePage = computed(() => isCodeOpen.value || (sidePanel.value !== undefined && !hasRoomForMargin.value))

/**
 * Lets Back close such a panel, where it would otherwise leave the review. If the panel is closed in another way, its
 * entry is left over: it serves again, or Back passes over it. Going back at the closing would race with what comes next.
 */
export const closePanelOnBack = (): void => {
  let entry: { readonly isPanel?: boolean; readonly visit?: number } | null = history.state
  isLikePage.subscribe((isOpen) => {
    if (!isOpen || history.state?.isPanel) return
    entry = { ...history.state, isPanel: true }
    history.pushState(entry, "")
  })
  addEventListener("popstate", () => {
    const left = entry
    entry = history.state
    if (entry?.isPanel) return
    if (isLikePage.peek()) closeSidePanel()
    else if (left?.isPanel && left.visit === entry?.visit) history.back()
  })
}
