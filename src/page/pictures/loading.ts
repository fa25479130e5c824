import { useEffect, useState } from "preact/hooks"
import type { Box, Boxed, Size } from "../../domain/pictures/box.ts"
import { messageOf } from "../../domain/text/text.ts"
import { reach } from "../state/call.ts"
import { imageAddress, newImageName } from "../state/images.ts"

/** A stored picture that the browser can show. */
export interface Picture {
  readonly name: string
  readonly size: Size
}

/** An SVG that states no size has that of its `viewBox`. A browser would make one up. */
const unstatedSizeOf = async (address: string): Promise<Size | undefined> => {
  const root = new DOMParser().parseFromString(await (await reach(address)).text(), "image/svg+xml").documentElement
  const isStated = ["width", "height"].some((name) => /^[\d.]+[a-z]*$/i.test(root.getAttribute(name)?.trim() ?? ""))
  const { width = 0, height = 0 } = (root instanceof SVGSVGElement && root.viewBox.baseVal) || {}
  return isStated || width <= 0 || height <= 0 ? undefined : { width: Math.ceil(width), height: Math.ceil(height) }
}

/** The browser turns a photograph upright as its EXIF data says, so this is its upright size. */
export const pictureNamed = async (name: string): Promise<Picture> => {
  const image = Object.assign(new Image(), { src: imageAddress(name) })
  await new Promise((resolve, reject) => {
    image.onload = resolve
    image.onerror = () => reject(new Error("This picture cannot be shown. Its file may be damaged."))
  })
  const unstated = name.endsWith(".svg") ? await unstatedSizeOf(image.src) : undefined
  return { name, size: unstated ?? { width: image.naturalWidth || 300, height: image.naturalHeight || 150 } }
}

/** A picture, or why there is none. */
export type Loaded = Picture | { readonly problem: string }

const loaded = new Map<string, Picture>()

/** `key` must differ for each picture. One that was loaded before is there at once, so the page does not jump. */
export const usePicture = (key: string | undefined, name: () => Promise<string>): Loaded | undefined => {
  const [last, setLast] = useState<readonly [key: string, result: Loaded]>()
  useEffect(() => {
    if (key === undefined || loaded.has(key)) return
    let isWanted = true
    name()
      .then(pictureNamed)
      .then(
        (picture) => loaded.set(key, picture).get(key) as Loaded,
        (error) => ({ problem: messageOf(error) })
      )
      .then((result) => isWanted && setLast([key, result]))
    return () => {
      isWanted = false
    }
  }, [key])
  return loaded.get(key ?? "") ?? (last && last[0] === key ? last[1] : undefined)
}

export const boxedOn = ({ name, size }: Picture, box: Box): Boxed => ({
  picture: name,
  size,
  box,
  copy: newImageName(name.endsWith(".jpg") ? "image/jpeg" : "image/png")
})
