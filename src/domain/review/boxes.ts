import type { Boxed } from "../pictures/box.ts"
import type { Anchor, Comment } from "./comment.ts"

export const boxedAt = (anchor: Anchor | undefined): Boxed | undefined =>
  anchor?.type === "rendered" ? undefined : anchor?.boxed

/** A box goes when its image is removed from the comment. */
export const attachedBoxes = ({ boxes = [], images }: Pick<Comment, "boxes" | "images">): ReadonlyArray<Boxed> =>
  boxes.filter(({ picture }) => images?.includes(picture))

/** The one that it points at, and those on its own images. */
export const boxesIn = (comment: Comment): ReadonlyArray<Boxed> => [
  ...[boxedAt(comment.anchor) ?? []].flat(),
  ...attachedBoxes(comment)
]
