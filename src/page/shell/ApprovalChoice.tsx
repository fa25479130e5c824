import { prefer } from "../state/preferences.ts"
import { view } from "../state/review.ts"
import { approvalChoice } from "../state/verdict.ts"

export const ApprovalChoice = () => {
  const { choices } = view.value.request
  return choices ? (
    <label class="choice">
      After approval
      <select value={approvalChoice.value} onChange={(event) => prefer({ choice: event.currentTarget.value })}>
        {choices.map(({ id, label }) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
    </label>
  ) : null
}
