import { computed, effect, signal } from "@preact/signals"
import type { Entry, PlanView } from "../../../../domain/planCheck/model.ts"
import { messageOf, oneLine } from "../../../../domain/text/text.ts"
import { call } from "../../../state/call.ts"
import { closeSidePanel, isDrawerOpen, sidePanel } from "../../../state/layout.ts"
import { accept, view } from "../../../state/review.ts"
import { complain } from "../../../state/toasts.ts"

export const plans = signal<PlanView>({ offered: [], held: undefined })

export const held = computed(() => plans.value.held)

/** Why there is no check of the present diff. */
export const planProblem = signal<string | undefined>(undefined)

/** The changed files that the plan names, however loosely. */
export const namedFiles = computed((): ReadonlyMap<string, Entry> => {
  const { planned = [], loose = [] } = held.value?.check ?? {}
  return new Map([...planned, ...loose].map((entry) => [entry.path, entry]))
})

export const unplannedFiles = computed(() => new Set(held.value?.check.unplanned.map(({ path }) => path)))

/** What the panel is asked to bring into view: the lists, the plan's text, or one of the steps that name a file. */
export type Wanted =
  { readonly part: "check" | "text" } | { readonly part: "step"; readonly entry: Entry; readonly index: number }

export const wanted = signal<Wanted>({ part: "check" })

export const isPlanOpen = computed(() => sidePanel.value === "plan")

export const openPlan = (what: Wanted): void => {
  wanted.value = what
  isDrawerOpen.value = false
  sidePanel.value = "plan"
}

export const togglePlanCheck = (): void => {
  if (isPlanOpen.peek() && wanted.peek().part === "check") closeSidePanel()
  else openPlan({ part: "check" })
}

let latestLoad = 0

export const loadPlan = async (): Promise<void> => {
  const load = ++latestLoad
  const answer = await call("plan", {}).catch(messageOf)
  if (load !== latestLoad) return
  planProblem.value = typeof answer === "string" ? answer : undefined
  // A check of an earlier diff must not pass for this one's.
  plans.value = typeof answer === "string" ? { ...plans.peek(), held: undefined } : answer
  if (wanted.peek().part === "step") wanted.value = { part: "check" }
}

export const choosePlan = (choice: string): Promise<void> => call("choosePlan", { choice }).then(accept, complain)

/** Checks again whenever the diff, the opening or the chosen plan is another. The diff is drawn first. */
export const followPlan = (): void => {
  const occasion = computed(() => {
    const { diff, request, planChoice } = view.value
    return `${diff?.snapshot} ${request.id} ${planChoice}`
  })
  effect(() => void (occasion.value && setTimeout(loadPlan)))
}

/** The page puts "Plan" before a plan's title, and many titles start with that word themselves. */
export const planNameOf = ({ title }: { readonly title: string }): string =>
  oneLine(title).replace(/^plan(?::| [-–—]) +(?=\S)/i, "")
