import { expect, it } from "vitest"
import { commonFolder, filterOf, treeRows, visibleRows, withSlashes } from "../../src/domain/targets/fileTree.ts"

const rows = treeRows(["z.md", "docs/api/v1/10.md", "docs/api/v1/9.md", "docs/cafe\u0301.md", "a/b.md"])
const shown = (filter: string, ...closed: Array<string>) =>
  visibleRows(rows, filter, new Set(closed)).map(({ depth, name }) => `${" ".repeat(depth)}${name}`)

it("puts folders first, joins lone folders and counts like a person", () => {
  expect(shown("")).toEqual(["a", " b.md", "docs", " api/v1", "  9.md", "  10.md", " cafe\u0301.md", "z.md"])
})

it("hides what is in a closed folder, unless a filter finds it", () => {
  expect(shown("", "docs/")).toEqual(["a", " b.md", "docs", "z.md"])
  expect(shown("API 10", "docs/")).toEqual(["docs", " api/v1", "  10.md"])
  expect(shown("café")).toEqual(["docs", " cafe\u0301.md"])
})

it("finds the folder that paths share, on Windows too", () => {
  expect(commonFolder(["/r/docs/a.md", "/r/docs2/b.md"])).toBe("/r/")
  expect(commonFolder(["C:\\r\\a.md", "D:\\r\\b.md"].map(withSlashes))).toBe("")
  expect(withSlashes("/r/back\\slash.md")).toBe("/r/back\\slash.md")
})

it("a filter can start at the root, and have alternatives", () => {
  const passing = (filter: string) => ["src/a.ts", "test/src/a.ts", "B.md"].filter(filterOf(filter) ?? (() => true))
  expect(passing("src/")).toEqual(["src/a.ts", "test/src/a.ts"])
  expect(passing("./src/")).toEqual(["src/a.ts"])
  expect(passing("test .ts, b.md,")).toEqual(["test/src/a.ts", "B.md"])
  expect(filterOf(" , ")).toBeUndefined()
})
