import type { ComponentChildren } from "preact"
import type { Consequence } from "../../domain/feedback/consequences.ts"
import { restVerdictButtons, takesVerdict } from "../state/verdictRest.ts"

interface Props {
  readonly consequence: Consequence
  readonly onChosen: () => unknown
  readonly class: string
  readonly "aria-label"?: string
  readonly children: ComponentChildren
}

/** Neither a run of clicks, however long, nor a key that is held down gives a second verdict. */
export const VerdictButton = ({ consequence, onChosen, children, ...props }: Props) => (
  <button
    {...props}
    type="button"
    // CSS draws the gist, which keeps it out of the button's name.
    data-gist={consequence.gist}
    title={consequence.detail}
    // Unlike `disabled`, this keeps the focus and still reports clicks.
    aria-disabled={!takesVerdict.value}
    onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    onClick={({ detail }) => (takesVerdict.peek() && detail < 2 ? onChosen() : restVerdictButtons())}
  >
    <span>{children}</span>
  </button>
)
