import * as Schema from "../Schema.ts"
import { PICTURE_NAME } from "./formats.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

const Length = Schema.Int.pipe(Schema.positive())
const Offset = Schema.Int.pipe(Schema.nonNegative())
const Name = Schema.String.pipe(Schema.pattern(PICTURE_NAME))

const Size = Schema.Struct({ width: Length, height: Length })
export type Size = typeof Size.Type

/** In a picture's own pixels, from the top left of it as it stands upright. */
export const Box = Schema.Struct({ x: Offset, y: Offset, ...Size.fields })
export type Box = typeof Box.Type

/** A box on one stored picture. It is never moved to another. */
export const Boxed = Schema.Struct({
  picture: Name,
  size: Size,
  box: Box,
  /** The picture with the box drawn in. The page draws it, since only a browser reads every format. */
  copy: Name,
  /** In a code review: the side of the file that the picture is. */
  side: Schema.optional(Schema.Literal("old", "new")),
  /** In a Markdown document: the picture's address, unless the picture is embedded in the text. */
  reference: Schema.optional(Schema.String)
}).pipe(Schema.filter(({ box, size }) => box.x + box.width <= size.width && box.y + box.height <= size.height))
export type Boxed = typeof Boxed.Type
