import { expect, test } from "vitest"
import { EDITOR, editorUrlOf } from "../../src/domain/project/editor.ts"
import { bestPaths, fileQueryOf } from "../../src/domain/project/fuzzy.ts"
import { hitsIn, ranked } from "../../src/domain/project/occurrences.ts"

test("a path stays text in the editor's address", () => {
  expect(editorUrlOf("/p/a b#?{line}$&.ts")).toBe("vscode://file/p/a%20b%23%3F%7Bline%7D%24%26.ts:{line}")
  expect(editorUrlOf("C:\\p\\a.ts", "cursor")).toBe("cursor://file/C:/p/a.ts:{line}")
  expect(editorUrlOf("/a&b.ts", "idea://open?file={path}&line={line}")).toBe("idea://open?file=/a%26b.ts&line={line}")
  expect(["zed", "JavaScript:{path}", "data", "code --goto", "x://y"].filter((one) => EDITOR.test(one))).toEqual([
    "zed"
  ])
})

test("files are found by scattered letters, and their own name counts first", () => {
  const paths = ["review/index.ts", "src/reviewer.ts", "src/domain/review.ts", "src/ReviewSource.ts", "other.ts"]
  const find = (typed: string) => bestPaths(paths, fileQueryOf(typed).letters, 9)
  expect(find("Review")).toEqual([paths[2], paths[3], paths[1], paths[0]])
  expect(find("revsou")).toEqual([paths[3]])
  expect(find("dom rev:42")).toEqual([paths[2]])
  for (const name of ["Files.ts", "files.ts"])
    expect(bestPaths(["a/files.ts", "a/Files.ts"], fileQueryOf(name).letters, 1)).toEqual([`a/${name}`])
  expect(fileQueryOf("./a.ts:42-60")).toEqual({ letters: "a.ts", line: 42 })
})

test("likely definitions are told from uses", () => {
  const definitions = [
    "export const load = (a) => {",
    "async def load(self):",
    "func (s *Store) load(a int) error {",
    "pub fn load<T>() {",
    "  private async load(a: string): Promise<void> {",
    "static int *load(int a) {",
    "load = 3",
    "#define load 1"
  ]
  const uses = [
    "const a = load()",
    "import type load from 'x'",
    "  if (load(a)) {",
    "  load(a, () => {",
    "  return load(a)",
    "// the function load",
    "load == 3"
  ]
  const { hits } = ranked(hitsIn("a.ts", [...uses, "reload()", ...definitions].join("\n"), "load"), "load")
  expect(hits.map(({ text, isDefinition }) => [text, isDefinition])).toEqual([
    ...definitions.map((text) => [text.trim(), true]),
    ...uses.map((text) => [text.trim(), false])
  ])
})
