import { view } from "../../state/review.ts"
import { Button } from "../../ui/Button.tsx"
import { RevisionPicker } from "../../ui/RevisionPicker.tsx"
import { choice, choose, lastLook, showSinceLastLook } from "./rounds.ts"

/** Switches between what changed from one revision to another and the whole diff. */
export const RoundsSwitch = () => {
  const { revision } = view.value
  const { pair } = choice.value
  if (!lastLook.value && revision === 1) return null
  const isOwnPair = pair !== undefined && (pair.from !== lastLook.value || pair.to !== revision)
  const isComparing = pair !== undefined && !(lastLook.value && isOwnPair)
  const label = lastLook.value ? "Since last look" : "Between revisions"
  const compare = (): void => (lastLook.peek() ? showSinceLastLook() : choose({ from: revision - 1, to: revision }))
  return (
    <span class="views">
      <Button label={label} aria-pressed={isComparing} title="Switch the view (i)" onClick={compare} />
      <Button label="Full diff" aria-pressed={!pair} title="Switch the view (i)" onClick={() => choose(undefined)} />
    </span>
  )
}

export const RoundsPicker = () => {
  const { revisions, revision } = view.value
  const { pair } = choice.value
  if (!pair || revision === 1) return null
  return pair.from === pair.to ? (
    <Button label="Compare earlier revisions" onClick={() => choose({ from: revision - 1, to: revision })} />
  ) : (
    <RevisionPicker revisions={revisions} lastLook={lastLook.value} {...pair} onPick={choose} />
  )
}
