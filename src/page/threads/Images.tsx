import { X } from "lucide-preact"
import { imageAddress } from "../state/images.ts"
import type { Note } from "../state/notes.ts"
import { IconButton } from "../ui/Button.tsx"

interface Props {
  readonly images: Note["images"]
  /** With it, each image can be removed. */
  readonly onChange?: ((images: ReadonlyArray<string>) => void) | undefined
}

/** The images that a comment carries. */
export const Images = ({ images, onChange }: Props) =>
  images?.length ? (
    <ul class="images">
      {images.map((name, index) => (
        <li key={name}>
          <a href={`attachment/${name}`} target="_blank" rel="noreferrer">
            <img src={imageAddress(name)} alt={`Attachment ${index + 1}`} />
          </a>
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
