import { Check } from "lucide-preact"
import { hasFeedback } from "../state/editing.ts"
import { draftCount } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { decide } from "../state/verdict.ts"
import { ApprovalChoice } from "./ApprovalChoice.tsx"
import { VerdictButton } from "./VerdictButton.tsx"

export const VerdictButtons = () => {
  const { request, outcome, consequences } = view.value
  const count = draftCount.value
  const sends = hasFeedback.value
  return (
    <div class="verdict">
      {request.gate && <ApprovalChoice />}
      {!outcome && (
        <VerdictButton
          consequence={consequences.close}
          onChosen={() => decide("dismissed")}
          class="plain"
          aria-label="Close review"
        >
          Close
        </VerdictButton>
      )}
      <VerdictButton
        consequence={sends ? consequences.send : consequences.done}
        onChosen={() => decide("annotated")}
        class={sends || !request.gate ? "primary" : ""}
      >
        {sends ? "Send feedback " : "Done"}
        {count > 0 && <span class="count">{count}</span>}
      </VerdictButton>
      {request.gate && (
        <VerdictButton
          consequence={sends ? consequences.approveWithNotes : consequences.approve}
          onChosen={() => decide("approved")}
          class={sends ? "" : "approve"}
        >
          <Check />
          {sends && request.carriesNotes ? "Approve with notes" : "Approve"}
        </VerdictButton>
      )}
    </div>
  )
}
