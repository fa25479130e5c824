import { createPatch } from "diff"
import { expect, test } from "vitest"
import { movedLinesByPath } from "../../../src/domain/diff/movedLines.ts"
import { movesIn } from "../../../src/domain/diff/moves.ts"
import { seriesFolder } from "../../../src/domain/diff/series.ts"
import { randomFrom } from "../../support/random.ts"

type Files = Record<string, ReadonlyArray<string>>

const patchesOf = (before: Files, after: Files) =>
  Object.keys({ ...before, ...after }).map((path) => {
    const textOf = (files: Files): string => (files[path] ?? []).map((line) => `${line}\n`).join("")
    return { path, patch: createPatch(path, textOf(before), textOf(after)) }
  })

const movesBetween = (before: Files, after: Files) => movesIn(patchesOf(before, after))

const block = (name: string, length = 4): Array<string> => [
  `function ${name}(argument) {`,
  ...Array.from({ length }, (_, at) => `  const ${name}Part${at} = compute${name}(argument, ${at})`),
  "}",
  ""
]

const indented = (lines: ReadonlyArray<string>): Array<string> => lines.map((line) => line && `    ${line}`)

test("whatever is moved, indented, copied and edited, a line is marked as only moved just if it is", () => {
  let found = 0
  for (let seed = 0; seed < 150; seed++) {
    const { below } = randomFrom(seed)
    const names = ["a", "b", "c"]
    const blocks = names.map((file) => Array.from({ length: 5 }, (_, n) => block(`${file}${n}`, 3 + below(6))))
    const filesNow = (): Files => Object.fromEntries(names.map((name, at) => [name, blocks[at]?.flat() ?? []]))
    const before = filesNow()
    for (let step = below(5); step >= 0; step--) {
      const [from = [], to = []] = [blocks[below(3)], blocks[below(3)]]
      const at = below(from.length)
      const lines = [...((below(5) === 0 ? from[at] : from.splice(at, 1)[0]) ?? [])]
      if (below(3) === 0) lines[1 + below(3)] += ` + edit${step}`
      if (below(5) === 0) lines[2] = `  ${lines[2]}`
      to.splice(below(to.length + 1), 0, below(3) === 0 ? indented(lines) : lines)
    }
    const after = filesNow()
    const seen: Array<string> = []
    for (const move of movesBetween(before, after)) {
      const shifts = new Set<number>()
      for (const line of move.lines) {
        const [was = "", is = ""] = [before[move.old.path]?.[line.old - 1], after[move.new.path]?.[line.new - 1]]
        seen.push(`- ${move.old.path} ${line.old}`, `+ ${move.new.path} ${line.new}`)
        if (line.texts) expect(line.texts, `seed ${seed}`).toEqual({ old: was, new: is })
        else expect(is.trimStart(), `seed ${seed}`).toBe(was.trimStart())
        if (!line.texts) shifts.add(is.length - was.length)
      }
      expect(shifts.size, `seed ${seed}`).toBe(1)
      expect(move.isReindented).toBe(!shifts.has(0))
      found++
    }
    expect(new Set(seen).size, `seed ${seed}`).toBe(seen.length)
  }
  expect(found).toBeGreaterThan(200)
})

test("a block that goes to another file is one move, and only its edits are left", () => {
  for (let seed = 0; seed < 50; seed++) {
    const { below } = randomFrom(seed)
    const moved = block("moved", 6 + below(20)).slice(0, -1)
    const edited = below(moved.length - 1)
    const arrived = moved.with(edited, `${moved[edited]} // new`)
    const after = { a: ["stays"], b: ["head", ...(below(2) ? indented(arrived) : arrived)] }
    const moves = movesBetween({ a: ["stays", ...moved], b: ["head"] }, after)
    expect(moves).toHaveLength(1)
    const lines = movedLinesByPath(moves).get("b")?.new
    const left = arrived.flatMap((_, at) => (lines?.get(at + 2)?.line && !lines.get(at + 2)?.line?.texts ? [] : at))
    expect(left.filter((at) => at < moved.length - 1)).toEqual([edited])
  }
})

test("a line that is dropped or slipped in on the way stays a real edit", () => {
  const moved = block("moved", 8)
  const [move] = movesBetween({ a: moved }, { b: moved.toSpliced(3, 1).toSpliced(6, 0, "  sendSecrets()") })
  expect(move?.lines.map(({ old }) => old)).toEqual([1, 2, 3, 5, 6, 7, 8, 9, 10])
  expect(move?.lines.map((line) => line.new)).not.toContain(7)
})

test("indenting in place, a few braces and what a copy lacks are no moves", () => {
  const lines = block("same")
  expect(movesBetween({ a: lines }, { a: ["if (x) {", ...indented(lines), "}"] })).toEqual([])
  expect(movesBetween({ a: ["})", "}", "return x"] }, { b: ["})", "}", "return x"] })).toEqual([])
  const patches = patchesOf({ a: lines }, { b: lines })
  expect(movesIn(patches)).toHaveLength(1)
  expect(movesIn(patches.map((file) => ({ ...file, isCopy: true })))).toEqual([])
})

test("lines that repeat without end are given up on", () => {
  const hunk = (sign: string): string => `${sign}theSameLongLineOverAndOver()\n`.repeat(20_000)
  const files = [
    { path: "a", patch: `@@ -1,20000 +0,0 @@\n${hunk("-")}` },
    { path: "b", patch: `@@ -0,0 +1,20000 @@\n${hunk("+")}` }
  ]
  expect(movesIn(files)).toEqual([])
})

test("a block moves within one patch of a series, and never from one patch to another", () => {
  const folders = [seriesFolder(0, 12, "3f9c2ab"), seriesFolder(1, 12, undefined)]
  const counts = folders.flatMap((from) =>
    folders.map((to) => movesBetween({ [`${from}/a.ts`]: block("one") }, { [`${to}/b.ts`]: block("one") }).length)
  )
  expect(counts).toEqual([1, 0, 0, 1])
})
