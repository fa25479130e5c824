import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import { afterAll, describe, expect, it } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { applyEdit, editOf } from "../../support/fixing.ts"
import { person } from "../../support/person.ts"
import { lastingSandbox } from "../../support/sandbox.ts"
import { repository } from "../../support/sharedServer.ts"

const TEXT = "# Plan\n\nSail at dawn.\nMind teh reef.\n"
const box = lastingSandbox()
afterAll(box.dispose)

const read = (name: string, root = box.root) => readFileSync(join(root, name), "utf8")

const reviewing = async (name: string, flags: Array<string> = [], text = TEXT) => {
  box.write(name, text)
  const opened = await box.open(["annotate", name, ...flags])
  return Object.assign(await person(opened), { opened })
}

describe("in a document", () => {
  it("an edit goes through a link, keeps the mode, applies once, and comes with the approval as done", async () => {
    const file = box.write("real/a.md", "\ufeff# Plan\r\n\nSail at dawn.\r\nMind teh reef.")
    chmodSync(file, 0o751)
    const link = box.write("link.md", { symlink: "real/a.md" })
    const opened = await box.open(["annotate", "link.md", "--gate", "--json", "--require-approval"])
    const someone = await person(opened)
    const [typo, hour] = [await editOf(someone, "teh", "the"), await editOf(someone, "dawn", "noon,\nor later")]
    await Promise.all([someone.apply(typo), someone.apply(typo)])
    await someone.apply(hour)
    expect(read("real/a.md")).toBe("\ufeff# Plan\r\n\nSail at noon,\r\nor later.\r\nMind the reef.")
    expect([statSync(file).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([0o751, true])
    expect(readdirSync(join(box.root, "real"))).toEqual(["a.md"])

    await someone.approve()
    const { exit, stdout } = await opened.done
    expect([exit, JSON.parse(stdout).decision]).toEqual([0, "approved"])
    expect(JSON.parse(stdout).feedback).toMatch(/made 2 edits.*\(line 5\)\n\n```\n-Mind teh reef\.\n\+Mind the reef\./s)
    await expect(someone.apply({ ...typo, key: "late" })).rejects.toMatchObject({ tag: "ReviewEnded" })
  })

  it("edits are undone in any order and come back as drafts, until the agent has been told", async () => {
    const someone = await reviewing("undo.md")
    await applyEdit(someone, "Sail at dawn.")
    await applyEdit(someone, "teh", "the")
    await applyEdit(someone, "Plan", "Voyage")
    await someone.undo(1)
    await someone.undo(1)
    await someone.undo(3)
    expect(read("undo.md")).toBe(TEXT.replace("teh", "the"))
    expect(someone.view.threads.map(({ kind, status, place }) => [kind, status, place?.quote])).toEqual([
      ["delete", "draft", "Sail at dawn."],
      ["replace", "draft", "Plan"]
    ])
    const copy = await someone.copy()
    await someone.send()
    expect((await someone.opened.done).stdout.trim()).toBe(copy)
    expect(copy).toMatch(/2 comments.*Delete this text.*## Already done by the person.*made 1 edit .*\(line 4\)/s)
    await expect(someone.undo(2)).rejects.toThrow("the agent has been told")
    await someone.comment("More")
    expect(await someone.copy()).not.toContain("Already done")
  })

  it("Done with only edits tells of them and ends the review, and passes a hook", async () => {
    for (const [flags, printed] of [
      [[], /no new comments.*\+Mind the reef/s],
      [["--hook"], /^$/]
    ] as const) {
      const someone = await reviewing("done.md", [...flags])
      await applyEdit(someone, "teh", "the")
      expect((await someone.send()).concluded).toBe(true)
      expect((await someone.opened.done).stdout).toMatch(printed)
    }
  })

  it("does not hide anyone else's change from an approval", async () => {
    box.write("folder/b.md", "Other\n")
    box.write("folder/README.md", TEXT)
    const someone = await person(await box.open(["annotate", "folder", "--gate", "--no-wait"]))
    await someone.call("document", { listed: "b.md" })
    box.write("folder/b.md", "Rewritten\n")
    await applyEdit(someone, "teh", "the")
    await expect(someone.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    await someone.reload()
    await applyEdit(someone, "dawn", "noon")
    box.write("folder/README.md", TEXT)
    await expect(someone.undo(2)).rejects.toThrow("it has changed since it was shown")
    await expect(someone.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    expect(await someone.copy()).toContain("Check that this edit is still there.")
  })
})

describe("only the review's own targets are written", () => {
  it("not a linked document, a project's file, another review's file or converted HTML", async () => {
    const [linked, code] = [box.write("own/linked.md", TEXT), box.write("own/code.ts", TEXT)]
    const someone = await reviewing("own/a.md", ["--no-wait"], `${TEXT}[more](linked.md)\n`)
    await someone.call("document", { from: someone.view.documents[0].path, reference: "linked.md" })
    await someone.call("code", { path: "code.ts" })
    await someone.reload()
    const edit = await editOf(someone, "teh", "the", linked)
    for (const anchor of [{}, { path: code }, { path: code, inProject: true }, { path: "../own/a.md" }])
      await expect(someone.apply({ ...edit, anchor: { ...edit.anchor, ...anchor } })).rejects.toThrow("not a file that")
    expect([read("own/linked.md"), read("own/code.ts")]).toEqual([TEXT, TEXT])

    const converted = await reviewing("own/page.html", ["--no-wait", "--markdown"], "<p>Mind teh reef.</p>")
    await expect(applyEdit(converted, "teh", "the")).rejects.toThrow("not a file that")
  })

  it("not a file that is read-only, has other names, or has become a link", async () => {
    const someone = await reviewing("kept.md", ["--no-wait"])
    const file = join(box.root, "kept.md")
    chmodSync(file, 0o444)
    await expect(applyEdit(someone, "teh", "the")).rejects.toThrow("it is read-only")
    chmodSync(file, 0o644)
    linkSync(file, join(box.parent, "outside.md"))
    await expect(applyEdit(someone, "teh", "the")).rejects.toThrow("other hard links")
    rmSync(file)
    box.write("kept.md", { symlink: "../outside.md" })
    await expect(applyEdit(someone, "teh", "the")).rejects.toThrow("it has changed since it was shown")
    expect(read("../outside.md")).toBe(TEXT)
  })
})

describe("in a diff", () => {
  it("the working tree is written, also until a file leaves the diff, and the approval holds", async () => {
    const repo = repository({ "a.ts": "one\r\ntwo\r\n", "b.ts": "b\n" })
    repo.change({ "a.ts": "one\r\ntwoo\r\n", "b.ts": "b\ndebug\n", "new.ts": "nwe\n" })
    const someone = await codeReviewer(repo)
    await applyEdit(someone, "nwe", "new", "new.ts")
    await applyEdit(someone, "debug", undefined, "b.ts")
    expect([read("b.ts", repo.root), await someone.listed()]).toEqual(["b\n", ["modified a.ts", "added new.ts"]])
    await someone.undo(2)
    await applyEdit(someone, "twoo", "three", "a.ts")
    expect(["a.ts", "b.ts"].map((name) => read(name, repo.root))).toEqual(["one\r\nthree\r\n", "b\ndebug\n"])
    await someone.approve()
    expect((await someone.opened.done).stdout).toMatch(/Approved with Notes.*Edited new\.ts.*Edited a\.ts \(line 2\)/s)
  })

  it("a file that is reviewed whole is written, and so is the uncommitted rest of a branch, but no commit", async () => {
    const repo = repository({ "a.ts": "onee\n" })
    const whole = await codeReviewer(repo, ["a.ts"])
    await applyEdit(whole, "onee", "one", "a.ts")
    await whole.undo(1)
    await whole.apply(whole.view.threads[0])
    await whole.approve()
    expect((await whole.opened.done).stdout).toMatch(/Approved with Notes.*-onee\n\+one/s)

    repo.git("checkout", "--quiet", "-b", "work")
    repo.commit()
    repo.change({ "a.ts": "one\ntwoo\n" })
    const someone = await codeReviewer(repo, ["--no-wait"])
    const editIn = async (id: string, quote: string) => {
      const run = { first: id, last: id }
      await someone.call("step", { run })
      const { diff } = await someone.reload()
      const edit = await editOf(someone, quote, "two", "a.ts")
      const madeOn = { ...run, name: id, snapshot: diff?.snapshot, path: "a.ts" }
      return someone.apply({ ...edit, anchor: { ...edit.anchor, madeOn } })
    }
    await expect(editIn(repo.git("rev-parse", "HEAD").trim(), "one")).rejects.toThrow("not a file that")
    await editIn("uncommitted", "twoo")
    expect([read("a.ts", repo.root), (await someone.changes()).run?.last]).toEqual(["one\ntwo\n", "uncommitted"])
    expect((await someone.reload()).revision).toBe(1)
  })

  it("the edit is no news under another diff type, but an agent's taking it back is", async () => {
    const repo = repository({ "a.ts": "one\n" })
    repo.change({ "a.ts": "one\ntwoo\n" })
    const someone = await codeReviewer(repo, ["--no-wait"])
    await someone.call("scope", { diffType: "unstaged" })
    await someone.reload()
    await applyEdit(someone, "twoo", "two", "a.ts")
    expect((await someone.call("scope", { diffType: "since-base" })).revision).toBe(1)
    repo.change({ "a.ts": "one\ntwoo\n" })
    await repo.run(["review", "--no-wait"])
    expect((await someone.reload()).revision).toBe(2)
  })

  it("another's change still stops an approval, and nothing but a changed file's new side is written", async () => {
    const repo = repository({ "a.ts": "one\n", "b.ts": "b\n", "same.ts": "one\ntwoo\n" })
    repo.change({ "a.ts": "one\ntwoo\n", "link.ts": { symlink: "same.ts" }, ".env": "KEY=1\n" })
    const someone = await codeReviewer(repo, ["--no-wait"])
    const edit = await editOf(someone, "twoo", "two", "a.ts")
    for (const anchor of [
      { side: "old" },
      { path: "same.ts" },
      { path: "link.ts" },
      { path: ".env" },
      { path: "../x" }
    ])
      await expect(someone.apply({ ...edit, anchor: { ...edit.anchor, ...anchor } })).rejects.toThrow("not a file that")
    repo.change({ "b.ts": "changed\n" })
    await someone.apply(edit)
    expect(await someone.listed()).not.toContain("modified b.ts")
    await expect(someone.approve()).rejects.toMatchObject({ tag: "OutOfDate" })

    repo.git("add", "a.ts")
    await someone.call("scope", { diffType: "staged" })
    await someone.reload()
    await expect(applyEdit(someone, "two", "2", "a.ts")).rejects.toThrow("not a file that")
    expect(["a.ts", "same.ts"].map((name) => read(name, repo.root))).toEqual(["one\ntwo\n", "one\ntwoo\n"])
  })
})
