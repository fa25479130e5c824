import { useSignal } from "@preact/signals"
import type { FunctionComponent } from "preact"
import { isComposing } from "../../ui/keyboard.ts"
import "./finder.css"

export interface ChoicesProps {
  readonly typed: string
  /** Counts steps by the arrow keys since the last letter. */
  readonly steps: number
  /** Enter was pressed, perhaps before there was anything to choose from. */
  readonly isChosen: boolean
  readonly close: () => void
}

interface Props {
  readonly label: string
  readonly initial?: string
  readonly Choices: FunctionComponent<ChoicesProps>
  readonly close: () => void
}

/** A box above what it finds. The box does not load lazily, so that no letter typed right after the key is lost. */
export const Finder = ({ label, initial = "", Choices, close }: Props) => {
  const state = useSignal({ typed: initial, steps: 0, isChosen: false })

  const onKeyDown = (event: KeyboardEvent): void => {
    const now = state.peek()
    if (isComposing(event)) return
    if (event.key === "Enter") state.value = { ...now, isChosen: true }
    else if (event.key === "ArrowDown") state.value = { ...now, steps: now.steps + 1 }
    else if (event.key === "ArrowUp") state.value = { ...now, steps: now.steps - 1 }
    else return
    event.preventDefault()
  }

  return (
    <div class="finder">
      <input
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded="true"
        aria-controls="found"
        aria-activedescendant={`found-${state.value.steps}`}
        placeholder={label}
        defaultValue={initial}
        autofocus
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          state.value = { typed: currentTarget.value, steps: 0, isChosen: false }
        }}
        onKeyDown={onKeyDown}
      />
      <Choices {...state.value} close={close} />
    </div>
  )
}
