import { expect, test } from "vitest"
import { messageNotices } from "../../../src/domain/diff/messages.ts"

const commit = (id: string, changeId: string, message: string) => ({ id, changeId, author: "Ada", message })

const before = { commits: [commit("a1", "a", "Add"), commit("b1", "b", "Fix"), commit("c1", "c", "Tidy")] }

test("a rebase or a further commit needs no notice", () => {
  const rebased = before.commits.map((one) => ({ ...one, id: `${one.changeId}2` }))
  expect(messageNotices(before, { commits: [...rebased, commit("d1", "d", "More")] })).toEqual([])
})

test("each message that was reworded or dropped is named", () => {
  const after = { description: "New", commits: [commit("a2", "a", "Add a cart"), commit("b2", "b", "Fix\n\nWhy.")] }
  expect(messageNotices({ ...before, description: "Old" }, after)).toEqual([
    "The description has changed.",
    expect.stringMatching(/reworded: a2 \(it was "Add"\).* b2\.$/),
    'Commits that are no longer listed: c1 "Tidy".'
  ])
})
