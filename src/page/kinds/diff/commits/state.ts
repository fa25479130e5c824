import { computed, signal } from "@preact/signals"
import { stepsIn, stepsOf } from "../../../../domain/diff/commits.ts"
import type { Run } from "../../../../domain/diff/model.ts"
import { call } from "../../../state/call.ts"
import { accept, view } from "../../../state/review.ts"
import { complain } from "../../../state/toasts.ts"
import { comparison } from "../shownComparison.ts"

export const steps = computed(() => stepsOf(comparison.value.listed))

export const canStep = computed(() => steps.value.length > 1 && !view.value.concluded)

/** What has been asked for and not yet answered, so that keys pressed in quick succession each count. */
const asked = signal<{ readonly run: Run | undefined } | undefined>(undefined)

export const isStepping = computed(() => asked.value !== undefined)

/** The steps that are in view or on their way. None for the whole diff. */
export const chosen = computed(() => {
  const run = (asked.value ?? view.value.diff)?.run
  return run ? stepsIn(comparison.value.listed, run) : []
})

let queue: Promise<unknown> = Promise.resolve()

/** With no run, or one of every step, it shows the whole diff. */
export const showRun = (run: Run | undefined): void => {
  const isAll = run && stepsIn(comparison.peek().listed, run).length === steps.peek().length
  const wanted = { run: isAll ? undefined : run }
  asked.value = wanted
  // One at a time, so that the last choice is the one that stands.
  queue = queue.then(async () => {
    if (asked.peek() !== wanted) return
    await call("step", wanted).then((next) => {
      accept(next)
      scrollTo(0, 0)
    }, complain)
    if (asked.peek() === wanted) asked.value = undefined
  })
}

export const showStep = (step: string | undefined): void => showRun(step ? { first: step, last: step } : undefined)

/** Widens the run in view to take in a step. */
export const extendTo = (step: string | undefined): void => {
  if (!step) return
  const ends = steps.peek().filter((other) => other === step || chosen.peek().includes(other))
  showRun({ first: ends[0] ?? step, last: ends.at(-1) ?? step })
}

/** The whole diff comes before the first step and after the last. */
export const stepBeside = (by: 1 | -1): string | undefined => {
  const [all, edge] = [steps.peek(), chosen.peek().at(by > 0 ? -1 : 0)]
  return edge ? all[all.indexOf(edge) + by] : all.at(by > 0 ? 0 : -1)
}
