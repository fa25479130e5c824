import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import fc from "fast-check"
import { expect, it } from "vitest"
import { shown } from "../../../layers/diffs.ts"
import { numbered, repository } from "../../../support/repository.ts"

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
const changes = fc.dictionary(fc.constantFrom(...NAMES), fc.option(content, { freq: 4 }), {
  minKeys: 3,
  noNullPrototype: true
})

it("gives the old and new text that git and the disk hold, and leaves no change out", async () => {
  const types = fc.constantFrom("uncommitted", "staged", "unstaged", "last-commit" as const)
  await fc.assert(
    fc.asyncProperty(
      fc.tuple(changes, changes, changes, changes),
      types,
      async ([first, second, staged, unstaged], type) => {
        const box = repository()
        box.commit(first)
        box.commit(second)
        box.change(staged)
        box.git("add", "--all")
        box.change(unstaged)
        const inGit = (...listing: Array<string>): Map<string, string> =>
          new Map(
            [...box.git(...listing, "-z").matchAll(/(\w{40})[^\t]*\t([^\0]*)\0/g)].map(([, id, path]) => [
              path,
              box.git("cat-file", "blob", id)
            ])
          )
        const tree = (name: string) => () => inGit("ls-tree", "-r", name)
        const index = () => inGit("ls-files", "--stage")
        const disk = () =>
          new Map(
            NAMES.filter((name) => existsSync(join(box.root, name))).map((name) => [
              name,
              readFileSync(join(box.root, name), "utf8")
            ])
          )
        const ends = {
          uncommitted: [tree("HEAD"), disk],
          staged: [tree("HEAD"), index],
          unstaged: [index, disk],
          "last-commit": [tree("HEAD^"), tree("HEAD")]
        }
        const [before, after] = ends[type].map((read) => read())

        const { files, texts } = await shown(box, type)
        // The sides are made later, and must not come from the disk as it is by then.
        box.change(Object.fromEntries(NAMES.map((name) => [name, "moved on\n"])))
        const expected = files.map(({ path, oldPath }) => [
          path,
          [before.get(oldPath ?? path), after.get(path)].map((text = "") => text.replaceAll("\r\n", "\n"))
        ])
        expect(await texts()).toEqual(Object.fromEntries(expected))
        const named = files.flatMap(({ path, oldPath = "", status }) =>
          status === "renamed" ? [path, oldPath] : [path]
        )
        expect(named.sort()).toEqual(NAMES.filter((name) => before.get(name) !== after.get(name)).sort())
      }
    ),
    { seed: 4, numRuns: 16 }
  )
}, 60_000)
