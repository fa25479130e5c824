import { batch } from "@preact/signals"
import type { Box, Boxed } from "../../domain/pictures/box.ts"
import { attachedBoxes } from "../../domain/review/boxes.ts"
import { focusNote, typeInto } from "../state/editing.ts"
import { commentIn, type Note, newKey, noteWith, repliesIn } from "../state/notes.ts"
import { enqueue } from "../state/outbox.ts"
import { view } from "../state/review.ts"
import { Button } from "../ui/Button.tsx"
import { BoxLayer } from "./BoxLayer.tsx"
import { Frame, Room } from "./Frame.tsx"
import { boxedOn, usePicture } from "./loading.ts"

/** What was sent never changes, so a box on its image goes in a reply. */
const writableFor = (note: Note): Note => {
  if (note.status !== "sent") return note
  const replyTo = note.replyTo ?? note.key
  const begun = repliesIn(replyTo).find(({ status }) => status === "editing")
  return begun ?? { key: newKey(), kind: "reply", body: "", replyTo, status: "editing" }
}

const withBoxes = (note: Note, name: string, boxes: ReadonlyArray<Boxed>): void => {
  const comment = { ...commentIn(note), images: [...new Set([...(note.images ?? []), name])], boxes }
  // An answer is written under its question, and has no box to open.
  if (note.kind === "answer") enqueue({ type: "saved", comment })
  else
    batch(() => {
      typeInto(comment)
      focusNote(note.key, note.replyTo)
    })
}

interface Props {
  readonly noteKey: string
  readonly name: string
  readonly close: () => void
}

/** An image of a comment, at a size to draw on. Its boxes belong to that comment. */
export const Attached = ({ noteKey, name, close }: Props) => {
  const picture = usePicture(name, async () => name)
  const note = noteWith(noteKey)
  if (!picture || !note) return null
  if ("problem" in picture) return <p>{picture.problem}</p>
  const boxes = attachedBoxes(note)
  const marks = boxes.flatMap((boxed) => (boxed.picture === name ? { boxed } : []))
  const add = (box: Box): void => {
    const target = writableFor(noteWith(noteKey) ?? note)
    close()
    withBoxes(target, name, [...attachedBoxes(target), boxedOn(picture, box)])
  }
  const clear = (): void => {
    close()
    withBoxes(
      note,
      name,
      boxes.filter((boxed) => boxed.picture !== name)
    )
  }
  return (
    <div class="pictures attached">
      <figure>
        {!view.value.concluded && (
          <figcaption>
            Drag a box around what the comment is about.
            {marks.length > 0 && note.status !== "sent" && <Button label="Remove the boxes" onClick={clear} />}
          </figcaption>
        )}
        <Room size={picture.size}>
          <Frame picture={picture} room={picture.size} alt="The attached image">
            <BoxLayer label="the image" size={picture.size} marks={marks} onBox={add} />
          </Frame>
        </Room>
      </figure>
    </div>
  )
}
