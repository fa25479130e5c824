import type { Box, Size } from "./box.ts"

export interface Point {
  readonly x: number
  readonly y: number
}

type Frame = Point & Size

const within = (value: number, least: number, most: number): number => Math.max(least, Math.min(value, most))

/** Where a point of the window lies in a picture that is fitted into `frame`, as by `object-fit: contain`. */
export const pointIn = (size: Size, frame: Frame, { x, y }: Point): Point => {
  const { width, height, ...corner } = fitted(size, frame)
  return { x: ((x - corner.x) / width) * size.width, y: ((y - corner.y) / height) * size.height }
}

/** The part of `frame` that the picture covers. */
export const fitted = (size: Size, frame: Frame): Frame => {
  const scale = Math.min(frame.width / size.width, frame.height / size.height)
  const [width, height] = [size.width * scale, size.height * scale]
  return { x: frame.x + (frame.width - width) / 2, y: frame.y + (frame.height - height) / 2, width, height }
}

const stretch = (from: number, to: number, most: number): readonly [start: number, length: number] => {
  const start = within(Math.round(Math.min(from, to)), 0, most - 1)
  return [start, within(Math.round(Math.max(from, to)), start + 1, most) - start]
}

/** The box with these corners, cut to the picture. It holds at least one pixel. */
export const boxBetween = (size: Size, from: Point, to: Point): Box => {
  const [[x, width], [y, height]] = [stretch(from.x, to.x, size.width), stretch(from.y, to.y, size.height)]
  return { x, y, width, height }
}

export const middleBox = (size: Size, { x, y, width, height }: Frame = { x: 0, y: 0, ...size }): Box =>
  boxBetween(size, { x: x + width * 0.4, y: y + height * 0.4 }, { x: x + width * 0.6, y: y + height * 0.6 })

export const moved = (size: Size, box: Box, by: Point): Box => ({
  ...box,
  x: within(box.x + by.x, 0, size.width - box.width),
  y: within(box.y + by.y, 0, size.height - box.height)
})

export const resized = (size: Size, box: Box, by: Point): Box => ({
  ...box,
  width: within(box.width + by.x, 1, size.width - box.x),
  height: within(box.height + by.y, 1, size.height - box.y)
})

export const sizeLabel = ({ width, height }: Size): string => `${width} × ${height}`

export const boxLabel = (box: Box): string => `${sizeLabel(box)} at ${box.x}, ${box.y}`
