import { readFileSync } from "node:fs"
import { crc32, deflateSync } from "node:zlib"
import type { Locator, Page } from "playwright-core"
import type { Box } from "../../src/domain/pictures/box.ts"

const chunk = (type: string, data: Buffer): Buffer => {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  framed.writeUInt32BE(data.length)
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4)
  return framed
}

/** A PNG in one shade of grey, with its top left quarter in black. */
export const png = (width: number, height: number, shade = 220): Buffer => {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0])
  header.writeUInt32BE(width)
  header.writeUInt32BE(height, 4)
  const row = (_: unknown, y: number) => Buffer.alloc(width + 1, shade).fill(0, 0, y < height / 2 ? width / 2 + 1 : 1)
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(Array.from({ length: height }, row)))),
    chunk("IEND", Buffer.alloc(0))
  ])
}

/** Runs `use` on a canvas that holds the picture. */
const onCanvas = async <A>(page: Page, picture: Buffer, use: (canvas: HTMLCanvasElement) => A): Promise<A> => {
  const canvas = await page.evaluateHandle(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]))
    const made = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height })
    made.getContext("2d")?.drawImage(image, 0, 0)
    return made
  }, picture.toString("base64"))
  return canvas.evaluate(use)
}

/** As a JPEG whose EXIF data says to turn it a quarter to the right, as a phone's upright photographs do. */
export const turnedJpeg = async (page: Page, picture: Buffer): Promise<Buffer> => {
  const address = await onCanvas(page, picture, (canvas) => canvas.toDataURL("image/jpeg"))
  const jpeg = Buffer.from(address.split(",")[1], "base64")
  const exif = "ffe100224578696600004d4d002a00000008000101120003000000010006000000000000"
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)])
}

/** A stored copy's size, what its red line encloses, and whether the middle of that is dark. */
export const drawnIn = (page: Page, file: string) =>
  onCanvas(page, readFileSync(file), (canvas) => {
    const { width, height } = canvas
    const { data } = (canvas.getContext("2d") as CanvasRenderingContext2D).getImageData(0, 0, width, height)
    let [left, top, right, bottom] = [width, height, 0, 0]
    for (let at = 0; at < width * height; at++) {
      if (data[4 * at] - data[4 * at + 1] < 100) continue
      const [x, y] = [at % width, Math.floor(at / width)]
      ;[left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x + 1),
        Math.max(bottom, y + 1)
      ]
    }
    const middle = Math.floor((top + bottom) / 2) * width + Math.floor((left + right) / 2)
    const box = { x: left, y: top, width: right - left, height: bottom - top }
    return { size: [width, height], box, isDark: data[4 * middle] < 60 && data[4 * middle + 3] === 255 }
  })

export const boxesInFeedback = (feedback: string): Array<{ box: Box; size: Array<number>; copy: string }> =>
  [
    ...feedback.matchAll(/^Box: x (\d+), y (\d+), width (\d+), height (\d+), .* (\d+) × (\d+) .*\n.*drawn in: (.*)/gm)
  ].map((match) => {
    const [x, y, width, height, ...size] = match.slice(1, 7).map(Number)
    return { box: { x, y, width, height }, size, copy: match[7] }
  })

/** Drags between two points, each given as shares of the picture's width and height. */
export const dragOn = async (
  picture: Locator,
  shares: [number, number, number, number],
  by = "mouse"
): Promise<void> => {
  await picture.scrollIntoViewIfNeeded()
  const page = picture.page()
  const { x, y, width, height } = (await picture.boundingBox()) as Box
  const [from, to] = [0, 2].map((at) => ({ x: x + shares[at] * width, y: y + shares[at + 1] * height }))
  if (by === "finger") {
    const session = await page.context().newCDPSession(page)
    const half = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] })
    for (const point of [half, to])
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] })
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] })
    return
  }
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 2 })
  await page.mouse.up()
}
