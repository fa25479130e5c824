import { signal } from "@preact/signals"
import type { Boot, ReviewView, ViewUpdate } from "../../domain/protocol/pageProtocol.ts"
import { updated } from "../../domain/protocol/viewChanges.ts"

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "")

/** The review as the server has stored it. */
export const view = signal<ReviewView>(boot.view)

export const accept = (next: ViewUpdate): void => {
  view.value = updated(view.peek(), next)
}
