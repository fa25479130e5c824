import { hasScheme, isRemote } from "./links.ts"
import type { SurfaceOptions } from "./surface.ts"

type ImageOptions = Pick<SurfaceOptions, "onChange" | "assetUrl">

const hostOf = (reference: string): string =>
  URL.canParse(reference, location.href) ? new URL(reference, location.href).host : "the web"

const placeholderFor = (image: HTMLImageElement, reference: string, onChange: () => void): HTMLElement => {
  const placeholder = document.createElement("span")
  placeholder.className = "remote-image"
  const button = document.createElement("button")
  button.type = "button"
  button.title = reference
  button.textContent = `Load image from ${hostOf(reference)}`
  button.addEventListener("click", (event) => {
    // A badge usually sits inside a link.
    event.preventDefault()
    image.src = reference
    placeholder.replaceWith(image)
    onChange()
  })
  placeholder.append(button)
  return placeholder
}

/** A browser draws nothing, or little, for a picture that it cannot load. */
const showIfMissing = (image: HTMLImageElement, { onChange }: ImageOptions): void =>
  image.addEventListener("error", () => {
    const sign = Object.assign(document.createElement("span"), { className: "missing-image", role: "img" })
    image.replaceWith(Object.assign(sign, { title: image.title, ariaLabel: "Missing image" }))
    if (sign.isConnected) onChange()
  })

const load = (image: HTMLImageElement, address: string | Promise<string>): void => {
  if (typeof address === "string") image.src = address
  else address.then((found) => load(image, found))
}

/** Loads local and embedded images. A remote one would tell its host that the document was opened, so it waits. */
export const prepareImages = (part: Element, options: ImageOptions): void => {
  for (const image of part.querySelectorAll("img")) {
    const reference = image.dataset.src ?? ""
    const isEmbedded = /^data:image\//i.test(reference)
    image.referrerPolicy = "no-referrer"
    // Its description and title are on the page, which leaves the tooltip for its address.
    if (!isEmbedded) image.title = reference
    image.alt &&= `Image: ${image.alt}`
    showIfMissing(image, options)
    if (isRemote(reference)) image.replaceWith(placeholderFor(image, reference, options.onChange))
    else if (isEmbedded) image.src = reference
    else if (reference !== "" && !hasScheme(reference)) load(image, options.assetUrl(reference))
  }
}
