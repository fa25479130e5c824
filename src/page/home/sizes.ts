import { signal } from "@preact/signals"
import type { HomeEntry } from "../../domain/review/homeEntry.ts"
import { call } from "./entries.ts"

/** By each entry's `content`. */
export const sizes = signal<ReadonlyMap<string, string>>(new Map())

const asked = new Set<string>()

export const loadSizes = async (shown: ReadonlyArray<HomeEntry>): Promise<void> => {
  const wanted = shown.filter(({ content }) => !asked.has(content))
  if (wanted.length === 0) return
  for (const { content } of wanted) asked.add(content)
  try {
    const found = await call("sizes", { ids: wanted.map(({ id }) => id) })
    sizes.value = new Map([...sizes.peek(), ...wanted.map(({ content }, at) => [content, found[at] ?? ""] as const)])
  } catch {
    // The page says by itself that the server is gone, and asks again once it is back.
    for (const { content } of wanted) asked.delete(content)
  }
}
