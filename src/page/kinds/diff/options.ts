import { computed } from "@preact/signals"
import { matching } from "../../state/layout.ts"
import { prefer, preferences } from "../../state/preferences.ts"

export const hasRoomToSplit = matching("(min-width: 900px)")

export const isSplit = computed(() => hasRoomToSplit.value && preferences.value.diffLayout !== "unified")
export const hidesWhitespace = computed(() => preferences.value.hideWhitespace === true)

export const toggleLayout = (): void => prefer({ diffLayout: isSplit.peek() ? "unified" : "split" })
export const toggleWhitespace = (): void => prefer({ hideWhitespace: !hidesWhitespace.peek() })
