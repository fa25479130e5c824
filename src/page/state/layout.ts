import { computed, signal } from "@preact/signals"
import type { FunctionComponent } from "preact"
import type { Decision } from "../../domain/review/events.ts"
import { recall } from "./kept.ts"
import { kind } from "./kind.ts"
import { prefer, preferences } from "./preferences.ts"

const WIDTHS = { margin: 900, navigation: 1200, marginAndAsk: 1700 }

const queryFor = (pixels: number): MediaQueryList => matchMedia(`(min-width: ${pixels}px)`)

/** The greatest of those widths that the window has. */
const room = signal(0)

export const watchWindowWidth = (): void => {
  const measure = (): void => {
    room.value = Object.values(WIDTHS).findLast((pixels) => queryFor(pixels).matches) ?? 0
  }
  measure()
  for (const pixels of Object.values(WIDTHS)) queryFor(pixels).addEventListener("change", measure)
}

export const hasRoomForMargin = computed(() => room.value >= WIDTHS.margin)
export const hasRoomForNavigation = computed(
  () => room.value >= (isCodeOpen.value ? WIDTHS.marginAndAsk : WIDTHS.navigation)
)
const hasRoomForMarginAndAsk = computed(() => room.value >= WIDTHS.marginAndAsk)

/** On a narrow screen the navigation lies over the text, so it is never remembered as open. */
export const isDrawerOpen = signal(false)
export const isDockOpen = signal(false)

/** There is room beside the text for one panel, so opening one closes another. */
export const sidePanel = signal<"threads" | "ask" | "plan" | "code" | undefined>(recall("code") ? "code" : undefined)
export const isAskOpen = computed(() => sidePanel.value === "ask")
/** Code needs more width than the other panels, and takes it from the margin and the navigation. */
export const isCodeOpen = computed(() => sidePanel.value === "code")

export const closeSidePanel = (): void => {
  sidePanel.value = undefined
}

export const showsMargin = computed(
  () =>
    (sidePanel.value ? hasRoomForMarginAndAsk : hasRoomForMargin).value &&
    !isCodeOpen.value &&
    !preferences.value.hideComments
)
export const hasNavigation = computed(() => !kind.isNavigationEmpty?.())
export const showsNavigation = computed(
  () => hasNavigation.value && (hasRoomForNavigation.value ? !preferences.value.hideNavigation : isDrawerOpen.value)
)

export const toggleNavigation = (): void => {
  if (!hasNavigation.peek()) return
  if (hasRoomForNavigation.peek()) prefer({ hideNavigation: showsNavigation.peek() })
  else isDrawerOpen.value = !isDrawerOpen.peek()
}

export const toggleMargin = (): void => {
  const isCrowdedOut = isCodeOpen.peek() || (sidePanel.peek() !== undefined && !hasRoomForMarginAndAsk.peek())
  if (isCrowdedOut) closeSidePanel()
  prefer({ hideComments: !isCrowdedOut && !preferences.peek().hideComments })
}

let beforeFocus = { hideNavigation: false, hideComments: false }

/** Hides both panels, or brings back those that it hid. */
export const toggleBothPanels = (): void => {
  const { hideNavigation = false, hideComments = false } = preferences.peek()
  const areHidden = hideNavigation && hideComments
  if (!areHidden) beforeFocus = { hideNavigation, hideComments }
  prefer(areHidden ? beforeFocus : { hideNavigation: true, hideComments: true })
}

export type Dialog =
  | { readonly kind: "keys" }
  | { readonly kind: "files" }
  | { readonly kind: "image"; readonly key: string; readonly name: string }
  | { readonly kind: "blocking"; readonly decision: Decision }
  | { readonly kind: "occurrences"; readonly word: string }
  | { readonly kind: "text"; readonly text: string }
  /** One that a kind of review brings with it. */
  | { readonly kind: "own"; readonly title: string; readonly Body: FunctionComponent<{ readonly close: () => void }> }

export const dialog = signal<Dialog | undefined>(undefined)
