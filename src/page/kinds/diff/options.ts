import { computed } from "@preact/signals"
import { hasRoomForMargin } from "../../state/layout.ts"
import { prefer, preferences } from "../../state/preferences.ts"

export const isSplit = computed(() => hasRoomForMargin.value && preferences.value.diffLayout !== "unified")
export const hidesWhitespace = computed(() => preferences.value.hideWhitespace === true)

export const toggleLayout = (): void => prefer({ diffLayout: isSplit.peek() ? "unified" : "split" })
export const toggleWhitespace = (): void => prefer({ hideWhitespace: !hidesWhitespace.peek() })
