import { beforeAll, describe, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { codeReviewer } from "../support/codeReviewer.ts"
import { everythingStored } from "../support/stored.ts"
import { answer } from "../support/website.ts"
import { mockForge, type Request, refusal, SELF_HOSTED, TOKEN, URLS } from "./mockForge.ts"

const HUNK = "@@ -3,2 +3,2 @@\n three\n-four\n+FOUR\n"
const LATER_HUNK = "@@ -9 +9 @@\n-nine\n+NINE\n"
const OLD = "\ufeffone\ntwo\nthree\nfour\nfive\n"
const NEW = OLD.replace("four", "FOUR")
const PATH = "src/my cart#1.ts"
const diffOf = (path: string, hunks = HUNK) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunks}`
const CART = { diff: diffOf(PATH), contents: { [PATH]: NEW } }

describe.each([
  ["gh", "acme/shop#7"],
  ["glab", "acme/web/shop!7"]
] as const)("%s", (program, name) => {
  const url = URLS[program]
  let path = ""
  beforeAll(() => {
    path = hostProgram(program)
  })

  const reviewing = async (request: Request, args: ReadonlyArray<string> = [url]) => {
    const forge = await mockForge(program, path, { ...request })
    return { ...forge, reviewer: await codeReviewer(forge.box, args) }
  }

  test("feedback names the request, its commit, the side and the code, and goes while nothing can be approved", async () => {
    const { box, reviewer, request } = await reviewing(CART)
    expect(await reviewer.side(PATH)).toMatchObject({ text: NEW, isWhole: true })
    expect(await reviewer.side(PATH, "old")).toMatchObject({ text: OLD, isWhole: true })
    request.fault = refusal(502, "Bad Gateway")
    await expect(reviewer.approve()).rejects.toThrow(/could not be checked.*refused the request/)
    await reviewer.commentOn(PATH, "four", "Keep this", "old")
    await reviewer.commentOn(PATH, "five", "Outside the hunk")
    await reviewer.send()
    const { exit, stdout } = await reviewer.opened.done
    expect(exit).toBe(0)
    expect(stdout).toContain(
      `Reviewed: ${url}\nCompared: The branch cart (c0ffee0) of ${name} against its merge-base with main\n`
    )
    expect(stdout).toMatch(/## src\/my cart#1\.ts\n.*line 4\b.*old.*\nfour\n.*Keep this.*line 5\b.*\nfive\n/s)
    expect(everythingStored(box)).not.toContain(TOKEN)
  })

  test("its description and commits are listed, and one can be shown alone", async () => {
    const commits = [PATH, "b.ts"].map((path, n) => ({
      id: `${n}`.repeat(40),
      message: `Change ${path}`,
      rows: [{ path, patch: HUNK }]
    }))
    const diff = diffOf(PATH) + diffOf("b.ts")
    const { reviewer } = await reviewing({ ...CART, diff, count: 2, commits, description: "Why:\r\nspeed" })
    expect(await reviewer.changes()).toMatchObject({
      description: "Add a cart\n\nWhy:\nspeed",
      commits: commits.map(({ id, message }) => ({ id, message }))
    })
    await reviewer.call("step", { run: { first: commits[1].id, last: commits[1].id } })
    await reviewer.reload()
    expect(await reviewer.listed()).toEqual(["modified b.ts"])
    await reviewer.approve()
    expect((await reviewer.opened.done).stdout).toMatch(/Not Approved as Asked.*- src\/my cart#1\.ts\n/s)
  })

  test("a push continues the review, from whichever tab's URL", async () => {
    const { box, reviewer, request } = await reviewing(CART)
    await reviewer.commentOn(PATH, "FOUR", "Why capitals?")
    Object.assign(request, { diff: diffOf(PATH) + diffOf("b.ts"), count: 2 })
    const again = await codeReviewer(box, [`${url}/${program === "gh" ? "files" : "diffs"}?w=1#top`, "--json"])
    expect(again.opened.id).toBe(reviewer.opened.id)
    expect(await again.listed()).toEqual([`modified ${PATH}`, "modified b.ts"])
    await again.approve()
    expect((await again.opened.done).stderr).toContain("Compared: The branch cart (c0ffee0)")
    expect(JSON.parse((await again.opened.done).stdout)).toMatchObject({
      decision: "approved",
      message: expect.stringContaining("Why capitals?")
    })
  })

  test("a push during the review is announced, stops Approve, and voids an approval that is not collected", async () => {
    const { box, reviewer, request } = await reviewing(CART, [url, "--no-wait"])
    const announced = async () => (await reviewer.call("disk", { stamp: "" }))?.changes.map(({ path }) => path)
    expect(await announced()).toEqual([])
    Object.assign(request, { head: "1".repeat(40), diff: diffOf(PATH) + diffOf("b.ts"), count: 2 })
    expect(await announced()).toEqual(["b.ts"])
    await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    expect(await reviewer.reload()).toMatchObject({ revision: 2 })
    expect(await reviewer.side(PATH)).toMatchObject({ text: NEW, isWhole: true })
    await reviewer.approve()
    // A rebase that leaves the diff as it was.
    request.head = `${"1".repeat(39)}2`
    const { exit, stdout, stderr } = await box.run(["wait", reviewer.opened.id])
    expect({ exit, stdout }).toEqual({ exit: 1, stdout: "" })
    expect(stderr).toContain("no longer holds")
  })

  test("a server that has lost the token reports no approval until the command hands it over again", async () => {
    const { box, reviewer } = await reviewing(CART, [url, "--no-wait"])
    await reviewer.approve()
    await box.killServer()
    expect(await box.run(["wait", reviewer.opened.id])).toMatchObject({
      exit: 1,
      stderr: expect.stringMatching(/could not be checked.*not logged in/)
    })
    const again = await codeReviewer(box, [url])
    await again.approve()
    expect((await again.opened.done).exit).toBe(0)
  })

  test("a secret is neither fetched whole nor stored", async () => {
    const { box, reviewer, asked } = await reviewing({ diff: diffOf(".env"), contents: { ".env": NEW } })
    const { version = "" } = (await reviewer.file(".env")) ?? {}
    expect(asked.join()).not.toContain(".env")
    expect(everythingStored(box)).not.toContain("FOUR")
    expect(await reviewer.call("secret", { path: ".env", version })).toBe(HUNK)
  })

  test("--no-local asks for no file, and a self-hosted forge is asked by its own name", async () => {
    const { reviewer, asked } = await reviewing(CART, [url.replace(/git\w+\.com/, SELF_HOSTED[program]), "--no-local"])
    expect(await reviewer.side(PATH)).toMatchObject({ text: "\n\nthree\nFOUR\n", isWhole: false })
    expect(asked.filter((call) => /contents|repository/.test(call))).toEqual([])
  })

  test("escape bytes arrive as they are, and a file that is missing or unlike the diff keeps its hunks under a notice", async () => {
    const [hunk, text] = [HUNK, NEW].map((plain) => plain.replace("FOUR", "\u001b[31mFOUR"))
    const diff = diffOf("a") + diffOf("b") + diffOf("c", hunk)
    const { reviewer } = await reviewing({ diff, count: 3, contents: { a: OLD, c: text } })
    expect((await reviewer.changes()).notices).toEqual([expect.stringMatching(/cannot be expanded in 2 files.*404/)])
    expect(await reviewer.side("a")).toMatchObject({ text: "\n\nthree\nFOUR\n", isWhole: false })
    expect(await reviewer.side("c")).toMatchObject({ text, isWhole: true })
  })

  test("a refused diff is read from every page of the list, and what the forge holds back is labelled", async () => {
    const rows = [...Array.from({ length: 104 }, (_, n) => ({ path: `f${n}`, patch: HUNK })), { path: "big" }]
    const request = { diff: refusal(406, "Sorry, the diff exceeded the maximum number of files"), rows, count: 110 }
    const { reviewer } = await reviewing(request, [url, "--no-local"])
    const { files, notices } = await reviewer.changes()
    expect(files).toHaveLength(105)
    expect(await reviewer.patch("f103")).toBe(HUNK)
    expect(files.at(-1)).toMatchObject({ path: "big", stub: { reason: "unavailable" } })
    expect(notices.join()).toMatch(/left out 5 more.*sent no lines for 1 changed file/)
    expect(reviewer.opened.output.stderr).toContain("left out 5 more")
  })

  test("a diff cut inside a hunk, between hunks or to nothing is made up from the list", async () => {
    const { box, request } = await mockForge(program, path, { diff: "" })
    for (const [n, diff] of [diffOf("a").slice(0, -6), diffOf("a"), ""].entries()) {
      // Each push ends differently, so what an earlier one left cannot pass for it.
      const patch = HUNK + LATER_HUNK.replace("NINE", `NINE ${n}`)
      const rows = [
        { path: "a", patch, more: { additions: 2, deletions: 2 } },
        { path: "b", patch: HUNK }
      ]
      Object.assign(request, { diff, rows, head: `${n}`.repeat(40) })
      const reviewer = await codeReviewer(box, [url, "--no-local", "--no-wait"])
      expect([await reviewer.patch("a"), await reviewer.patch("b")], diff).toEqual([patch, HUNK])
    }
  })

  if (program === "gh")
    test("the count of lines shows that the last file was cut", async () => {
      const rows = [{ path: "a", patch: HUNK + LATER_HUNK, more: { additions: 2, deletions: 2 } }]
      const { reviewer } = await reviewing({ diff: diffOf("a"), rows, lines: 4 }, [url, "--no-local"])
      expect(await reviewer.patch("a")).toBe(HUNK + LATER_HUNK)
    })

  test("a request that changes nothing says so", async () => {
    const { reviewer } = await reviewing({ diff: "", count: 0 })
    expect((await reviewer.changes()).notices).toEqual([expect.stringContaining("changes no files")])
  })

  test.each([
    ["no program", {}, { PATH: "/nonexistent" }, `\`${program}\` is not on the PATH`],
    ["no login", {}, { GH_TOKEN: "", GITLAB_TOKEN: "" }, `${program} auth login --hostname`],
    ["a stale token", {}, { GH_TOKEN: "old", GITLAB_TOKEN: "old" }, `${program} auth login --hostname`],
    ["an unknown request", { fault: refusal(404, "Not Found") }, {}, "it does not exist, or this account cannot see"],
    ["a rate limit", { fault: refusal(429, "Slow down") }, {}, "is limiting this account's requests"],
    ["a server error", { fault: refusal(502, "Bad Gateway") }, {}, "refused the request"],
    ["a dropped connection", { fault: (response) => response.destroy() }, {}, "got no answer"],
    ["a proxy's sign-in page", { fault: answer("text/html", "<h1>Sign in</h1>") }, {}, "could not be read"],
    ["files that are counted and not listed", { diff: "", count: 3 }, {}, "It lists no files"]
  ])("%s is one error, and starts no server", async (_, request, env, words) => {
    const { box } = await mockForge(program, path, { ...CART, ...request })
    const { exit, stdout, stderr } = await box.run(["review", url, "--json"], { env })
    expect({ exit, stdout }).toEqual({ exit: 1, stdout: "" })
    expect(stderr).toContain(`Could not load ${url}: `)
    expect(stderr).toContain(words)
    expect(box.hasServer()).toBe(false)
  })
})
