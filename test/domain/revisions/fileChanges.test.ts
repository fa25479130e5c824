import { expect, it } from "vitest"
import type { FileChange } from "../../../src/domain/review/inventory.ts"
import { fileChangesBetween } from "../../../src/domain/revisions/fileChanges.ts"

/** `renamed b a` is a renaming to b from a. Each step is a revision, from the second on. */
const between = (steps: ReadonlyArray<string>, from: number) => {
  const history = steps.map((step, index) => {
    const [what, path, from] = step.split(" ")
    return { what: what as FileChange["what"], path, from, revision: index + 2 }
  })
  return fileChangesBetween(history, { from, to: steps.length + 1 }).map(({ what, path, from = "" }) =>
    `${what} ${path} ${from}`.trim()
  )
}

it.each([
  [["added a", "removed a"], 1, []],
  [["added a", "removed a"], 2, ["removed a"]],
  [["removed a", "added a"], 1, ["edited a"]],
  [["added a", "renamed b a"], 1, ["added b"]],
  [["renamed b a", "renamed c b", "edited c"], 1, ["renamed c a"]],
  [["renamed b a", "removed b"], 1, ["removed a"]],
  [["renamed b a", "added a"], 1, ["renamed b a", "added a"]]
])("sums up %j from revision %i", (steps, from, expected) => {
  expect(between(steps, from)).toEqual(expected)
})
