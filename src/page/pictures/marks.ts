import type { Boxed } from "../../domain/pictures/box.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import { compose } from "../state/editing.ts"
import { moveTo, moving } from "../state/moving.ts"
import { type Note, notes } from "../state/notes.ts"

/** A box as it is drawn on the screen, with the comment that it belongs to. */
export interface Mark {
  readonly boxed: Boxed
  readonly note?: Note
}

export const marksWhere = (isHere: (note: Note, boxed: Boxed) => boolean): ReadonlyArray<Mark> =>
  notes.value.flatMap((note) => {
    const boxed = boxedAt(note.anchor)
    return boxed && !note.resolved && isHere(note, boxed) ? { note, boxed } : []
  })

/** A new box starts a comment, unless a draft is waiting for its new range. */
export const commentOnBox = (anchor: Anchor): void => (moving.peek() ? moveTo(anchor) : compose("comment", anchor))
