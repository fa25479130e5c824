import { lazy } from "../../../ui/lazy.tsx"
import { BOXABLE } from "./boxable.ts"
import type { Props } from "./TextPictures.tsx"

export const PictureView = lazy(async () => (await import("./PictureView.tsx")).PictureView)

const Layers = lazy(async () => (await import("./TextPictures.tsx")).TextPictures)

/** A text with no picture never loads the code for boxes. */
export const TextPictures = (props: Props) =>
  props.article.matches(".prose") && props.article.querySelector(BOXABLE) ? <Layers {...props} /> : null
