import { ArrowUp } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { HeldPlan, OfferedPlan } from "../../../../domain/planCheck/model.ts"
import type { Span } from "../../../../domain/text/lines.ts"
import { joined, oneLine, plural } from "../../../../domain/text/text.ts"
import { view } from "../../../state/review.ts"
import { SidePanel } from "../../../threads/SidePanel.tsx"
import { Button, IconButton } from "../../../ui/Button.tsx"
import { CheckLists } from "./CheckLists.tsx"
import { goToFile } from "./going.ts"
import { PlanThreads } from "./PlanThreads.tsx"
import { mountPlan, type PlanText } from "./planText.ts"
import { choosePlan, namedFiles, openPlan, planNameOf, plans, wanted } from "./state.ts"
import "./plan.css"

const timeOf = (at: number): string => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })

const originOf = ({ from, approvedAt, branch }: OfferedPlan): string =>
  approvedAt === undefined
    ? "Named with --plan. No approval of this text is known here."
    : `Approved ${timeOf(approvedAt)}${from === "conversation" ? " in this conversation" : ""}${branch ? ` on ${oneLine(branch)}` : ""}.`

const Chooser = () => {
  const { offered, held } = plans.value
  return (
    <select
      aria-label="Plan to hold the changes against"
      value={held?.key ?? "none"}
      disabled={view.value.concluded}
      onChange={({ currentTarget }) => choosePlan(currentTarget.value)}
    >
      {offered.map(({ key, title, approvedAt }) => (
        <option key={key} value={key}>
          {joined(" · ", [planNameOf({ title }), approvedAt !== undefined && timeOf(approvedAt)])}
        </option>
      ))}
      <option value="none">No plan</option>
    </select>
  )
}

/** Stays in view while the steps of one file are shown, and leads back to the file and to the lists. */
const StepsBar = () => {
  const now = wanted.value
  if (now.part !== "step") return null
  const { entry } = now
  const name = oneLine(entry.path)
  return (
    <div class="plan-steps">
      <div>
        {namedFiles.value.has(entry.path) ? (
          <Button label={name} class="path" title="Show its changes" onClick={() => goToFile(entry.path)} />
        ) : (
          <span class="path">{name}</span>
        )}
        {entry.namings.map(({ start, step }, index) => (
          <Button
            key={start}
            label={step}
            class="step"
            aria-current={index === now.index}
            onClick={() => openPlan({ part: "step", entry, index })}
          />
        ))}
      </div>
      <IconButton label="Back to the lists" icon={ArrowUp} onClick={() => openPlan({ part: "check" })} />
    </div>
  )
}

const Plan = ({ plan }: { readonly plan: HeldPlan }) => {
  const scroller = useRef<HTMLDivElement>(null)
  const reading = useRef<HTMLDivElement>(null)
  const prose = useRef<HTMLDivElement>(null)
  const text = useRef<PlanText>(undefined)
  const now = wanted.value

  useLayoutEffect(() => {
    text.current = mountPlan(prose.current as HTMLElement, plan)
    return text.current.dispose
  }, [plan])
  useLayoutEffect(() => {
    text.current?.show(now.part === "step" ? now.entry.namings[now.index] : undefined)
    if (now.part !== "step") scroller.current?.scrollTo(0, now.part === "text" ? (reading.current?.offsetTop ?? 0) : 0)
  }, [now])

  // On a narrow screen the button that opened the panel is hidden, and would take the keyboard's place with it.
  useLayoutEffect(() => {
    if (!scroller.current?.closest(".plan")?.contains(document.activeElement))
      scroller.current?.focus({ preventScroll: true })
  }, [now])

  const onShow = (span: Span): void => text.current?.show(span)
  const notes = plan.threads.filter(({ isNote }) => isNote)
  const earlier = plan.threads.filter(({ isNote }) => !isNote)
  return (
    <>
      <StepsBar />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it */}
      <div ref={scroller} class="side-body" tabIndex={0}>
        <p class="plan-fact">{originOf(plan)}</p>
        <CheckLists check={plan.check} />
        <div ref={reading} class="plan-reading">
          {notes.length > 0 && <h3>Notes with the approval</h3>}
          {notes.length > 0 && <PlanThreads threads={notes} onShow={onShow} />}
          <div ref={prose} class="prose" />
          {earlier.length > 0 && <h3>{plural(earlier.length, "thread")} from before the approval</h3>}
          {earlier.length > 0 && <PlanThreads threads={earlier} onShow={onShow} />}
        </div>
      </div>
    </>
  )
}

/** The plan beside the diff: the check, the approval's notes, the text and its threads. */
export const PlanPanel = () => {
  const { held } = plans.value
  return (
    <SidePanel name="Plan" class="plan" head={<Chooser />}>
      {held ? <Plan plan={held} /> : <p class="placeholder">These changes are held against no plan.</p>}
    </SidePanel>
  )
}
