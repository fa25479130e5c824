import { computed, signal } from "@preact/signals"
import { seenRevision, seenSnapshot } from "./documents.ts"
import { hasFeedback } from "./editing.ts"
import { view } from "./review.ts"
import { isDeciding } from "./verdict.ts"

/** Longer than a slow double click, and long enough to notice that something has changed. */
const REST_MILLIS = 750

const isResting = signal(false)
let timer: ReturnType<typeof setTimeout> | undefined

export const takesVerdict = computed(() => !isResting.value && !isDeciding.value)

export const restVerdictButtons = (): void => {
  isResting.value = true
  clearTimeout(timer)
  timer = setTimeout(() => {
    isResting.value = false
  }, REST_MILLIS)
}

/** What a verdict would be given on. */
const occasion = computed(() => {
  const { request, verdicts, revision } = view.value
  return [request.id, request.gate, verdicts, revision, seenRevision.value, seenSnapshot.value, isDeciding.value].join()
})

/** Whenever the buttons move or come to mean something else, a click that is already on its way must find them off. */
export const restOnEveryChange = (): void => {
  let hasBegun = false
  occasion.subscribe(() => hasBegun && restVerdictButtons())
  // Someone who has just written a comment here expects Send feedback to appear.
  hasFeedback.subscribe((has) => hasBegun && !(has && navigator.userActivation.isActive) && restVerdictButtons())
  hasBegun = true
}
