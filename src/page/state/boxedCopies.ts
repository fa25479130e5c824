import type { Boxed } from "../../domain/pictures/box.ts"
import { ATTACHMENT_MEGABYTES } from "../../domain/review/attachments.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { Refusal, reach } from "./call.ts"
import { dataUrlOf, upload } from "./images.ts"

// The largest canvas that a phone's browser gives.
const MOST_PIXELS = 4096 * 4096
const LONGEST_SIDE = 16_384

const UNDRAWN = "The box could not be drawn into a copy of its picture. Remove this comment, and draw the box again."

const drawn = (image: HTMLImageElement, { size, box, copy }: Boxed, scale: number): Promise<Blob | null> => {
  const canvas = document.createElement("canvas")
  canvas.width = Math.max(1, Math.floor(size.width * scale))
  canvas.height = Math.max(1, Math.floor(size.height * scale))
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D
  pen.scale(canvas.width / size.width, canvas.height / size.height)
  pen.drawImage(image, 0, 0, size.width, size.height)
  const line = Math.ceil(Math.sqrt(size.width * size.height) / 320)
  // Both lines run outside the box, so that they cover nothing of what is meant. The white one shows on red.
  for (const [colour, outward] of [
    ["#ffffff", 1.5 * line],
    ["#ff0033", line / 2]
  ] as const) {
    const [left, top] = [Math.max(box.x - outward, line / 2), Math.max(box.y - outward, line / 2)]
    const right = Math.min(box.x + box.width + outward, size.width - line / 2)
    const bottom = Math.min(box.y + box.height + outward, size.height - line / 2)
    Object.assign(pen, { strokeStyle: colour, lineWidth: line }).strokeRect(left, top, right - left, bottom - top)
  }
  return new Promise((resolve) => canvas.toBlob(resolve, copy.endsWith(".jpg") ? "image/jpeg" : "image/png", 0.92))
}

/** It has the picture's own size, unless that is too large to draw or to store. */
const copyOf = async (picture: Blob, boxed: Boxed): Promise<Blob | null> => {
  // Unless it comes from a data URL, an SVG with HTML in it locks the canvas.
  const src = boxed.picture.endsWith(".svg") ? await dataUrlOf(picture) : URL.createObjectURL(picture)
  const image = new Image()
  await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject, src })).finally(() =>
    URL.revokeObjectURL(src)
  )
  const { width, height } = boxed.size
  const most = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height))
  for (let scale = most; ; scale *= 0.7) {
    const copy = await drawn(image, boxed, scale)
    if (!copy || copy.size <= ATTACHMENT_MEGABYTES * MEGABYTE) return copy
  }
}

const uploaded = new Set<string>()

/** A copy is drawn from the stored picture when its comment goes to the server, so a reload cannot lose it. */
export const uploadCopies = async (boxes: ReadonlyArray<Boxed>): Promise<void> => {
  for (const boxed of boxes) {
    if (uploaded.has(boxed.copy)) continue
    const response = await reach(`attachment/${boxed.picture}`)
    const copy = await copyOf(await response.blob(), boxed).catch(() => null)
    if (!copy) throw new Refusal(UNDRAWN, "ImageLost", response.url)
    await upload(boxed.copy, await dataUrlOf(copy))
    uploaded.add(boxed.copy)
  }
}
