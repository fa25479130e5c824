import { computed, signal } from "@preact/signals"

export const query = signal("")

/** Case counts only if the query has a capital. */
export const pattern = computed(() => {
  const text = query.value
  if (text === "") return undefined
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), text === text.toLowerCase() ? "giu" : "gu")
})
