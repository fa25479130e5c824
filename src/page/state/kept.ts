import { type Signal, signal } from "@preact/signals"
import { boot } from "./review.ts"
import { withStorage } from "./storage.ts"

// What this tab remembers of this review through a reload: where the reader is, and how they have arranged things.

const inMemory = new Map<string, unknown>()

const keyOf = (name: string): string => `plannotator ${boot.view.id} ${name}`

export const keep = (name: string, value: unknown): void => {
  inMemory.set(name, value)
  withStorage("sessionStorage", (storage) => storage.setItem(keyOf(name), JSON.stringify(value ?? null)))
}

export const recall = <A>(name: string): A | undefined =>
  inMemory.has(name)
    ? (inMemory.get(name) as A | undefined)
    : (withStorage("sessionStorage", (storage) => JSON.parse(storage.getItem(keyOf(name)) ?? "null")) ?? undefined)

export const keptSignal = <A>(name: string, initial: A): Signal<A> => {
  const kept = signal(recall<A>(name) ?? initial)
  let known = kept.peek()
  kept.subscribe((value) => {
    if (value !== known) keep(name, value)
    known = value
  })
  return kept
}
