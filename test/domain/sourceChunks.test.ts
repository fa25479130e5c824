import fc from "fast-check"
import { expect, it } from "vitest"
import { piecesOf, sourceChunksOf } from "../../src/domain/text/sourceChunks.ts"

it("gives every line once, and a long line a chunk of its own", () => {
  const texts = fc.array(fc.constantFrom("a", "\n", "\n".repeat(600), "b".repeat(30))).map((parts) => parts.join(""))
  fc.assert(
    fc.property(texts, (text) => {
      const chunks = [...sourceChunksOf(text, 20)].map(({ lines }) =>
        lines.map(({ start, end }) => text.slice(start, end))
      )
      expect(chunks.flat()).toEqual(text.match(/.*\n|.+/g) ?? [])
      expect(chunks.filter((lines) => lines.length > 1 && lines.some((line) => line.length > 20))).toEqual([])
    }),
    { seed: 1, numRuns: 50 }
  )
})

it.each(["👩‍👩‍👧", "e\u0301\u0323", "😀", "word, "])("never cuts a long line inside %j", (unit) => {
  const text = `x${unit.repeat(20_000)}`
  const pieces = piecesOf(text, { start: 0, end: text.length })
  expect(pieces.length).toBeGreaterThan(2)
  expect(pieces.map(({ start, end }) => text.slice(start, end)).join("")).toBe(text)
  for (const { start } of pieces.slice(1)) expect((start - 1) % unit.length).toBe(0)
})
