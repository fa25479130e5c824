import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { documents, soups } from "./documents.ts"
import { chunksFor, htmlOf, misplaced, runsOf } from "./runs.ts"

const SETTINGS = { seed: 20_240_229, numRuns: 400 }

describe("positions", () => {
  it("gives every text run of a generated document its own source, in order", () => {
    fc.assert(
      fc.property(documents, (text) => {
        expect(misplaced(text)).toEqual([])
      }),
      SETTINGS
    )
  })

  it("holds for any soup of Markdown's punctuation", () => {
    fc.assert(
      fc.property(soups, (text) => {
        expect(misplaced(text)).toEqual([])
      }),
      { ...SETTINGS, numRuns: 3000 }
    )
  })

  it.each([
    ['[x](x "x") x', [1, 6, 10]],
    ["![x](x)x", [0, 2, 7]],
    ["`` x ``x", [3, 7]],
    ["# # #", [2]],
    ["1. 1\\.", [3, 4]],
    ["> x|x\n> -|-\n> x|x", [2, 4, 14, 16]],
    ['<b title="x">x</b>', [3, 13]],
    ["```x\nx\n```", [5]]
  ])("is not drawn to the same characters in the markup of %j", (text, starts) => {
    expect(runsOf(htmlOf(text)).map((run) => run.start)).toEqual(starts)
  })
})

describe("chunks", () => {
  it("add up to the whole document", () => {
    fc.assert(
      fc.property(documents, (text) => {
        const chunks = chunksFor(text, 1)
        expect(chunks.map((chunk) => chunk.html).join("")).toBe(htmlOf(text))
        expect([0, ...chunks.map((chunk) => chunk.end)]).toEqual([...chunks.map((chunk) => chunk.start), text.length])
      }),
      { ...SETTINGS, numRuns: 100 }
    )
  })

  it("keep together the blocks whose spacing depends on each other", () => {
    const parts = ["---\na: 1\n---\n\n# Title\n\n## Part\n\none\n\n", "two[^1]\n\n[^1]: note\n\n[x]: /x\n\n", "three"]
    const text = parts.join("")
    expect(chunksFor(text, 1).map(({ start, end }) => text.slice(start, end))).toEqual(parts)
    expect(chunksFor("# Title\n".repeat(8000), 1)).toHaveLength(2)
  })

  it("cut a very long list, and go on with its numbers", () => {
    const [first, second] = chunksFor(`3. item\n${"3. item\n".repeat(8000)}`, 1000)
    const items = first?.html.match(/<li>/g)?.length ?? 0
    expect(first?.html).toMatch(/<\/li>\n<\/ol>$/)
    expect(second?.html).toMatch(new RegExp(`^<ol class="continued" start="${3 + items}"><li>`))
  })

  it("cut a very long table between rows", () => {
    const [first, second] = chunksFor(`a|b\n-|-\n${"some|cells\n".repeat(6000)}`, 1000)
    expect(first?.html).toMatch(/<\/tr>\n<\/tbody><\/table>$/)
    expect(second?.html).toMatch(new RegExp(`^<table><tbody><tr>\n<td><span data-s="${first?.end}">some`))
  })

  it("keep an open HTML container together", () => {
    const details = "<details>\n\none\n\ntwo\n\n</details>\n\n"
    const text = `before\n\n${details}after`
    expect(chunksFor(text, 1).map(({ start, end, hasRawHtml }) => [text.slice(start, end), hasRawHtml])).toEqual([
      ["before\n\n", false],
      [details, true],
      ["after", false]
    ])
  })
})

describe("pathological nesting", () => {
  it.each([
    ["quotes", `${">".repeat(20_000)} core`],
    ["lists on one line", `${"- ".repeat(5000)}core`],
    ["indented lists", `${Array.from({ length: 200 }, (_, depth) => `${"  ".repeat(depth)}- x\n`).join("")}core`],
    ["footnotes", `${"[^a]: ".repeat(2000)}core`],
    ["brackets", `${"[".repeat(10_000)}core${"]".repeat(10_000)}`],
    ["unclosed footnote references", `[^a]: b\n\n${"[^".repeat(50_000)}core`],
    ["quotes among unmarked lines", `${"> # a\nb\n".repeat(15_000)}core`],
    ["unmarked lines in deep quotes", `${">".repeat(60)}${"a\n".repeat(10_000)}core`],
    ["unclosed formulas", `${"$a $$\\".repeat(5000)} core`],
    ["uses of one long link definition", `[a]: ${"b".repeat(100_000)}\n\n${"[a] ".repeat(6000)}core`],
    ["emphasis", `${"*a **b ".repeat(3000)}core${" b** a*".repeat(3000)}`],
    ["HTML", `${"<div>".repeat(10_000)}core`],
    ["paths and globs", `${"a/*.b\\_\\(".repeat(5000)} core`],
    ["surplus cells", `a|b\n-|-\n${"`a|``|".repeat(10_000)}core`],
    ["unclosed comments", `${"<!-- ".repeat(20_000)}core`],
    ["unclosed tags", `<div>${'<a b="'.repeat(20_000)}core`]
  ])("of %s loses no text", (_name, nested) => {
    const text = `${nested}\n\nafter`
    const shown = runsOf(htmlOf(text))
      .map((run) => run.shown)
      .join("")
    expect(shown).toMatch(/core.*after$/s)
    expect(misplaced(text)).toEqual([])
  })
})
