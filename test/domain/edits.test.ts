import { expect, it } from "vitest"
import { closingBoxes, overwritesUnseen, versionOf } from "../../src/domain/protocol/edits.ts"

const saying = (body: string) => ({ key: "a", kind: "general", body }) as const
const holding = (status: "draft" | "sent" | "removed", box?: string) => ({
  threads: [{ ...saying("saved"), author: "person" as const, status, n: 1, resolved: false }],
  replies: [],
  unfinished: box === undefined ? [] : [saying(box)]
})
const seen = (...bodies: Array<string>) => bodies.map((body) => versionOf(saying(body)))

it("an edit may overwrite only the words that its writer saw", () => {
  const typed = { type: "typed", comment: saying("mine") } as const
  expect(overwritesUnseen(holding("draft", "theirs"), typed, seen("saved", "theirs"))).toBe(false)
  expect(overwritesUnseen(holding("draft", "theirs"), typed, seen("saved"))).toBe(true)
  expect(overwritesUnseen(holding("draft", "mine"), typed, seen("saved")), "a repeat").toBe(false)
  expect(overwritesUnseen(holding("removed"), typed, [])).toBe(false)
  expect(overwritesUnseen(holding("draft"), { type: "removed", key: "a" }, seen("older"))).toBe(true)
  expect(overwritesUnseen(holding("draft", "mine"), { type: "discarded", key: "a" }, seen("mine"))).toBe(false)
})

it("a verdict saves an open box, removes an emptied one, and never rewrites what was sent", () => {
  expect(closingBoxes(holding("draft", "more"))).toEqual([{ type: "saved", comment: saying("more") }])
  expect(closingBoxes(holding("draft", " \n"))).toEqual([{ type: "removed", key: "a" }])
  expect(closingBoxes(holding("sent", "more"))).toEqual([
    { type: "discarded", key: "a" },
    { type: "saved", comment: { ...saying("more"), key: "a-more" } }
  ])
})
