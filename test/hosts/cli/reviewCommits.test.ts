import { describe, expect, it } from "vitest"
import { readToolCall } from "../../../src/domain/agents/tool.ts"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { person } from "../../support/person.ts"
import { numbered } from "../../support/repository.ts"
import { repository, sandbox } from "../../support/sharedServer.ts"

const FIRST = "Add the café's timer, whose subject is long enough that a mail has to fold it\n\nWhy:\n\n  it hung."

/** On `feature`: two commits, of which the second renames the first one's file and moves its lines down. */
const branched = () => {
  const box = repository({ "a.txt": numbered("a") })
  box.git("switch", "--create", "feature")
  box.commit({ "timer.ts": numbered("timer") }, FIRST)
  box.commit({ "timer.ts": null, "clock.ts": `// Clock\n${numbered("timer")}`, "b.txt": "b\n" }, "Rename it")
  return { ...box, ids: box.git("rev-list", "--reverse", "main..").trim().split("\n") }
}

type Reviewer = Awaited<ReturnType<typeof codeReviewer>>

const step = async (reviewer: Reviewer, first: string, last = first) => {
  await reviewer.call("step", { run: { first, last } })
  await reviewer.reload()
  return reviewer.listed()
}

describe("words", () => {
  it("opens a commit and both kinds of range, each as a review of its own", async () => {
    const box = branched()
    box.git("switch", "main")
    box.commit({ "trunk.txt": "t\n" })
    const shown = async (...words: Array<string>) => {
      const reviewer = await codeReviewer(box, ["--no-wait", ...words])
      const { commits = [] } = await reviewer.changes()
      return { id: reviewer.opened.id, files: await reviewer.listed(), commits: commits.map(({ id }) => id) }
    }
    const all = [await shown("feature~1"), await shown("see", "main...feature"), await shown("..feature")]
    expect(all).toMatchObject([
      { files: ["added timer.ts"], commits: [box.ids[0]] },
      { files: ["added b.txt", "added clock.ts"], commits: box.ids },
      { files: ["added b.txt", "added clock.ts", "deleted trunk.txt"], commits: box.ids }
    ])
    expect(new Set(all.map(({ id }) => id)).size).toBe(3)
    const range = await codeReviewer(box, ["--no-wait", "feature~1..feature"])
    expect((await range.changes()).compared).toMatch(/^feature \(\w{7}\) against feature~1 \(\w{7}\)$/)

    const failure = async (...words: Array<string>) => (await box.run(["review", ...words])).stderr
    expect(await failure("feature")).toMatch(/is a branch.*review --base feature\n.*review main\.\.\.feature\n$/s)
    expect(await failure("HEAD~9")).toContain("Commit not found: HEAD~9")
    expect(await failure("HEAD", "--base", "feature")).toContain("mutually exclusive")
  })

  it("takes a path before a ref, and the base for the default diff", async () => {
    const box = branched()
    box.change({ "docs/c.txt": "c\n" })
    box.git("tag", "docs")
    const { view, opened } = await codeReviewer(box, ["docs", "--no-wait"])
    expect(view.subject).toMatchObject({ filter: "docs/", diff: { diffType: "since-base" } })
    expect(opened.output.stderr).toContain("plannotator review docs~0")
    expect((await codeReviewer(box, ["main", "--no-wait"])).opened.id).toBe(opened.id)
  })
})

it("the tool takes a range and a plan, and a slash command a commit", async () => {
  const box = branched()
  box.write("../plan.md", "# Add a clock\n")
  const input = { action: "review", target: "main...feature", options: { plan: "../plan.md" } }
  expect(readToolCall(input)).toMatchObject({ right: input })
  const opened = async (fields: object) => {
    const message = { protocol: 1, op: "review", conversation: { host: "pi", id: "c" }, cwd: box.root, ...fields }
    const { stdout } = await box.run(["plugin"], { stdin: JSON.stringify(message) })
    return (await person(JSON.parse(stdout).ok)).view
  }
  expect(await opened({ wording: { words: [input.target] }, ...input.options })).toMatchObject({
    subject: { diff: { base: "main", tip: "feature" } },
    planChoice: "file"
  })
  expect((await opened({ wording: { text: " HEAD~1 " } })).subject.diff).toMatchObject({ tip: "HEAD~1" })
})

describe("commits", () => {
  it("a comment on one names it and follows to the newest text, and a message follows an amend", async () => {
    const box = branched()
    box.change({ "clock.ts": `// More\n// Clock\n${numbered("timer")}` })
    const reviewer = await codeReviewer(box)
    expect(await reviewer.changes()).toMatchObject({ commits: [{ message: FIRST }, {}], hasUncommitted: true })
    await reviewer.commentOn("b.txt", "b", "Made on the whole.")
    expect(reviewer.view.readOnly).toEqual(box.ids.map((id) => `Message of commit ${id.slice(0, 7)}`))
    expect(await step(reviewer, "uncommitted")).toEqual(["modified clock.ts"])
    expect(await step(reviewer, box.ids[0])).toEqual(["added timer.ts"])
    expect(reviewer.view.readOnly).toBe("all")
    await expect(step(reviewer, box.git("rev-parse", "main").trim())).rejects.toMatchObject({ tag: "OutOfDate" })

    const on = async (path: string, quote: string) => {
      const { text, hash } = await reviewer.side(path)
      const start = text.indexOf(quote)
      return { type: "text" as const, path, hash, start, end: start + quote.length, quote }
    }
    const madeOn = reviewer.view.diff?.run && { ...reviewer.view.diff.run, path: "timer.ts" }
    await reviewer.save({
      kind: "comment",
      body: "Why?",
      anchor: { ...(await on("timer.ts", "timer 4")), side: "new", madeOn }
    })
    const [one, two] = box.ids.map((id) => id.slice(0, 7))
    await reviewer.save({
      kind: "comment",
      body: "Say why.",
      anchor: await on(`Message of commit ${two}`, "Rename it")
    })
    await reviewer.send()
    const { stdout } = await reviewer.opened.done
    expect(stdout).toContain("## b.txt\n\n### 1. Comment (line 1)\n\nSide: new")
    expect(stdout).toContain(`## clock.ts\n\n### 2. Comment (line 7)\n\nMade on commit ${one} "Add the café's`)
    expect(stdout).toContain(`## Message of commit ${two}\n\n### 3. Comment (line 1)\n\n\`\`\`\nRename it`)
    expect(reviewer.view.revision).toBe(1)

    box.git("commit", "--amend", "--message", "Rename it\n\nIt tells the time.")
    const { view } = await codeReviewer(box)
    expect([view.diff?.run, view.diff?.since]).toEqual([undefined, 1])
    expect(view.threads[2]).toMatchObject({
      anchor: { path: `Message of commit ${box.git("rev-parse", "HEAD").slice(0, 7)}` },
      place: { state: "exact" }
    })
  })

  it("an approval covers only the commits in view, and only the messages that were seen", async () => {
    const box = branched()
    const reviewer = await codeReviewer(box, ["main..feature", "--json"])
    await reviewer.comment("Hm.")
    expect(await reviewer.call("feedback", { revision: 1 })).toContain("plannotator review main..feature --json\n")
    box.git("commit", "--amend", "--message", "Something else")
    await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    await reviewer.reload()
    await step(reviewer, box.ids[0])
    await reviewer.approve()
    expect(JSON.parse((await reviewer.opened.done).stdout)).toMatchObject({
      decision: "annotated",
      message: expect.stringMatching(/only this: commit \w{7} "Add.*`main\.\.feature`.*- b\.txt\n- clock\.ts/s)
    })
  })

  it("a patch series has its messages, and can be stepped through", async () => {
    const box = branched()
    const opened = (...args: Array<string>) => codeReviewer(box, ["--patch-file", "-"], { stdin: box.git(...args) })
    const said = [FIRST, "Rename it"].map((message, n) => ({ id: box.ids[n], author: "Test", message }))
    const log = await opened("log", "-p", "--reverse", "--stat", "main..")
    expect((await log.changes()).commits).toEqual(said)
    const mails = await opened("format-patch", "--stdout", "--cover-letter", "main")
    expect(await mails.changes()).toMatchObject({ commits: said, description: expect.stringContaining("BLURB") })
    expect(await step(mails, box.ids[0])).toEqual(["added timer.ts"])
    expect(await mails.call("uncovered", {})).toEqual({ paths: ["b.txt", "clock.ts"] })
  })
})

describe("whole files", () => {
  it("shows every line, marks the changes, and withholds a secret", async () => {
    const box = repository({ "src/a.py": numbered("a"), "src/b.py": numbered("b"), ".env": "KEY=1\n" })
    box.change({ "src/a.py": numbered("a").replace("a 20", "twenty"), "other.py": "1\n" })
    const reviewer = await codeReviewer(box, ["a.py", "b.py", "../.env"], { cwd: "src" })
    expect((await reviewer.changes()).files).toMatchObject([
      { path: ".env", secret: true },
      { path: "src/a.py", whole: "changed", additions: 1, deletions: 1 },
      { path: "src/b.py", whole: "unchanged", additions: 0 }
    ])
    expect(await reviewer.patch("src/a.py")).toMatch(/^@@ -1,30 \+1,30 @@\n a 0\n.*\n-a 20\n\+twenty\n/s)
    expect(await reviewer.patch(".env")).toBe("")
    await reviewer.comment("Hm.")
    expect(await reviewer.call("feedback", { revision: 1 })).toContain(`${box.root}/src/a.py ${box.root}/src/b.py\n`)
    const { version = "" } = (await reviewer.file(".env")) ?? {}
    expect(await reviewer.call("secret", { path: ".env", version })).toContain("KEY=1")

    const { hash } = await reviewer.side("src/b.py")
    const anchor = { type: "text", path: "src/b.py", side: "new", hash, start: 0, end: 3, quote: "b 0" } as const
    await reviewer.call("applyFix", { comment: { key: "fix", kind: "replace", body: "zero", anchor }, revision: 1 })
    expect((await reviewer.reload()).revision).toBe(1)
    expect(await reviewer.patch("src/b.py")).toContain("-b 0\n+zero\n")
  })

  it("needs no repository, and an edit is shown before an approval", async () => {
    const box = sandbox({ "tool.py": numbered("line") })
    const reviewer = await codeReviewer(box, ["tool.py"])
    await reviewer.commentOn("tool.py", "line 9", "Why?")
    box.write("tool.py", `import os\n${numbered("line")}`)
    await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    expect((await reviewer.reload()).threads[0].place).toMatchObject({ state: "exact", startLine: 11 })
    expect((await reviewer.call("changes", { from: 1, to: 2 })).files).toMatchObject([{ additions: 1, deletions: 0 }])
  })
})
