import { structuredPatch } from "diff"
import fc from "fast-check"
import { expect, test } from "vitest"
import { blocksOf, changeStarts, linesBetween, type Row, splitRows, unifiedRows } from "../../src/domain/diff/rows.ts"
import { hunksOf, shownHunks } from "../../src/domain/diff/rowsOfPatch.ts"
import { changedWords, piecesOf } from "../../src/domain/diff/words.ts"

const patchOf = (old: ReadonlyArray<string>, added: ReadonlyArray<string>): string => {
  const [before, after] = [old, added].map((lines) => lines.map((line) => `${line}\n`).join("")) as [string, string]
  const range = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`
  return structuredPatch("a", "a", before, after, "", "", { context: 3 })
    .hunks.map((hunk) => {
      const header = `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`
      return `${[header, ...hunk.lines].join("\n")}\n`
    })
    .join("")
}

const sketch = (rows: ReadonlyArray<Row>) =>
  rows.map((row) =>
    row.gap ? `gap ${row.gap.count}` : `${row.old?.text ?? ""}${row.isChange ? "|" : "="}${row.new?.text ?? ""}`
  )

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `line${at + 1}`)
const HUNKS_ONLY = { hasTail: false, shows: () => false }

test("with all context shown, each side's rows are that side's lines, in every view", () => {
  const lines = fc.array(fc.constantFrom("a b", " a b", "a  c", "", "-- x", "++ y", "@@ z", "\\ w", "é", "d", "e"), {
    maxLength: 60,
    size: "max"
  })
  const edits = fc.array(fc.tuple(fc.nat(60), fc.nat(3), lines), { maxLength: 3 })
  fc.assert(
    fc.property(lines, edits, fc.boolean(), fc.boolean(), (old, edits, hidesWhitespace, isUnified) => {
      const added = edits.reduce((text, [at, count, more]) => text.toSpliced(at, count, ...more.slice(0, 3)), old)
      const both = { old, new: added }
      const hunks = shownHunks(hunksOf(patchOf(old, added), hidesWhitespace))
      const split = splitRows(hunks, { hasTail: true, lines: both, shows: () => true })
      const rows = blocksOf(isUnified ? unifiedRows(split) : split).flatMap((block) => block.rows)
      for (const side of ["old", "new"] as const) {
        const shown = rows.flatMap((row) => (row[side] ? [[row[side].number, row[side].text]] : []))
        expect(shown).toEqual(both[side].map((text, at) => [at + 1, text]))
      }
    }),
    { seed: 4, numRuns: 300 }
  )
})

test("an edited line stands beside what it was", () => {
  const hunks = hunksOf(patchOf(["const limit = 10"], ["// Why it is higher", "const limit = 20"]))
  expect(sketch(splitRows(hunks, HUNKS_ONLY))).toEqual(["|// Why it is higher", "const limit = 10|const limit = 20"])
})

test("hiding whitespace leaves the real changes, and drops hunks that have none", () => {
  const patch = patchOf(["run()", "stop()"], ["if (x) {", "  run()", "}", "stop()"])
  expect(sketch(splitRows(hunksOf(patch, true), HUNKS_ONLY))).toEqual([
    "|if (x) {",
    "run()=  run()",
    "|}",
    "stop()=stop()"
  ])
  expect(shownHunks(hunksOf("@@ -1 +1 @@\n-a\r\n+\ta\n", true))).toEqual([])
})

test("a search brings back what hiding whitespace has hidden, and only that", () => {
  const hunks = hunksOf(patchOf(["x=1", "y=2"], ["x = 1", "y = 2"]), true)
  const shown = (sought: RegExp) => sketch(splitRows(shownHunks(hunks, sought), HUNKS_ONLY))
  expect(shown(/x = 1/g)).toEqual(["x=1=x = 1", "y=2=y = 2"])
  expect(shown(/x=1/g)).toEqual(["x=1|x = 1", "y=2=y = 2"])
  expect(shown(/z/g)).toEqual([])
})

test("line ends and headings are kept apart from the text", () => {
  const [hunk] = hunksOf("@@ -1,2 +1,2 @@ def f():\r\n a\r\n-b\n\\ No newline at end of file\n+b\n")
  expect(hunk?.heading).toBe("def f():")
  expect(hunk?.pairs.map((pair) => [pair.new?.text, pair.old?.ending, pair.new?.ending])).toEqual([
    ["a", "crlf", "crlf"],
    ["b", "none", "lf"]
  ])
})

test("showing lines in the middle of a gap leaves a gap on each side", () => {
  const lines = { old: numbered(40), new: numbered(40).with(29, "changed") }
  const hunks = hunksOf(patchOf(lines.old, lines.new))
  const rows = splitRows(hunks, { hasTail: true, lines, shows: (_, line) => line === 10 })
  expect(sketch(rows).filter((_, at) => at < 3 || at > 9)).toEqual(["gap 9", "line10=line10", "gap 16", "gap 7"])
  expect(sketch(splitRows(hunks, { ...HUNKS_ONLY, hasTail: true })).at(-1)).toBe("gap undefined")
})

test("a drag means one side's lines, and stops at a gap", () => {
  const old = numbered(30)
  const rows = unifiedRows(splitRows(hunksOf(patchOf(old, old.with(1, "x").toSpliced(24, 1))), HUNKS_ONLY))
  expect(changeStarts(rows)).toEqual([1, 10])
  expect(linesBetween(rows, 0, 1)).toEqual({ side: "old", first: 1, last: 2 })
  expect(linesBetween(rows, 3, 1)).toEqual({ side: "new", first: 2, last: 3 })
  expect(linesBetween(rows, 2, 12)).toEqual({ side: "new", first: 2, last: 5 })
  expect(linesBetween(rows, 1, 1, "new")).toBeUndefined()
})

test.each([
  ["retry(request, 3)", "retry(request, 5)", ["3"], ["5"]],
  ["return the old value here", "return a new value here", ["the old"], ["a new"]],
  ["이름 = 값 😀", "이름 = 값 😁", ["😀"], ["😁"]],
  ["import one from 'two'", "class Unrelated {", [], []]
])("marks the changed words of %s", (before, after, old, added) => {
  const marks = changedWords(before, after)
  expect(marks.old.map(({ start, end }) => before.slice(start, end))).toEqual(old)
  expect(marks.new.map(({ start, end }) => after.slice(start, end))).toEqual(added)
})

test("overlapping marks cut a line into pieces", () => {
  const marks = [
    { start: -3, end: 4, className: "a" },
    { start: 2, end: 5, className: "b" }
  ]
  expect(piecesOf("abcdef", marks).map(({ text, className }) => `${text}:${className}`)).toEqual([
    "ab:a",
    "cd:a b",
    "e:b",
    "f:"
  ])
})
