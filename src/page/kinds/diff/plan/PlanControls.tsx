import { useComputed } from "@preact/signals"
import { ListChecks } from "lucide-preact"
import { numeral, plural } from "../../../../domain/text/text.ts"
import { Banner } from "../../../ui/Banner.tsx"
import { Button, IconButton } from "../../../ui/Button.tsx"
import { lazy } from "../../../ui/lazy.tsx"
import {
  held,
  isPlanOpen,
  loadPlan,
  namedFiles,
  openPlan,
  planNameOf,
  planProblem,
  plans,
  togglePlanCheck,
  unplannedFiles
} from "./state.ts"
import "./controls.css"

// The little that a diff shows of its plan while the panel is closed.

const PlanPanel = lazy(async () => (await import("./PlanPanel.tsx")).PlanPanel)

export const PlanSide = () => (isPlanOpen.value ? <PlanPanel /> : null)

export const PlanCheckButton = () => {
  if (!held.value) return null
  const { unplanned, unchanged } = held.value.check
  const count = unplanned.length + unchanged.length
  return (
    <button type="button" aria-expanded={isPlanOpen.value} onClick={togglePlanCheck}>
      <ListChecks />
      Plan check {count > 0 && <span class="count">{numeral(count)}</span>}
    </button>
  )
}

export const PlanName = () => {
  if (plans.value.offered.length === 0) return null
  const label = held.value ? `Plan: ${planNameOf(held.value)}` : "Choose a plan"
  return <Button label={label} class="plan-name" onClick={() => openPlan({ part: "text" })} />
}

export const PlanProblem = () =>
  planProblem.value ? (
    <Banner tone="warning">
      The changes could not be held against a plan. {planProblem.value}
      <Button label="Check again" onClick={loadPlan} />
    </Banner>
  ) : null

/** In a file's head: the way to the steps that name it. */
export const PlanSteps = ({ path }: { readonly path: string }) => {
  const entry = useComputed(() => namedFiles.value.get(path)).value
  if (!entry) return null
  const label = `Show the plan's ${plural(entry.namings.length, "step")} for this file`
  return <IconButton label={label} icon={ListChecks} onClick={() => openPlan({ part: "step", entry, index: 0 })} />
}

export const UnplannedBadge = ({ path }: { readonly path: string }) =>
  useComputed(() => unplannedFiles.value.has(path)).value ? <span class="badge">Unplanned</span> : null
