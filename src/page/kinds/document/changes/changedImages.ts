import { localPathOf } from "../../../../domain/protocol/serving.ts"
import { baseName } from "../../../../domain/text/baseName.ts"
import { assetsRevision } from "../../../state/documents.ts"

const localImages = (): ReadonlyArray<HTMLImageElement> => [
  ...document.querySelectorAll<HTMLImageElement>('article img[src^="image?"]')
]

/** The text stays on the screen when only an image has changed, so each is loaded again. */
export const reloadImages = (): void => {
  const revision = String(assetsRevision.value)
  for (const image of localImages()) {
    const query = new URL(image.src).searchParams
    if (query.get("revision") === revision) continue
    query.set("revision", revision)
    image.src = `image?${query}`
  }
}

const FRAMES_WAITED = 120

/** Brings an image into view and outlines it, once its document has been drawn that far. */
export const pointAtImage = (path: string, isStillWanted: () => boolean, framesLeft = FRAMES_WAITED): void => {
  if (!isStillWanted() || framesLeft === 0) return
  const image = localImages().find(({ dataset }) => baseName(localPathOf(dataset.src ?? "") ?? "") === baseName(path))
  if (!image) return void requestAnimationFrame(() => pointAtImage(path, isStillWanted, framesLeft - 1))
  image.classList.add("changed")
  image.scrollIntoView({ block: "center" })
}

export const stopPointingAtImages = (): void => {
  for (const image of localImages()) image.classList.remove("changed")
}
