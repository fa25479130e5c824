import { describe, expect, it } from "vitest"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { repository } from "../../support/repository.ts"
import { sandbox } from "../../support/sandbox.ts"
import { repository as onSharedServer } from "../../support/sharedServer.ts"

const BEFORE = "const retries = 3\nconst pause = milliseconds(100)\nexport { retries, pause }\n"
const AFTER = BEFORE.replace("100", "250")

const changed = (make = onSharedServer) => {
  const box = make({ "src/retry.ts": BEFORE })
  box.change({ "src/retry.ts": AFTER })
  return box
}

describe("verdicts", () => {
  it("names the path, side, lines, code and what was compared", async () => {
    const box = changed()
    box.git("branch", "release/2")
    box.change({ "a.ts": "new\n" })
    const reviewer = await codeReviewer(box, ["--base", "release/2"])
    await reviewer.comment("Add a test.")
    await reviewer.commentOn("src/retry.ts", "const pause = milliseconds(250)", "Too long.")
    await reviewer.commentOn("src/retry.ts", "const pause = milliseconds(100)", "This was fine.", "old")
    await reviewer.save({ kind: "comment", body: "Not needed.", anchor: { type: "file", path: "a.ts" } })
    await reviewer.send()
    const { exit, stdout } = await reviewer.opened.done
    expect(exit).toBe(0)
    expect(stdout.trimEnd().split("\n\n")).toEqual([
      "# Code Review Feedback",
      `Reviewed: ${box.root}\nCompared: The working tree against its merge-base with release/2 (${box.git("rev-parse", "HEAD").slice(0, 7)})\nReview ${reviewer.opened.id}, round 1: 4 comments.`,
      ...["## a.ts", "### 4. Comment", "On the file as a whole.", "> Not needed.", "## src/retry.ts"],
      ...[
        "### 3. Comment (line 2)",
        "Side: old (before the change)",
        "```\nconst pause = milliseconds(100)\n```",
        "> This was fine."
      ],
      ...[
        "### 2. Comment (line 2)",
        "Side: new (after the change)",
        "```\nconst pause = milliseconds(250)\n```",
        "> Too long."
      ],
      ...["## The whole review", "### 1. General comment", "> Add a test."],
      expect.stringContaining("plannotator reply"),
      expect.stringContaining("open the review again"),
      `\`\`\`\nplannotator review ${box.root} --base release/2\n\`\`\``
    ])
  })

  it("gives real names, and for the old side of a renamed file the name that it had", async () => {
    const box = onSharedServer({ "retry.ts": BEFORE })
    box.change({ "retry.ts": null, "설계 문서/개요.ts": AFTER })
    box.git("add", "--all")
    const reviewer = await codeReviewer(box)
    expect(await reviewer.listed()).toEqual(["renamed 설계 문서/개요.ts"])
    await reviewer.commentOn("설계 문서/개요.ts", "milliseconds(100)", "Keep this.", "old")
    await reviewer.send()
    expect((await reviewer.opened.done).stdout).toContain(
      "## 설계 문서/개요.ts\n\n### 1. Comment (line 2)\n\nSide: old (before the change), in retry.ts\n"
    )
  })

  it("prints each ending, and exits 0 for all", async () => {
    const box = changed()
    const closing = await codeReviewer(box)
    await closing.close()
    expect(await closing.opened.done).toMatchObject({ exit: 0, stdout: "Review session closed without feedback.\n" })

    const approving = await codeReviewer(box, ["--json"])
    expect(approving.opened.id).toBe(closing.opened.id)
    await approving.approve()
    expect(JSON.parse((await approving.opened.done).stdout)).toEqual({
      decision: "approved",
      message: "# Code Review\n\nCode review completed — no changes requested.",
      id: approving.opened.id
    })

    const noting = await codeReviewer(box)
    await noting.comment("Keep the old flag.")
    await noting.approve()
    expect((await noting.opened.done).stdout).toMatch(
      /^# Code Review — Approved with Notes\n.*> Keep the old flag\.\n$/s
    )
  })
})

describe("a working tree that moves on", () => {
  it("is reported, shown before an approval, and its comments follow", async () => {
    const box = changed(repository)
    const reviewer = await codeReviewer(box, ["--no-wait"])
    await reviewer.commentOn("src/retry.ts", "const pause = milliseconds(250)", "Too long.")
    const first = reviewer.view.diff?.snapshot ?? ""
    const still = await reviewer.call("disk", { stamp: "" })
    expect(still?.changes).toEqual([])
    expect(await reviewer.call("disk", { stamp: still?.stamp ?? "" })).toBeNull()

    box.change({ "src/retry.ts": `// Retries.\n${AFTER}` })
    expect((await reviewer.call("disk", { stamp: still?.stamp ?? "" }))?.changes).toEqual([
      { path: "src/retry.ts", what: "edited" }
    ])
    await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    expect(await reviewer.reload()).toMatchObject({
      revision: 2,
      threads: [{ place: { state: "exact", startLine: 3 } }]
    })

    await box.killServer()
    await box.run(["sessions"])
    expect((await reviewer.call("side", { snapshot: first, path: "src/retry.ts", side: "new" })).text).toBe(AFTER)

    await reviewer.approve()
    box.change({ "late.ts": "1\n" })
    const late = await box.run(["wait", reviewer.opened.id])
    expect(late).toMatchObject({ exit: 1, stdout: "", stderr: expect.stringContaining("late.ts changed afterwards") })
  })

  it("keeps comments and viewed marks through a change of scope", async () => {
    const reviewer = await codeReviewer(changed())
    await reviewer.commentOn("src/retry.ts", "const pause = milliseconds(250)", "Too long.")
    const { version = "" } = (await reviewer.file("src/retry.ts")) ?? {}
    await reviewer.call("viewed", { path: "src/retry.ts", version })

    const staged = await reviewer.call("scope", { diffType: "staged" })
    expect(staged.subject.diff).toMatchObject({ diffType: "staged" })
    expect(staged.threads[0].place).toMatchObject({ state: "outdated", quote: "const pause = milliseconds(250)" })
    await expect(reviewer.call("scope", { diffType: "branch", base: "nope" })).rejects.toMatchObject({
      tag: "BaseNotFound"
    })

    await reviewer.call("scope", { diffType: "unstaged" })
    const { threads, diff } = await reviewer.reload()
    expect(threads[0].place).toMatchObject({ state: "exact", startLine: 2 })
    expect(diff?.viewed).toEqual({ "src/retry.ts": [(await reviewer.file("src/retry.ts"))?.version] })
    expect((await reviewer.call("viewed", { path: "src/retry.ts", version: null })).diff?.viewed).toEqual({})
  })

  it("keeps a viewed mark for each version that a diff type gives a file", async () => {
    const box = changed()
    box.git("add", "--all")
    box.change({ "src/retry.ts": `${AFTER}// More\n` })
    const reviewer = await codeReviewer(box)
    const path = "src/retry.ts"
    const versions: Array<string> = []
    for (const diffType of ["staged", "unstaged"] as const) {
      await reviewer.call("scope", { diffType })
      await reviewer.reload()
      versions.push((await reviewer.file(path))?.version ?? "")
      await reviewer.call("viewed", { path, version: versions.at(-1) ?? "" })
    }
    expect((await reviewer.reload()).diff?.viewed).toEqual({ [path]: versions })
    const { diff } = await reviewer.call("viewed", { path, version: null, was: versions[1] })
    expect(diff?.viewed).toEqual({ [path]: [versions[0]] })
  })

  it("keeps the base that was chosen in the page, until a flag names another or it is gone", async () => {
    const box = onSharedServer({ "a.txt": "a\n" })
    box.git("branch", "old")
    box.commit({ "b.txt": "b\n" })
    box.change({ "c.txt": "c\n" })
    const reviewer = await codeReviewer(box, ["--no-wait"])
    const again = async (...flags: Array<string>) => {
      const { stderr } = await box.run(["review", "--no-wait", ...flags])
      await reviewer.reload()
      return { stderr, files: (await reviewer.changes()).files.map(({ path }) => path).join() }
    }
    const chooseOld = () => reviewer.call("scope", { diffType: "since-base", base: "old" })

    const { revision } = await chooseOld()
    expect(await again()).toEqual({ files: "b.txt,c.txt", stderr: expect.stringContaining("reviewer chose, old") })
    expect(reviewer.view.revision).toBe(revision)
    expect((await again("--diff-type", "merge-base")).files).toBe("b.txt")
    expect((await again("--base", "main")).files).toBe("c.txt")
    await again("--base", "old")
    expect((await again()).files).toBe("c.txt")

    await chooseOld()
    box.git("stash", "--include-untracked")
    expect(await again()).toEqual({ files: "b.txt", stderr: expect.not.stringContaining("No changes") })
    box.git("stash", "pop")
    box.git("branch", "--delete", "old")
    expect(await again()).toEqual({ files: "c.txt", stderr: expect.stringContaining("cannot be used now") })
  })

  it("serves and takes comments on nothing but the diff's files", async () => {
    const reviewer = await codeReviewer(changed())
    await expect(reviewer.side(".git/config")).rejects.toMatchObject({ tag: "OutsideReview" })
    const stray = reviewer.save({ kind: "comment", body: "x", anchor: { type: "file", path: "other.ts" } })
    await expect(stray).rejects.toMatchObject({ tag: "OutOfDate" })
  })
})

describe("words", () => {
  it("takes a directory among prose, and points from a ref to --base", async () => {
    const box = changed()
    const { target, output } = await box.open(["review", "check", "root/src", "against", "main"], { cwd: ".." })
    expect(target).toBe(box.root)
    expect(output.stderr).toMatch(/Ignored.*: check against main\n.*--base main\n/)
  })

  it("reads slash text, and lets --base beat the configured type", async () => {
    const box = changed(repository)
    box.write("../data/config.json", JSON.stringify({ diffOptions: { defaultDiffType: "staged" } }))
    expect((await codeReviewer(box)).view.subject.diff).toMatchObject({ diffType: "staged" })
    const { view } = await codeReviewer(box, ["--args-stdin"], { stdin: `it's done --base main --title "My change"\n` })
    expect(view.subject).toMatchObject({ title: "My change", diff: { diffType: "since-base", base: "main" } })
  })

  it("offers the worktree that has the changes", async () => {
    const box = onSharedServer({ "a.ts": "1\n" })
    box.git("worktree", "add", "-b", "linked", "../my $work")
    box.write("../my $work/a.ts", "2\n")
    const reviewer = await codeReviewer(box)
    expect(await reviewer.listed()).toEqual([])
    expect(reviewer.opened.output.stderr).toContain(`No changes in ${box.root}`)
    expect(reviewer.opened.output.stderr).toContain(`plannotator review '${box.parent}/my $work'`)
    expect(await reviewer.call("choices", {})).toEqual({
      refs: ["linked", "main"],
      dirtyWorktrees: [`${box.parent}/my $work`]
    })
    expect(await (await codeReviewer(box, ["../my $work"])).listed()).toEqual(["modified a.ts"])
  })
})

describe("bad input is one error, exit 1 and no server", () => {
  it.each([
    [["--bsae", "main"], "Unknown review option: --bsae\nUnknown flag --bsae. Did you mean --base?"],
    [["--base", "mian"], "Base ref not found: mian\nDid you mean:\n  main"],
    [["--base", "-p"], "Base ref not found: -p"],
    [["--base", "@{upstream}"], "Base ref not found: @{upstream}"],
    [["--base", "main", "--diff-type", "staged"], "--base and --diff-type staged are mutually exclusive"],
    [["--diff-type", "stagd"], "Unknown diff type: stagd"],
    [["--diff-type", "local-vs-remote"], "Cannot show the local-vs-remote diff: the current branch has no upstream"],
    [["src/retry.ts", "gone.ts"], "No such file or directory: gone.ts"],
    [["main..mian"], "Commit not found: mian\nDid you mean:\n  main"],
    [["see", "heads/main"], "No such file or directory: heads/main\nIt is a git ref"],
    [["./", "src/"], "`review` takes one directory or pull request"],
    [["../home"], "Not in a VCS repo"],
    [["--args-stdin"], "--patch-file - reads stdin"]
  ])("%j", async (args, message) => {
    const box = changed(repository)
    const { exit, stdout, stderr } = await box.run(["review", ...args], { stdin: "--patch-file -" })
    expect([exit, stdout, stderr.slice(0, message.length), box.hasServer()]).toEqual([1, "", message, false])
  })

  it("passes on git's reason for a damaged repository, and shows no empty diff", async () => {
    const box = changed(repository)
    box.write(".git/index", "damaged")
    const { exit, stdout, stderr } = await box.run(["review"])
    expect([exit, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^git ls-files failed:\n.*index/)])
  })

  it("says when git is missing", async () => {
    const box = sandbox()
    const { exit, stderr } = await box.run(["review"], { env: { PATH: box.home } })
    expect([exit, stderr]).toEqual([1, expect.stringContaining("git was not found")])
  })
})

it("a data directory inside the repository stays out of its diff", async () => {
  const repo = repository({ "a.ts": "one\n" }, { dataDir: "root/.plannotator" })
  repo.change({ "a.ts": "two\n" })
  const reviewer = await codeReviewer(repo)
  expect([await reviewer.listed(), repo.git("status", "--short")]).toEqual([["modified a.ts"], " M a.ts\n"])
  await reviewer.approve()
  expect((await reviewer.opened.done).stdout).toContain("no changes requested")
})
