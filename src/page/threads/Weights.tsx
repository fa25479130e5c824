import type { Weight } from "../../domain/review/comment.ts"
import { WEIGHT_NAMES, weightsFor } from "../../domain/review/weights.ts"
import { typeInto } from "../state/editing.ts"
import type { Note } from "../state/notes.ts"
import { Button } from "../ui/Button.tsx"

const MEANINGS: Record<Weight, string> = {
  blocking: "The agent must deal with it, and Approve asks first while it is open",
  question: "The agent is to answer it, and make no edit",
  nit: "The agent may leave it"
}

export const WeightBadge = ({ weight }: { readonly weight: Weight | undefined }) =>
  weight ? (
    <span class="badge" data-weight={weight} title={MEANINGS[weight]}>
      {WEIGHT_NAMES[weight]}
    </span>
  ) : null

/** At most one is on, and pressing that one again makes the comment an ordinary one. */
export const WeightToggles = ({ note }: { readonly note: Note }) => (
  // biome-ignore lint/a11y/noStaticElementInteractions: a press leaves the keyboard in the box, so typing goes on
  <div class="weights" onMouseDown={(event) => event.preventDefault()}>
    {weightsFor(note).map((weight) => (
      <Button
        key={weight}
        label={WEIGHT_NAMES[weight]}
        title={MEANINGS[weight]}
        data-weight={weight}
        aria-pressed={note.weight === weight}
        disabled={note.status === "saving"}
        onClick={() => typeInto({ ...note, weight: note.weight === weight ? undefined : weight })}
      />
    ))}
  </div>
)
