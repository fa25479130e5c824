import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import fc from "fast-check"
import { expect } from "vitest"
import type { DiffType } from "../../src/domain/diff/model.ts"
import { numbered, type Repository } from "../support/repository.ts"
import { shown } from "./diffs.ts"

// What holds for a diff in every version control system, whatever the files' names and lines.

type Box = Omit<Repository, "git" | "commit" | "gitBehind" | "gitWithoutPrivilege">
type Texts = Map<string, string>

const NAMES = ["a", "a b/c b/d", "설계/개요.md", 'q"uo\\te', "tab\tand\nline", "-p", ":(glob)*", " pad ", "constructor"]
const LINES = [
  "",
  "one",
  "two",
  "\ufeffé 😀",
  "-- a/x",
  "++ b/x",
  "@@ -1 +1 @@",
  "diff --git a/a b/a",
  "\\ No newline at end of file",
  "Binary files a and b differ",
  "lone\rreturn",
  "crlf\r"
]

const content = fc
  .tuple(
    fc.array(fc.oneof(fc.constantFrom(...LINES), fc.constantFrom(numbered("x", 9), numbered("y", 9))), {
      maxLength: 8
    }),
    fc.constantFrom("", "\n")
  )
  .map(([lines, end]) => lines.join("\n") + end)
export const changes = fc.dictionary(fc.constantFrom(...NAMES), fc.option(content, { freq: 4 }), {
  minKeys: 3,
  noNullPrototype: true
})

export const textsOnDisk = (box: Box): Texts =>
  new Map(
    NAMES.filter((name) => existsSync(join(box.root, name))).map((name) => [
      name,
      readFileSync(join(box.root, name), "utf8")
    ])
  )

/** The diff gives exactly these old and new texts, and leaves no change out. */
export const expectDiffOf = async (
  box: Box,
  type: DiffType,
  [before, after]: Array<Texts>,
  variables?: Record<string, string>
) => {
  const { files, texts } = await shown(box, type, { variables })
  // The sides are made later, and must not come from the disk as it is by then.
  box.change(Object.fromEntries(NAMES.map((name) => [name, "moved on\n"])))
  const expected = files.map(({ path, oldPath }) => [
    path,
    [before.get(oldPath ?? path), after.get(path)].map((text = "") => text.replaceAll("\r\n", "\n"))
  ])
  expect(await texts()).toEqual(Object.fromEntries(expected))
  const named = files.flatMap(({ path, oldPath = "", status }) => (status === "renamed" ? [path, oldPath] : [path]))
  expect(named.sort()).toEqual(NAMES.filter((name) => before.get(name) !== after.get(name)).sort())
}
