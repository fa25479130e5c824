import { signal } from "@preact/signals"
import type { Boot, ReviewView } from "../../domain/protocol/pageProtocol.ts"

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "")

/** The review as the server has stored it. */
export const view = signal<ReviewView>(boot.view)

/** Answers and pushes can overtake each other. */
export const accept = (next: ReviewView): void => {
  if (next.sequence > view.peek().sequence) view.value = next
}
