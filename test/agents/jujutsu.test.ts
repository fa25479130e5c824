import { execFileSync } from "node:child_process"
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { delimiter, dirname, join } from "node:path"
import fc from "fast-check"
import { beforeAll, describe, expect, test, vi } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { changes, expectDiffOf, textsOnDisk } from "../layers/diffProperty.ts"
import { shown } from "../layers/diffs.ts"
import { codeReviewer } from "../support/codeReviewer.ts"
import { applyEdit } from "../support/fixing.ts"
import { person } from "../support/person.ts"
import { changeIn } from "../support/repository.ts"
import { sandbox } from "../support/sandbox.ts"

// Each of these starts jj and git hundreds of times, which is slow on a busy machine.
vi.setConfig({ testTimeout: 240_000 })

let program = ""
beforeAll(() => {
  program = hostProgram("jj")
})

const workspace = (layout = "--no-colocate") => {
  const variables = { PATH: `${dirname(program)}${delimiter}${process.env.PATH}` }
  const box = sandbox({}, { env: variables })
  const env = { ...variables, HOME: box.home, JJ_USER: "Test", JJ_EMAIL: "test@example.invalid" }
  const jj = (...args: Array<string>) =>
    execFileSync(program, args, { cwd: box.root, env, encoding: "utf8", stdio: "pipe" })
  const change = changeIn(box)
  const commit = (files: Parameters<typeof change>[0], message = "Change") => {
    change(files)
    jj("commit", "--message", message)
  }
  /** Every byte of the repository. */
  const stored = () =>
    [".jj", ".git"]
      .map((name) => join(box.root, name))
      .filter((folder) => existsSync(folder))
      .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
      .map((path) => [path, statSync(path).isFile() && readFileSync(path, "base64")])
  jj("git", "init", layout)
  const show = (type?: Parameters<typeof shown>[1], base?: string) => shown(box, type, { base, variables })
  return { ...box, variables, jj, change, commit, stored, show }
}

/** `main`, two changes after it, and edits that jj has not seen. */
const started = (layout?: string) => {
  const box = workspace(layout)
  box.commit({ "a.ts": "one\n", "src/kept.ts": "export const kept = 1\n", ".gitignore": "*.log\n" }, "Start")
  box.jj("bookmark", "create", "main", "--revision=@-")
  box.commit({ "b.ts": "b\n" }, "Add b")
  box.commit({ "c.ts": "c\n" }, "Add c")
  box.change({ "a.ts": "kept\n", "new.ts": "new\n", "x.log": "kept\n" })
  return box
}
const ALL = ["modified a.ts", "added b.ts", "added c.ts", "added new.ts"]

test("gives the old and new text that was committed and that the disk holds, and leaves no change out", async () => {
  const types = fc.constantFrom("uncommitted", "since-base", "last-commit" as const)
  const layouts = fc.constantFrom("--colocate", "--no-colocate")
  await fc.assert(
    fc.asyncProperty(fc.tuple(changes, changes, changes, changes), types, layouts, async (steps, type, layout) => {
      const box = workspace(layout)
      const commands = [["new"], ["new"], ["status"], undefined]
      const [first, second, , disk] = steps.map((step, n) => {
        box.change(step)
        if (n === 0) box.jj("bookmark", "create", "main", "--revision=@")
        if (commands[n]) box.jj(...commands[n])
        return textsOnDisk(box)
      })
      const ends = { uncommitted: [second, disk], "since-base": [first, disk], "last-commit": [first, second] }
      const before = box.stored()
      await expectDiffOf(box, type, ends[type], box.variables)
      expect(box.stored()).toEqual(before)
    }),
    { seed: 4, numRuns: 16, endOnFailure: true }
  )
})

describe.each(["--colocate", "--no-colocate"])("%s", (layout) => {
  test("a review shows the disk, its changes and its code, takes a fix, and writes nothing", async () => {
    const box = started(layout)
    const before = box.stored()
    const reviewer = await codeReviewer(box, [], { cwd: "src" })
    expect(await reviewer.listed()).toEqual(ALL)
    expect(await reviewer.side("a.ts", "old")).toMatchObject({ text: "one\n", isWhole: true })
    expect(await reviewer.changes()).toMatchObject({
      commits: [{ message: "Add b" }, { message: "Add c" }],
      hasUncommitted: true
    })
    expect((await reviewer.call("projectFiles", {})).files.toSorted()).toEqual([
      ".gitignore",
      "a.ts",
      "b.ts",
      "c.ts",
      "new.ts",
      "src/kept.ts"
    ])
    expect(await reviewer.call("projectText", { path: "src/kept.ts" })).toBe("export const kept = 1\n")
    await expect(reviewer.call("projectText", { path: ".jj/working_copy/type" })).rejects.toThrow()
    const { hits } = await reviewer.call("occurrences", { word: "kept" })
    expect(hits.map(({ path }) => path).toSorted()).toEqual(["a.ts", "src/kept.ts"])

    expect((await reviewer.call("choices", {})).lacks).toEqual(["staged", "unstaged"])
    const { commits = [] } = await reviewer.changes()
    for (const [id, paths] of [
      [commits[0].id, ["b.ts"]],
      ["uncommitted", ["a.ts", "new.ts"]]
    ] as const) {
      await reviewer.call("step", { run: { first: id, last: id } })
      await reviewer.reload()
      const { files } = await reviewer.call("changes", { snapshot: reviewer.view.diff?.run?.snapshot ?? "" })
      expect(files.map(({ path }) => path)).toEqual(paths)
    }
    await reviewer.call("step", {})
    await reviewer.reload()

    await applyEdit(reviewer, "kept", "held", "a.ts")
    expect(readFileSync(join(box.root, "a.ts"), "utf8")).toBe("held\n")
    await reviewer.reload()
    await reviewer.commentOn("new.ts", "new", "Name this")
    await reviewer.send()
    const { exit, stdout } = await reviewer.opened.done
    expect(exit).toBe(0)
    expect(stdout).toMatch(/Compared: The working copy against its fork point with main .*Name this/s)
    expect(box.stored()).toEqual(before)
  })

  test("a workspace inside another is a review of its own", async () => {
    const box = started(layout)
    box.jj("workspace", "add", "inner", "--revision=main")
    box.change({ "inner/own.ts": "own\n" })
    expect(await (await codeReviewer(box, [], { cwd: "inner/src" })).listed()).toEqual(["added own.ts"])
    expect(await box.show()).toMatchObject({ listed: ALL, notices: [expect.stringContaining("another workspace")] })

    const { exit, stderr } = await box.run(["review"], { cwd: "inner", env: { PATH: "" } })
    expect([exit, stderr]).toEqual([1, expect.stringContaining("jj was not found")])

    box.change({ "inner/own.ts": null })
    box.jj("rebase", "--revisions=inner@", "--onto=@-")
    const { notices } = await shown(box, "since-base", { folder: "inner", variables: box.variables })
    expect(notices).toEqual([expect.stringContaining("stale")])
  })
})

test("revsets name a base, a change or a range, and @ is what is on disk", async () => {
  const box = started()
  box.write(
    "~/.config/jj/config.toml",
    `ui.color = "always"\ntemplate-aliases.commit_id = '"x"'\nrevset-aliases.second = "main+"\n`
  )
  for (const base of ["@--", "second", "HEAD~1", 'description(glob:"Add b*")'])
    expect((await box.show("since-base", base)).listed).toEqual(["modified a.ts", "added c.ts", "added new.ts"])
  expect((await box.show("since-base", "trunk()")).listed).toEqual(ALL)
  await expect(box.show("since-base", "mian")).rejects.toThrow(/Base ref not found: mian\nDid you mean:\n +main/)
  await expect(box.show("since-base", "main::")).rejects.toThrow("several commits")
  await expect(box.show("since-base", "a(")).rejects.toThrow("Failed to parse revset")
  await expect(box.show("staged")).rejects.toThrow("no staging area")
  const words = {
    "@": ["modified a.ts", "added new.ts"],
    "@-": ["added c.ts"],
    "main..@-": ["added b.ts", "added c.ts"],
    "main..": ALL,
    "second::@": ALL
  }
  for (const [word, listed] of Object.entries(words))
    expect(await (await codeReviewer(box, [word])).listed()).toEqual(listed)
})

test("a conflict shows with its markers on either side, and none of jj's records", async () => {
  const box = started()
  box.jj("new", "main")
  box.change({ "a.ts": "other\n" })
  box.jj("new", "heads(all())", "--message=Merge")
  const markers = readFileSync(join(box.root, "a.ts"), "utf8")
  const before = box.stored()
  const merged = await box.show()
  expect(merged).toMatchObject({ listed: ALL, notices: ["1 file still in conflict."] })
  expect(merged.byPath["a.ts"].conflicted).toBe(true)
  expect(box.stored()).toEqual(before)

  box.jj("new")
  box.change({ "a.ts": "resolved\n" })
  const resolved = await box.show("uncommitted")
  expect(resolved.notices).toEqual([])
  expect(await resolved.texts()).toEqual({ "a.ts": [markers, "resolved\n"] })
  expect((await (await box.show("merge-base")).texts())["a.ts"]).toEqual(["one\n", markers])
})

test("what a sparse workspace leaves out is not deleted", async () => {
  const box = started()
  box.jj("sparse", "set", "--clear", "--add=src", "--add=.gitignore")
  box.change({ "src/kept.ts": "edited\n" })
  expect((await box.show()).listed).toEqual([...ALL, "modified src/kept.ts"])
})

test("a colocated workspace says when git has moved on, and when git stands in for jj", async () => {
  const box = started("--colocate")
  const git = (...args: Array<string>) => execFileSync("git", args, { cwd: box.root, encoding: "utf8", stdio: "pipe" })
  const withoutJj = await shown(box, "since-base", { variables: { PATH: git("--exec-path").trim() } })
  expect(withoutJj).toMatchObject({ listed: ALL, notices: [expect.stringContaining("jj was not found")] })
  git("checkout", "main")
  expect((await box.show()).notices).toEqual([expect.stringContaining("Git has moved HEAD")])
})

test("a plan that was approved in a workspace is found, and an approval outlasts a snapshot but not an edit", async () => {
  const box = started()
  box.jj("describe", "--message=Work")
  box.change({ "later.ts": "later\n" })
  const plan = box.write("~/plan.md", "# The plan\n\n1. Edit `a.ts`.\n")
  await (await person(await box.open(["annotate", plan, "--gate", "--no-wait"]))).approve()
  const reviewer = await codeReviewer(box, ["--no-wait"])
  expect((await reviewer.call("plan", {})).held).toMatchObject({
    title: "The plan",
    check: { planned: [{ path: "a.ts" }] }
  })
  await reviewer.approve()
  box.jj("status")
  expect((await box.run(["wait", reviewer.opened.id])).exit).toBe(0)
  box.change({ "later.ts": "unseen\n" })
  expect((await box.run(["wait", reviewer.opened.id])).exit).toBe(1)
})

test("a remote's trunk is the base, and what it lacks is not yet pushed", async () => {
  const box = started("--colocate")
  const git = (...args: Array<string>) => execFileSync("git", args, { cwd: box.root, stdio: "pipe" })
  git("update-ref", "refs/remotes/origin/main", "HEAD~1")
  box.jj("git", "import")
  const expected = ["modified a.ts", "added c.ts", "added new.ts"]
  for (const shows of [box.show(), box.show("since-base", "origin/main"), box.show("local-vs-remote")])
    expect((await shows).listed).toEqual(expected)
})
