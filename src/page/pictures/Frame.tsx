import type { ComponentChildren } from "preact"
import type { Size } from "../../domain/pictures/box.ts"
import { imageAddress } from "../state/images.ts"
import type { Picture } from "./loading.ts"

/** An icon is enlarged to about this, so that a part of it can be seen and boxed. */
const LEAST_SIDE = 160

/** The room for one or two pictures, in their own pixels. Those in rooms of one size are drawn at one scale. */
export const Room = ({
  size: { width, height },
  children
}: {
  readonly size: Size
  readonly children: ComponentChildren
}) => {
  const scale = Math.max(1, Math.floor(LEAST_SIDE / Math.max(width, height)))
  return (
    <div class="picture-scroll">
      <div
        class="picture-room"
        data-tall={height > 1.5 * width}
        data-enlarged={scale > 1}
        style={{ "--own": `${width * scale}px`, "--ratio": width / height }}
      >
        {children}
      </div>
    </div>
  )
}

interface Props {
  readonly picture: Picture
  readonly room: Size
  readonly alt: string
  readonly opacity?: number
  readonly children?: ComponentChildren
}

/** A picture at the top left of its room. Only an `img` ever shows it, in which an SVG runs nothing. */
export const Frame = ({ picture: { name, size }, room, alt, opacity, children }: Props) => (
  <div
    class="picture-frame"
    style={{ width: `${(100 * size.width) / room.width}%`, height: `${(100 * size.height) / room.height}%` }}
  >
    <img src={imageAddress(name)} alt={alt} style={{ opacity }} />
    {children}
  </div>
)
