import fc from "fast-check"
import { expect, test } from "vitest"
import { Boxed } from "../../src/domain/pictures/box.ts"
import { pictureExtensionOf } from "../../src/domain/pictures/formats.ts"
import { boxBetween, middleBox, moved, pointIn, resized } from "../../src/domain/pictures/geometry.ts"
import * as Schema from "../../src/domain/Schema.ts"

const side = fc.integer({ min: 1, max: 9000 })
const size = fc.record({ width: side, height: side })
const point = fc.record({ x: fc.integer({ min: -9999, max: 9999 }), y: fc.integer({ min: -9999, max: 9999 }) })
const NAME = `${"0".repeat(64)}.png`

test("however a box is dragged or steered, it is one that can be stored", () => {
  fc.assert(
    fc.property(size, point, point, point, (size, from, to, by) => {
      const box = boxBetween(size, from, to)
      return [box, middleBox(size), moved(size, box, by), resized(size, box, by)].every((box) =>
        Schema.is(Boxed)({ picture: NAME, copy: NAME, size, box })
      )
    }),
    { seed: 15 }
  )
})

test("a point is found in a picture that is scaled and does not fill its frame", () => {
  const frame = { x: 10, y: 20, width: 200, height: 200 }
  expect(pointIn({ width: 2000, height: 1000 }, frame, { x: 60, y: 95 })).toEqual({ x: 500, y: 250 })
})

test.each([
  ["GIF89a", ".gif"],
  ["RIFF\n\0\0\0WEBPVP8 ", ".webp"],
  ['\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- Made by hand -->\r\n<svg\r\n width="1">', ".svg"],
  ["\xff\xfe<\0s\0v\0g\0 \0", ".svg"],
  ["RIFF\n\0\0\0WAVE", undefined],
  ["TOKEN=<svg >", undefined]
])("%j starts a %s", (start, extension) => expect(pictureExtensionOf(start)).toBe(extension))
