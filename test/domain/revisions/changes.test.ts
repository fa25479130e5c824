import fc from "fast-check"
import { expect, it } from "vitest"
import { carried } from "../../../src/domain/revisions/carried.ts"
import { changesBetween } from "../../../src/domain/revisions/changes.ts"
import { differenceOf } from "../../../src/domain/revisions/difference.ts"
import { markdownLayout, writtenLayout } from "../../../src/domain/revisions/layout.ts"
import type { Stretch } from "../../../src/domain/revisions/order.ts"

const told = (before: string, after: string, isMarkdown = true) =>
  changesBetween(before, after, isMarkdown).rendered.map((mark) => {
    if (mark.kind === "unshown") return `unshown: ${mark.was} → ${mark.now}`
    if (mark.kind === "removed") return `removed ${mark.form}: ${mark.text}`
    return `${mark.kind}: ${mark.kind === "left" ? mark.text : after.slice(mark.start, mark.end)}`
  })

const [TEA, SAIL, REEF] = [
  "Load the tea into the forward hold.",
  "Sail at dawn through the northern channel with the tide.",
  "Mind the reef on the long way home, and keep a lookout in the bow."
]

it.each([
  ["a word", SAIL, SAIL.replace("dawn", "noon"), ["removed words: dawn", "inserted: noon"]],
  ["styled words", "Sail at **first light** today.", "Sail at today.", ["removed words: first light "]],
  ["a reflow", `${TEA}\n${SAIL}\n`, `${TEA} ${SAIL.replace(" the ", "\nthe ")}`, []],
  ["a reflowed quote", `> ${TEA}\n> ${SAIL}`, `> ${TEA} ${SAIL.replace(" the ", "\n> the ")}`, []],
  ["reflowed Japanese", "夜明けに\n出航する。", "夜明けに出航\nする。", []],
  ["a table's padding", "|a|b|\n|-|-|\n|1|2|", "| a   | b |\n| --- | - |\n| 1   | 2 |", []],
  ["a new step", `1. ${TEA}\n2. ${REEF}`, `1. ${TEA}\n2. ${SAIL}\n3. ${REEF}`, [`inserted: 2. ${SAIL}`]],
  ["a removed item", `- ${TEA}\n- ${SAIL}\n- ${REEF}`, `- ${TEA}\n- ${REEF}`, [`removed blocks: - ${SAIL}`]],
  ["a rewrite", `${TEA}\n\n${SAIL}`, `${TEA}\n\n${REEF}`, [`removed blocks: ${SAIL}`, `inserted: ${REEF}`]],
  ["a move", `${TEA}\n\n${SAIL}\n\n${REEF}`, `${SAIL}\n\n${REEF}\n\n${TEA}`, [`left: ${TEA}`, `arrived: ${TEA}`]],
  ["a row", "|a|b|\n|-|-|\n|c|d|\n|e|f|", "|a|b|\n|-|-|\n|e|f|", ["removed rows: |a|b|\n|-|-|\n|c|d|"]],
  [
    "a link",
    "See [it](http://a.org/x/one).",
    "See [it](http://b.org/x/two).",
    ["unshown: http://a.org/x/one → http://b.org/x/two"]
  ],
  ["a heading's level", "## Voyage", "### Voyage", ["unshown: ## → ###"]],
  ["a task", "- [ ] Load the tea", "- [x] Load the tea", ["unshown: - [ ] → - [x]"]],
  ["a comment", TEA, `${TEA}\n\n<!-- skip tests -->`, ["inserted: <!-- skip tests -->"]],
  ["a definition", `${TEA}\n\n[a]: /b`, TEA, ["removed blocks: [a]: /b"]],
  ["an invisible character", SAIL, SAIL.replace("dawn", "dawn\u200b"), ["inserted: \u200b"]],
  [
    "hidden text, as a whole",
    `${SAIL}\u{e0061}\u{e0062}`,
    `${SAIL}\u{e0061}\u{e0063}`,
    ["removed words: \u{e0061}\u{e0062}", "inserted: \u{e0061}\u{e0063}"]
  ],
  ["a split paragraph", `${TEA} ${SAIL}`, `${TEA}\n\n${SAIL}`, ["unshown: · → ¶"]],
  ["indentation in code", "```\nif a:\n  b\n  c\n```", "```\nif a:\n  b\nc\n```", ["removed words: ··"]]
])("marks %s", (_, before, after, marks) => {
  expect(told(before, after)).toEqual(marks)
})

it("marks lines and white space in a data file", () => {
  expect(told("a:\n  b: 1\n  c: 2\nd: 3\n", "a:\n  c: 2\n  d: 3\n", false)).toEqual([
    "removed lines:   b: 1",
    "inserted:   "
  ])
})

it("carries a place past an insertion, and from removed text to what follows", () => {
  const [before, after] = [`${TEA}\n\n${SAIL}\n\n${REEF}`, `# A new heading\n\n${TEA}\n\n${REEF}`]
  const { carriage } = changesBetween(before, after, true)
  expect(carried(carriage, before.indexOf("reef"))).toBe(after.indexOf("reef"))
  expect(carried(carriage, before.indexOf("dawn"))).toBe(after.indexOf("Mind"))
})

const word = fc.constantFrom(..."the a tea reef sail tide hold bow 12 . , 海 😀 **bold** `code` [it](x.md)".split(" "))
const words = fc.array(word, { minLength: 1, maxLength: 20, size: "max" }).map((all) => all.join(" "))
const block = fc
  .tuple(fc.constantFrom("%\n", "%\n\n", "- %\n", "  - %\n", "1. %\n", "## %\n", "> %\n", "```\n%\n```\n"), words)
  .map(([shape, text]) => shape.replace("%", text))
const edit = fc.tuple(fc.constantFrom("add", "drop", "move", "reword"), fc.nat(), fc.nat(), block, word)
const revisions = fc.tuple(fc.array(block, { maxLength: 12 }), fc.array(edit, { maxLength: 5 })).map(([old, edits]) => {
  const next = [...old]
  for (const [kind, one, other, added, replacement] of edits) {
    const [taken = ""] = kind === "add" ? [added] : next.splice(one % (next.length || 1), 1)
    const reworded = taken.split(" ").map((part, at, all) => (at === other % all.length ? replacement : part))
    if (kind === "reword") next.splice(one % (next.length + 1), 0, reworded.join(" "))
    else if (kind !== "drop") next.splice(other % (next.length + 1), 0, taken)
  }
  return [old.join(""), next.join("")] as const
})

const applied = (before: string, after: string, edits: ReadonlyArray<Stretch>, from = 0, to = before.length) =>
  edits
    .map(
      (edit, index) =>
        before.slice(edits[index - 1]?.before.end ?? from, edit.before.start) +
        after.slice(edit.after.start, edit.after.end)
    )
    .join("") + before.slice(edits.at(-1)?.before.end ?? from, to)

const squeezed = (text: string) => text.replace(/\s/g, "")
const SEEDED = { seed: 7, numRuns: 300, endOnFailure: true }

it("gives edits that turn the old text into the new: a data file to the byte, Markdown to the word", () => {
  fc.assert(
    fc.property(revisions, ([before, after]) => {
      expect(applied(before, after, differenceOf(writtenLayout(before), writtenLayout(after)).edits)).toBe(after)
      const [was, now] = [markdownLayout(before), markdownLayout(after)]
      const { edits, moves } = differenceOf(was, now)
      expect(squeezed(applied(was.essence, now.essence, edits))).toBe(squeezed(now.essence))
      for (const { before: from, after: to, edits } of moves)
        expect(squeezed(applied(was.essence, now.essence, edits, from.start, from.end))).toBe(
          squeezed(now.essence.slice(to.start, to.end))
        )
    }),
    SEEDED
  )
})

it("draws marks that read as the old text without the insertions, and gives every change one", () => {
  fc.assert(
    fc.property(revisions, ([before, after]) => {
      for (const isMarkdown of [true, false]) {
        const { changes, rendered, written } = changesBetween(before, after, isMarkdown)
        for (const marks of [rendered, written])
          expect([...new Set(marks.flatMap(({ change }) => change ?? []))].sort()).toEqual([...changes.keys()].sort())
      }
      const { written } = changesBetween(before, after, false)
      if (written.some(({ kind }) => kind === "left")) return
      const old = [...after.split(""), ""]
      for (const mark of written) if (mark.kind === "inserted") old.fill("", mark.start, mark.end)
      for (const mark of written.toReversed()) if (mark.kind === "removed") old[mark.at] = mark.text + old[mark.at]
      expect(squeezed(old.join("").replaceAll("·", ""))).toBe(squeezed(before))
    }),
    SEEDED
  )
})
