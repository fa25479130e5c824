import { expect, test } from "vitest"
import { checkPlan, type Setting } from "../../../src/domain/planCheck/check.ts"
import type { Entry } from "../../../src/domain/planCheck/model.ts"

type Change = Parameters<typeof checkPlan>[1][number]

const FILES = ["README.md", "src/a.ts", "src/b.ts", "src/x/index.ts", "src/y/index.ts", "test/a.test.ts", "docs/a.md"]

const said = (entries: ReadonlyArray<Entry>) =>
  entries.map(({ path, remark }) => (remark ? `${path} (${remark})` : path))

/** The lists that are not empty. */
const check = (plan: string, changes: Array<string | Change>, setting: Setting = {}) => {
  const changed = changes.map((path): Change => (typeof path === "string" ? { path, status: "modified" } : path))
  const { links: _, ...lists } = checkPlan(plan, changed, { files: FILES, root: "/work", ...setting })
  return Object.fromEntries(Object.entries(lists).flatMap(([name, list]) => (list.length ? [[name, said(list)]] : [])))
}

test("sorts files by whether they are named and changed, however the plan writes them", () => {
  const plan =
    "Edit `a.ts:4` and /work/src/b.ts, add src/new.ts and `src/later.ts` (`later.ts`). Use Node.js and/or v2.0."
  expect(check(plan, ["src/a.ts", { path: "src/new.ts", status: "added" }, "README.md"])).toEqual({
    planned: ["src/a.ts", "src/new.ts"],
    unplanned: ["README.md"],
    unchanged: ["src/b.ts", "src/later.ts (not found)"]
  })
})

test("a renaming or a deletion changes the old path, and a copy does not", () => {
  const changes: Array<Change> = [
    { path: "src/moved.ts", oldPath: "src/old.ts", status: "renamed" },
    { path: "src/gone.ts", status: "deleted" },
    { path: "src/copy.ts", oldPath: "src/b.ts", status: "copied" }
  ]
  expect(check("`src/old.ts`, `gone.ts`, `src/b.ts`", changes)).toEqual({
    planned: ["src/moved.ts", "src/gone.ts"],
    unplanned: ["src/copy.ts"],
    unchanged: ["src/b.ts"]
  })
})

test("a folder or a shared name never passes a file off as named", () => {
  const both = ["src/x/index.ts", "src/y/index.ts"]
  expect(check("Add tests under `test/` and words in `docs/`.", ["test/a.test.ts"])).toEqual({
    loose: ["test/a.test.ts (in test/)"],
    unchanged: ["docs/"]
  })
  expect(check("In `src/`, edit `src/a.ts`.", ["src/a.ts", "src/b.ts"]).unplanned).toEqual(["src/b.ts"])
  expect(check("Edit `index.ts`.", both)).toEqual({ loose: both.map((path) => `${path} (as index.ts)`) })
  expect(check("Edit `index.ts`.", [])).toEqual({ unchanged: ["index.ts (any of 2 files)"] })
  expect(check("Edit `src/x/index.ts`. Then `index.ts` is done.", ["src/y/index.ts"])).toEqual({
    unplanned: ["src/y/index.ts"],
    unchanged: ["src/x/index.ts"]
  })
})

test("sets apart what is generated and the plan's own file, unless the plan names it", () => {
  const generated = (path: string): Change => ({ path, status: "modified", generated: true })
  expect(check("`api/gen.ts`", [generated("yarn.lock"), generated("api/gen.ts"), "p.md"], { ownPath: "p.md" })).toEqual(
    {
      planned: ["api/gen.ts"],
      apart: ["yarn.lock (lock file or generated)", "p.md (the plan itself)"]
    }
  )
})

test("with only the changes known, it does not say that a file is not found", () => {
  expect(check("`src/b.ts`", [], { files: undefined })).toEqual({ unchanged: ["src/b.ts"] })
})

test("gives each step that names a file once, at the name's own text", () => {
  const plan =
    "See a.ts\n\n## Steps\n\n1. Add **retry** to `a.ts`\n   1. in `src/a.ts` too\n2. Other\n\n## Risks\n\n| f |\n|-|\n| a.ts |\n"
  const { planned, links } = checkPlan(plan, [{ path: "src/a.ts", status: "modified" }], { files: FILES })
  expect(planned[0]?.namings.map(({ step }) => step)).toEqual(["Line 1", "1. Add retry to a.ts", "Risks"])
  expect(links.map(({ start, end }) => plan.slice(start, end))).toEqual(["a.ts", "a.ts", "src/a.ts", "a.ts"])
})
