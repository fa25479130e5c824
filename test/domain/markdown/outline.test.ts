import { describe, expect, it } from "vitest"
import { parseDocument } from "../../../src/domain/markdown/document.ts"
import { outlineOf } from "../../../src/domain/markdown/outline.ts"
import { trailAt } from "../../../src/domain/markdown/trail.ts"

describe("outlineOf", () => {
  it("gives plain text, lines and offsets, and skips front matter and code", () => {
    const text =
      "---\ntitle: x\n---\n# A *b* `c` &amp; [d][e] List<T>\n```\n# no\n```\n> Two\n> lines\n> ---\n\n[e]: /e"
    expect(outlineOf(text)).toEqual([
      { level: 1, text: "A b c & d List<T>", line: 4, offset: text.indexOf("# A") },
      { level: 2, text: "Two lines", line: 8, offset: text.indexOf("Two") }
    ])
  })
})

describe("trailAt", () => {
  const headings = outlineOf("intro\n# A\n### B\ntext\n## C\n# D")

  it.each([
    [1, []],
    [2, ["A"]],
    [4, ["A", "B"]],
    [5, ["A", "C"]],
    [9, ["D"]]
  ])("at line %i is %j", (line, trail) => {
    expect(trailAt(headings, line)).toEqual(trail)
  })
})

it("reads wide tables of short rows as text before their missing cells fill the memory", () => {
  const table = `${"|a".repeat(250)}\n${"|-".repeat(250)}\n${"a\n".repeat(250)}\n`
  expect(parseDocument(table.repeat(20)).tokens.length).toBeLessThan(600_000)
})
