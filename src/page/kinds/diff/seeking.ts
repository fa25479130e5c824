import { effect } from "@preact/signals"
import { sought } from "../../state/comparison.ts"
import { view } from "../../state/review.ts"
import { choose } from "./rounds.ts"

// An Approve that finds a change shows that change alone, which in the full diff could be anywhere.
effect(() => {
  const [wish, { revision }] = [sought.value, view.value]
  if (!wish || revision <= wish.since) return
  sought.value = undefined
  if (!wish.keepsPlace) choose({ from: wish.since, to: revision })
})
