import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { farFromEdits } from "../../../src/domain/revisions/abridged.ts"
import { carried } from "../../../src/domain/revisions/carried.ts"
import { changesBetween, changesInFull } from "../../../src/domain/revisions/changes.ts"
import { tokensOf } from "../../../src/domain/revisions/tokens.ts"
import { randomFrom } from "../../support/random.ts"
import { generatedRevision } from "./edits.ts"

const PLAN = readFileSync("examples/plan.md", "utf8")
const INSERTS = ["", " ", "\n", "\n\n", "new words", ". ", "\n1. ", "é", "\n```\n", "[a link][far]", "</details>"]

const edited = (text: string, below: (limit: number) => number): string => {
  const at = below(text.length + 1)
  return text.slice(0, at) + INSERTS[below(INSERTS.length)] + text.slice(at + below(2) * below(100))
}

it("reads the same tokens whether or not it knows an earlier text", () => {
  const { below } = randomFrom(1)
  for (let round = 0; round < 500; round++) {
    const before = PLAN.slice(below(PLAN.length)).slice(0, 300)
    const [after, dictionary] = [edited(before, below), new Map()]
    expect(tokensOf(after, dictionary, tokensOf(before, dictionary))).toEqual(tokensOf(after, dictionary))
  }
})

it.each([1, 2, 3])("marks a long text as if it had read all of it, seed %i", (seed) => {
  const { below } = randomFrom(seed)
  const parts = Array.from({ length: 10 }, (_, n) => generatedRevision(seed + 10 * n, 200, 0, 0).before)
  const before = parts.join(`${PLAN}\n<details>\n\n[far]: https://example.com\n\n`)
  const after = edited(edited(before, below), below).replace("<details>\n\n", "$&[A link][far] and more.\n\n")
  const [far] = farFromEdits(before, after)

  const [{ carriage, ...marks }, full] = [changesBetween(before, after, true), changesInFull(before, after, true)]
  expect(full).toMatchObject(marks)
  expect(carried(carriage, far.before.start)).toBe(carried(full.carriage, far.before.start))
})
