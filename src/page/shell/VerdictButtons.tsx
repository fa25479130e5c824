import { Check } from "lucide-preact"
import type { ComponentChildren } from "preact"
import type { Decision } from "../../domain/review/events.ts"
import { hasFeedback } from "../state/editing.ts"
import { draftCount } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { decide } from "../state/verdict.ts"
import { restVerdictButtons, takesVerdict } from "../state/verdictRest.ts"
import { ApprovalChoice } from "./ApprovalChoice.tsx"

interface VerdictProps {
  readonly decision: Decision
  readonly class: string
  readonly "aria-label"?: string
  readonly children: ComponentChildren
}

/** Neither a run of clicks, however long, nor a key that is held down gives a second verdict. */
const VerdictButton = ({ decision, ...props }: VerdictProps) => (
  <button
    {...props}
    type="button"
    // Unlike `disabled`, this keeps the focus and still reports clicks.
    aria-disabled={!takesVerdict.value}
    onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    onClick={({ detail }) => (takesVerdict.peek() && detail < 2 ? decide(decision) : restVerdictButtons())}
  />
)

export const VerdictButtons = () => {
  const { request, outcome } = view.value
  const count = draftCount.value
  const sends = hasFeedback.value
  return (
    <div class="verdict">
      {request.gate && <ApprovalChoice />}
      {!outcome && (
        <VerdictButton decision="dismissed" class="plain" aria-label="Close review">
          Close
        </VerdictButton>
      )}
      <VerdictButton decision="annotated" class={sends || !request.gate ? "primary" : ""}>
        {sends ? "Send feedback " : "Done"}
        {count > 0 && <span class="count">{count}</span>}
      </VerdictButton>
      {request.gate && (
        <VerdictButton decision="approved" class={sends ? "" : "approve"}>
          <Check />
          {sends && request.carriesNotes ? "Approve with notes" : "Approve"}
        </VerdictButton>
      )}
    </div>
  )
}
