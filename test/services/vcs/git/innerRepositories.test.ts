import { existsSync, statSync, utimesSync } from "node:fs"
import { expect, it } from "vitest"
import { pathsChanged } from "../../../../src/domain/diff/snapshot.ts"
import { shown } from "../../../layers/diffs.ts"
import { numbered, type Repository, repository } from "../../../support/repository.ts"

const withLibrary = () => {
  const box = repository({ a: numbered("a") })
  box.git("clone", ".", "../library")
  box.git("submodule", "add", "../library", "library")
  box.commit()
  return box
}

const commitIn = (box: Repository, folder: string): string => {
  box.git("-C", folder, "add", "--all")
  box.git("-C", folder, "commit", "--message", "Next")
  return box.git("-C", folder, "rev-parse", "HEAD")
}

it("shows the files inside a submodule, whatever git is told to ignore, at any depth", async () => {
  const box = withLibrary()
  box.git("config", "submodule.library.ignore", "all")
  expect(await shown(box)).toMatchObject({ listed: [], notices: [] })
  box.change({ "library/a": numbered("a").replace("a 20", "edited"), "library/new": "new\n", "library/.env": "A=1\n" })
  box.git("init", "library/deeper")
  box.write("library/deeper/b", "b\n")
  const { listed, texts, notices } = await shown(box)
  expect(listed).toEqual([
    "added library/.env",
    "modified library/a",
    "added library/deeper",
    "added library/deeper/b",
    "added library/new"
  ])
  expect((await texts())["library/a"]).toEqual([numbered("a"), numbered("a").replace("a 20", "edited")])
  expect(notices).toEqual([expect.stringMatching(/would be committed.*library\/\.env/)])
})

it("shows what a submodule's new commit changes, in each diff type", async () => {
  const box = withLibrary()
  box.write("library/b", "b\n")
  const head = commitIn(box, "library")
  box.write("library/c", "c\n")
  const { listed, texts } = await shown(box, "unstaged")
  expect(listed).toEqual(["modified library", "added library/b", "added library/c"])
  expect((await texts()).library[1]).toBe(`Subproject commit ${head}`)
  box.git("add", "library")
  expect((await shown(box, "staged")).listed).toEqual(["modified library", "added library/b"])
  box.commit()
  expect((await shown(box, "last-commit")).listed).toEqual(["modified library", "added library/b"])
  box.git("submodule", "deinit", "--force", "library")
  expect(await shown(box, "last-commit")).toMatchObject({
    listed: ["modified library"],
    notices: [expect.stringMatching(/library.*not checked out/)]
  })
})

it("shows of a repository inside what its remotes lack, and leaves another worktree out", async () => {
  const box = repository({ a: "a\n" })
  box.git("clone", ".", "cloned")
  box.git("init", "made")
  box.git("worktree", "add", "parallel")
  box.change({ "cloned/b": "b\n", "made/c": "c\n", "parallel/d": "d\n" })
  for (const folder of ["cloned", "made"]) commitIn(box, folder)
  expect(await shown(box)).toMatchObject({
    listed: ["added cloned", "added cloned/b", "added made", "added made/c", "added parallel"],
    notices: [expect.stringMatching(/parallel.*another worktree/)]
  })
})

it("lists the files that differ though git is told to overlook them, but not those of a sparse checkout", async () => {
  const box = repository({ assumed: "1\n", skipped: "1\n", same: "1\n", sparse: "1\n", both: "1\n" })
  box.change({ both: "staged\n" })
  box.git("add", "both")
  box.git("update-index", "--assume-unchanged", "assumed", "same", "both")
  box.git("update-index", "--skip-worktree", "skipped", "sparse")
  box.change({ assumed: "2\n", skipped: "2\n", sparse: null, both: "2\n" })
  const { files, notices } = await shown(box)
  expect(files).toMatchObject([
    { path: "assumed", hidden: true, patch: "" },
    { path: "both", hidden: true, patch: expect.stringContaining("+staged") },
    { path: "skipped", hidden: true, patch: "" }
  ])
  expect(notices).toEqual([expect.stringMatching(/assume-unchanged or skip-worktree.*: assumed, both, skipped$/)])
})

it("notices a further edit of every file whose lines are not shown, even one that keeps its size and time", async () => {
  const huge = "x\n".repeat(3_000_000)
  const tracked = { "huge.txt": huge, "image.png": "\0", ".env.local": "A=", assumed: "a" }
  const all = {
    ...tracked,
    "new-huge.txt": huge,
    "new.bin": "\0",
    ".env": "A=",
    "library/a": "a",
    "library/new.bin": "\0"
  }
  const box = withLibrary()
  box.commit(tracked)
  box.git("update-index", "--assume-unchanged", "assumed")
  const edited = (mark: string) => {
    for (const [name, start] of Object.entries(all)) {
      const path = `${box.root}/${name}`
      const before = existsSync(path) && statSync(path)
      box.write(name, start + mark)
      if (before && !(name in tracked) && mark === "2") utimesSync(path, before.atime, before.mtime)
    }
    return shown(box)
  }
  const first = await edited("1")
  expect(pathsChanged(first, await shown(box))).toEqual([])
  expect(pathsChanged(first, await edited("2"))).toEqual(Object.keys(all).sort())
})

it("fetches what a partial clone lacks with the caller's SSH command and agent", async () => {
  const box = repository({ a: "old\n" })
  box.commit({ a: "new\n" })
  for (const allowed of ["Filter", "AnySHA1InWant"]) box.git("config", `uploadpack.allow${allowed}`, "true")
  box.git("clone", "--filter=blob:none", `file://${box.root}`, "../partial")
  box.git("-C", "../partial", "remote", "set-url", "origin", `forge.test:${box.root}`)
  // It stands in for ssh, and runs the remote command here.
  const ssh = box.write("~/ssh", 'test "$SSH_AUTH_SOCK $https_proxy" = "agent proxy" && eval "$2"\n')
  const variables = {
    GIT_SSH_COMMAND: `sh ${ssh}`,
    GIT_SSH_VARIANT: "simple",
    SSH_AUTH_SOCK: "agent",
    https_proxy: "proxy"
  }
  const { byPath } = await shown(box, "last-commit", { folder: "../partial", variables })
  expect(byPath.a.patch).toContain("-old\n+new")
})
