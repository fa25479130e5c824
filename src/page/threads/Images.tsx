import { X } from "lucide-preact"
import { imageAddress } from "../state/images.ts"
import { dialog } from "../state/layout.ts"
import type { Note } from "../state/notes.ts"
import { IconButton } from "../ui/Button.tsx"

interface Props {
  readonly note: Pick<Note, "key" | "images" | "boxes"> | undefined
  /** With it, each image can be removed. */
  readonly onChange?: ((images: ReadonlyArray<string>) => void) | undefined
}

const BoxCount = ({ count }: { readonly count: number }) =>
  count > 0 ? <span class="badge">{count === 1 ? "1 box" : `${count} boxes`}</span> : null

/** The images that a comment carries. A click enlarges one, to draw a box on it. */
export const Images = ({ note: { key, images, boxes = [] } = { key: "" }, onChange }: Props) =>
  images?.length ? (
    <ul class="images">
      {images.map((name, index) => (
        <li key={name}>
          <a
            href={`attachment/${name}`}
            title="Enlarge it, to draw a box"
            onClick={(event) => {
              event.preventDefault()
              dialog.value = { kind: "image", key, name }
            }}
          >
            <img src={imageAddress(name)} alt={`Attachment ${index + 1}`} />
          </a>
          <BoxCount count={boxes.filter(({ picture }) => picture === name).length} />
          {onChange && (
            <IconButton
              label={`Remove attachment ${index + 1}`}
              icon={X}
              onClick={() => onChange(images.filter((other) => other !== name))}
            />
          )}
        </li>
      ))}
    </ul>
  ) : null
