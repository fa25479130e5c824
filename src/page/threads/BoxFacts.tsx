import { boxLabel } from "../../domain/pictures/geometry.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import { joined } from "../../domain/text/text.ts"
import type { Note } from "../state/notes.ts"

/** Where a comment's box is. Once the picture has changed, only the stored copy still shows that. */
export const BoxFacts = ({ note }: { readonly note: Note }) => {
  const boxed = boxedAt(note.anchor)
  if (!boxed) return null
  const copy = `attachment/${boxed.copy}`
  return (
    <div class="box-facts">
      <p class="whereabouts">
        {joined(", ", [`Box of ${boxLabel(boxed.box)}`, boxed.side === "old" && "before the change"])}
        {note.isBoxOutdated && ". The picture has changed since:"}
      </p>
      {note.isBoxOutdated && (
        <a href={copy} target="_blank" rel="noreferrer">
          <img src={copy} alt="As it was, with the box" />
        </a>
      )}
    </div>
  )
}
