import { expect, it } from "vitest"
import { patchBetween } from "../../../src/domain/diff/interdiff.ts"
import { messagePathInNext } from "../../../src/domain/diff/messages.ts"
import { hunksOf } from "../../../src/domain/diff/rowsOfPatch.ts"
import { rangeIn } from "../../../src/domain/diff/scope.ts"
import { hunkLines, wholeHunk } from "../../../src/domain/diff/sides.ts"
import { randomFrom } from "../../support/random.ts"

it("a whole hunk holds both texts, and changes only what the patch does", () => {
  for (let seed = 0; seed < 300; seed++) {
    const { below } = randomFrom(seed)
    const lines = Array.from(
      { length: below(30) },
      (_, n) => ["@@ -1 +1 @@", "", "a\r", `line ${n}`][below(6)] ?? `${n}`
    )
    const edited = lines.flatMap((line) => [[], [line, "new"]][below(20)] ?? line)
    const [old, next] = [lines, edited].map((all) => all.join("\n") + ["", "\n"][below(2)])
    const patch = patchBetween(old, next)
    const whole = wholeHunk(old, patch)
    const changes = (text: string) => hunksOf(text).flatMap(({ pairs }) => pairs.filter(({ isChange }) => isChange))
    expect([hunkLines(whole, "old"), hunkLines(whole, "new"), changes(whole)]).toEqual([old, next, changes(patch)])
  }
})

it.each([
  ["a..b", { diffType: "branch", base: "a", tip: "b" }],
  ["v1.2...origin/x", { diffType: "merge-base", base: "v1.2", tip: "origin/x" }],
  ["..b", { diffType: "branch", base: "", tip: "b" }],
  ...["..", "...", "../x", "a/../b", "a.b"].map((word): [string, undefined] => [word, undefined])
])("reads the range %s", (word, range) => expect(rangeIn(word)).toEqual(range))

it("a message follows its commit only where one commit can be meant", () => {
  const history = (...rows: Array<string>) => ({
    commits: rows.map((row) => {
      const [id, changeId, message] = row.split(" ")
      return { id, changeId, message, author: "" }
    })
  })
  const next = (before: Array<string>, after: Array<string>) =>
    messagePathInNext(history(...before), history(...after), "Message of commit a").at(-1)
  expect(next(["a 1 x", "b 2 y"], ["c 2 x", "d 1 z"])).toBe("d")
  expect(next(["a 1 x", "b 1 y"], ["c 1 y", "d 1 x"])).toBe("d")
  expect(next(["a 1 x", "b 1 y"], ["c 1 z", "d 1 y"])).toBe("c")
  expect(next(["a 1 x", "b 1 y"], ["c 1 v", "d 1 w"])).toBe("a")
  expect(next(["a 1 x", "b 2 y"], ["c 2 y"])).toBe("a")
})
