import type { Boxed } from "../pictures/box.ts"
import { sizeLabel } from "../pictures/geometry.ts"
import { attachedBoxes } from "../review/boxes.ts"
import type { Comment } from "../review/comment.ts"
import { joined, oneLine } from "../text/text.ts"

export type ImagePath = (name: string) => string

export const copyLine = (path: string): string => `Image with the box drawn in: ${oneLine(path)}`

const coordinates = ({ box: { x, y, width, height }, size }: Pick<Boxed, "box" | "size">): string =>
  `Box: x ${x}, y ${y}, width ${width}, height ${height}, in pixels from the top left of the upright ${sizeLabel(size)} picture.`

export const boxText = (boxed: Boxed, imagePath: ImagePath, isOutdated = false): string =>
  joined("\n", [
    coordinates(boxed),
    copyLine(imagePath(boxed.copy)),
    isOutdated && "The picture has since been changed or removed. The box is on the version that the person saw."
  ])

/** The images that a comment carries, each followed by its boxes. */
export const imagesText = (comment: Pick<Comment, "images" | "boxes">, imagePath: ImagePath): string | undefined =>
  comment.images
    ?.flatMap((name) => [
      `Image: ${oneLine(imagePath(name))}`,
      ...attachedBoxes(comment).flatMap((boxed) => (boxed.picture === name ? boxText(boxed, imagePath) : []))
    ])
    .join("\n")
