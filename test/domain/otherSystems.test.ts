import { posix, win32 } from "node:path"
import { expect, test } from "vitest"
import { programFiles } from "../../src/domain/machine/programs.ts"
import { localPathOf, mayBeServed } from "../../src/domain/protocol/serving.ts"
import { withSlashes } from "../../src/domain/targets/fileTree.ts"
import { splitSlashText } from "../../src/domain/targets/slash.ts"
import { expandPath, isPathShaped, isUrl } from "../../src/domain/targets/words.ts"

const WINDOWS = { platform: "win32", home: "C:\\Users\\dev" }

test.each([
  ["C:\\docs\\p.md", "C:\\docs\\p.md"],
  ["C:/docs/p.md", "C:\\docs\\p.md"],
  ["/c/docs/p.md", "C:\\docs\\p.md"],
  ["/c", "C:\\"],
  ["/docs/p.md", "D:\\docs\\p.md"],
  ["~\\p.md", "C:\\Users\\dev\\p.md"],
  ["~/p.md", "C:\\Users\\dev\\p.md"],
  ["~p.md", "D:\\work\\~p.md"],
  ["docs\\p.md", "D:\\work\\docs\\p.md"],
  ["\\\\nas\\share\\p.md", "\\\\nas\\share\\p.md"]
])("on Windows %s is %s", (word, file) => {
  expect([isPathShaped(word), isUrl(word)]).toEqual([true, false])
  expect(win32.resolve("D:\\work", expandPath(word, WINDOWS))).toBe(file)
})

test("on macOS there are no drives, and a backslash is part of a name", () => {
  const expanded = ["/c/p.md", "~/p.md", "~\\p.md"].map((word) => expandPath(word, { platform: "darwin", home: "/U" }))
  expect(expanded).toEqual(["/c/p.md", "/U/p.md", "~\\p.md"])
})

test("backslashes survive a slash command, and a file tree shows them as folders", () => {
  expect(splitSlashText('"C:\\my docs\\" docs\\new.md')).toEqual(["C:\\my docs\\", "docs\\new.md"])
  expect(["C:\\a\\b.md", "/a/b\\c.md"].map(withSlashes)).toEqual(["C:/a/b.md", "/a/b\\c.md"])
})

test.each([
  ["C:\\repo\\img\\x.png", true],
  ["C:\\repo2\\x.png", false],
  ["D:\\repo\\x.png", false],
  ["C:\\repo\\.git\\x.png", false]
])("a document in C:\\repo may show %s: %s", (file, may) => {
  expect(mayBeServed(file, "C:\\repo\\docs\\p.md", ["C:\\repo"])).toBe(may)
})

test("a document's reference to a drive is local, and one to a network share is not, however it is spelled", () => {
  expect(localPathOf("C:%5Crepo%5Cx.png")).toBe("C:\\repo\\x.png")
  expect(localPathOf("C:/repo/x.png")).toBe("C:/repo/x.png")
  for (const share of ["\\\\nas\\x.png", "%5C%5Cnas%5Cx.png", "/%2Fnas/x.png", "/\\nas/x.png"])
    expect(localPathOf(share)).toBeUndefined()
})

test("a program is looked for as a shell would, but never in the working directory", () => {
  const variables = { Path: '"C:\\Program Files\\x";.;;C:\\npm', PATHEXT: ".EXE;.JS;.CMD;" }
  expect(programFiles("pi", { variables, platform: "win32" }, win32)).toEqual([
    ...["C:\\Program Files\\x\\pi.EXE", "C:\\Program Files\\x\\pi.CMD"],
    ...["C:\\npm\\pi.EXE", "C:\\npm\\pi.CMD"]
  ])
  expect(programFiles("pi", { variables: { PATH: ":bin:/a b" }, platform: "darwin" }, posix)).toEqual(["/a b/pi"])
})
