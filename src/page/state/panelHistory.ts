import { computed } from "@preact/signals"
import { closeSidePanel, hasRoomForMargin, isCodeOpen, sidePanel } from "./layout.ts"

/** A file that a link has opened, and any panel that hides the text, feel like a page of their own. */
const isLikePage = computed(() => isCodeOpen.value || (sidePanel.value !== undefined && !hasRoomForMargin.value))

/** Lets Back close such a panel, where it would otherwise leave the review. An entry that is left over serves again. */
export const closePanelOnBack = (): void => {
  isLikePage.subscribe((isOpen) => {
    if (isOpen && !history.state?.isPanel) history.pushState({ ...history.state, isPanel: true }, "")
  })
  addEventListener("popstate", () => {
    if (isLikePage.peek() && !history.state?.isPanel) closeSidePanel()
  })
}
