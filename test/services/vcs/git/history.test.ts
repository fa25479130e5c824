import { expect, it } from "vitest"
import type { DiffType } from "../../../../src/domain/diff/model.ts"
import { shown } from "../../../layers/diffs.ts"
import { repository } from "../../../support/repository.ts"

const pathsIn = async (...args: Parameters<typeof shown>) =>
  (await shown(...args)).files.map(({ path }) => path).join(" ")

/** A branch with one pushed commit and one more, and a `main` that has moved on. */
const forked = () => {
  const box = repository({ start: "start\n" })
  box.git("branch", "work")
  box.commit({ trunk: "trunk\n" })
  box.git("switch", "work")
  box.commit({ pushed: "pushed\n" })
  box.git("clone", "--bare", ".", "../remote")
  box.git("remote", "add", "origin", "../remote")
  box.git("push", "--set-upstream", "origin", "work", "main")
  box.commit({ last: "last\n" })
  return box
}

it("shows what each diff type names", async () => {
  const box = forked()
  box.change({ staged: "staged\n", start: "edited\n", untracked: "untracked\n" })
  box.git("add", "staged")
  const expected: Record<DiffType, string> = {
    "since-base": "last pushed staged start untracked",
    uncommitted: "staged start untracked",
    staged: "staged",
    unstaged: "start untracked",
    "last-commit": "last",
    branch: "last pushed trunk",
    "merge-base": "last pushed",
    "local-vs-remote": "last staged start untracked",
    all: "last pushed staged start untracked"
  }
  for (const [type, paths] of Object.entries(expected))
    expect([type, await pathsIn(box, type as DiffType)]).toEqual([type, paths])
  expect((await shown(box, "all")).byPath.start.status).toBe("added")
  expect(await pathsIn(box, "merge-base", { base: "HEAD~1" })).toBe("last")
})

it("takes the trunk's copy that is nearest, and on the trunk shows what is not pushed", async () => {
  const box = forked()
  box.git("switch", "main")
  box.commit({ unpushed: "unpushed\n" })
  expect(await pathsIn(box)).toBe("unpushed")
  box.git("switch", "--create", "next")
  box.commit({ own: "own\n" })
  expect(await pathsIn(box)).toBe("own")
  box.git("push", "origin", "main")
  box.git("branch", "--force", "main", "main~2")
  expect(await pathsIn(box)).toBe("own")
  box.git("switch", "--detach")
  expect(await pathsIn(box)).toBe("own")
})

it("says so when there is no trunk, or the history is cut short", async () => {
  const box = forked()
  box.git("clone", "--depth=1", "--no-single-branch", `file://${box.root}`, "../shallow")
  box.write("../shallow/new", "new\n")
  const folder = "../shallow"
  box.git("-C", folder, "remote", "set-head", "origin", "main")
  expect(await shown(box, "since-base", { folder })).toMatchObject({
    listed: ["added new"],
    notices: [expect.stringContaining("shallow clone")]
  })
  await expect(shown(box, "last-commit", { folder })).rejects.toThrow("git fetch --unshallow")
  await expect(shown(box, "since-base", { folder, base: "origin/main" })).rejects.toThrow("shallow clone")

  box.git("remote", "remove", "origin")
  box.git("branch", "-D", "main")
  expect((await shown(box)).notices).toEqual([expect.stringContaining("no trunk was found")])
  await expect(shown(box, "branch")).rejects.toThrow("Name a base")
})

it("works before the first commit, and on it", async () => {
  const box = repository()
  box.change({ one: "1\n", two: "2\n" })
  expect(await pathsIn(box)).toBe("one two")
  box.git("add", "one")
  expect([await pathsIn(box, "staged"), await pathsIn(box, "unstaged")]).toEqual(["one", "two"])
  await expect(shown(box, "last-commit")).rejects.toThrow("no commit yet")
  box.commit()
  expect(await pathsIn(box, "last-commit")).toBe("one two")
})

it("marks conflicts, and leaves out what a merge brings in from the trunk", async () => {
  const box = repository({ both: "base\n", kept: "base\n" })
  box.git("branch", "work")
  box.commit({ both: "theirs\n", kept: null, trunk: "trunk\n" })
  box.git("switch", "work")
  box.commit({ both: "ours\n", kept: "ours\n" })
  expect(() => box.git("merge", "main")).toThrow()
  for (const type of ["since-base", "uncommitted", "staged", "unstaged"] as const) {
    const { files, notices } = await shown(box, type)
    expect([type, files.filter(({ conflicted }) => conflicted).map(({ path }) => path)]).toEqual([
      type,
      ["both", "kept"]
    ])
    expect(notices).toEqual(["2 files still in conflict.", "A merge is in progress."])
  }
  expect(await pathsIn(box)).toBe("both kept")
  expect((await (await shown(box, "unstaged")).texts()).both).toEqual([
    "ours\n",
    "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n"
  ])
})
