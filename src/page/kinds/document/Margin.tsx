import type { RefObject } from "preact"
import { notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { stage } from "../../state/stage.ts"
import { CardColumn } from "../../threads/CardColumn.tsx"
import type { Ranges } from "../../threads/highlights.ts"
import { isInPlace } from "./fixes/blockEditing.ts"

/** A document's comments, or else a hint at how to make one. */
export const Margin = ({ ranges, text }: { readonly ranges: Ranges; readonly text: RefObject<HTMLElement | null> }) => {
  const held = notes.value.filter((note) => stage.value?.holds(note) && !isInPlace(note))
  return (
    <CardColumn label="Comments" notes={held} ranges={ranges} text={text}>
      {notes.value.length === 0 && !view.value.concluded && (
        <p class="hint">
          Select any text to comment on it, strike it out or suggest new wording. Or select and just start typing.
        </p>
      )}
    </CardColumn>
  )
}
