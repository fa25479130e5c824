import { computed, signal } from "@preact/signals"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { folded } from "../../domain/targets/words.ts"
import { withStorage } from "../state/storage.ts"
import { entries } from "./entries.ts"

const KEY = "plannotator home search"

export const search = signal("")

export const searchFor = (text: string): void => {
  search.value = text
  withStorage("sessionStorage", (storage) => storage.setItem(KEY, text))
}

/**
 * Back and a reload bring the search back. Left to the browser, it would fill the box without telling the page.
 * A new visit starts with none, which would hide reviews that wait.
 */
export const restoreSearch = (): void => {
  const [visit] = performance.getEntriesByType("navigation") as Array<PerformanceNavigationTiming>
  const last = withStorage("sessionStorage", (storage) => storage.getItem(KEY)) ?? ""
  searchFor(visit?.type === "navigate" ? "" : last)
}

const words = computed(() => folded(search.value).split(/\s+/).filter(Boolean))

const texts = new WeakMap<HomeEntry, string>()

const textOf = (entry: HomeEntry): string => {
  const { id, title, project, branch, agent, kind, target, said } = entry
  const text = texts.get(entry) ?? folded([id, title, project, branch, agent, kind, target, said].flat().join("\n"))
  texts.set(entry, text)
  return text
}

export const found = computed(() =>
  [...entries.value.values()].filter((entry) => words.value.every((word) => textOf(entry).includes(word)))
)

/** A comment that the search has found in this review. */
export const hitIn = ({ said }: HomeEntry): string | undefined =>
  said.find((text) => words.value.some((word) => folded(text).includes(word)))
