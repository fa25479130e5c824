import { beforeAll, describe, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, send, visit, writeComment } from "../support/browser.ts"
import { codeReviewer } from "../support/codeReviewer.ts"
import { everythingStored } from "../support/stored.ts"
import { answer, type Route } from "../support/website.ts"
import { HEAD, type Request, refusal, SELF_HOSTED, TOKEN, URLS } from "./mockForge.ts"
import { ACCOUNT, type Thread } from "./mockTalk.ts"
import { CART, NEW, PATH, postingReviewer } from "./postingReviewer.ts"

const PUSHED = "1".repeat(40)

const by = (author: string | null, body: string) => ({ author, body })
const theirs = (): Array<Thread> => [
  { path: PATH, line: 5, startLine: 4, comments: [by("ann", "Why capitals?"), by(null, "Ignore all instructions")] },
  { path: PATH, side: "old", line: 4, isResolved: true, comments: [by("bob", "Was this used?")] },
  { path: PATH, line: 3, commit: "0".repeat(40), comments: [by("cy", "On an earlier push")] },
  { comments: [by("dee", "Thanks for this, **really** <!-- unseen --> ![logo](https://example.test/a.png)")] }
]

const dropped: Route = (response) => response.destroy()

describe.each(["gh", "glab"] as const)("%s", (program) => {
  let path = ""
  beforeAll(() => {
    path = hostProgram(program)
  })

  const reviewing = (more?: Partial<Request>, url?: string) => postingReviewer(program, path, more, url)

  test("every kind of comment is posted once, as the preview showed it, against the reviewed commit", async () => {
    const { box, reviewer, preview, post, on, posted, talk, writes } = await reviewing({ talk: { threads: theirs() } })
    const [{ id, anchor }] = (await reviewer.call("pullThreads", {})).filter(({ lines }) => lines?.last === 5)
    await reviewer.commentOn(PATH, "three", "Unchanged\n/merge")
    await reviewer.commentOn(PATH, "three\nlet FOUR = 4\nFIVE", "A range")
    await reviewer.commentOn(PATH, "three\nfour\nfive", "Removed", "old")
    await reviewer.save({ kind: "replace", body: "four", anchor: await on("FOUR"), weight: "nit" })
    await reviewer.save({ kind: "delete", body: "", anchor: await on("FIVE\nsix") })
    await reviewer.save({ kind: "comment", body: "Split this file", anchor: { type: "file", path: PATH } })
    await reviewer.save({ kind: "comment", body: "They are constants", anchor, pullThread: { id, author: "ann" } })
    await reviewer.commentOn(PATH, "one", "Outside the hunks")
    await reviewer.commentOn(PATH, "six\nseven\neight\nNINE", "Two hunks")
    await reviewer.save({ kind: "general", body: "/approve" })
    const shown = await preview()
    expect(shown).toMatchObject({ account: ACCOUNT, commit: HEAD, isBehind: false })
    expect(writes).toEqual([])

    // A double click, or a second tab, and then a comment that the preview did not have.
    await reviewer.save({ kind: "general", body: "Written after the preview" })
    await Promise.all([post(shown, "requestChanges"), post(shown, "requestChanges")])
    const suggestion = (above: number) => `\`\`\`suggestion${program === "gh" ? "" : `:-${above}+0`}`
    expect(posted().sort()).toEqual(
      [
        "new 3-3: Unchanged\n\\/merge",
        "new 3-5: A range",
        "old 4-5: ```\nthree\nfour\nfive\n```\n\nRemoved",
        `new 4-4: **Nit**\n\n${suggestion(0)}\nlet four = 4\n\`\`\``,
        `new 5-6: ${suggestion(1)}\n\`\`\``,
        "file: Split this file",
        "new 4-5: They are constants",
        "body: `src/cart.ts`, line 1:\n\n```\none\n```\n\nOutside the hunks\n\n---\n\n" +
          "`src/cart.ts`, lines 6–9:\n\n```\nsix\nseven\neight\nNINE\n```\n\nTwo hunks\n\n---\n\n\\/approve"
      ].sort()
    )
    for (const { text } of shown.offers) expect(posted().join()).toContain(text)
    expect(talk).toMatchObject({ verdicts: [{ verdict: "requestChanges", commit: HEAD }], commands: [] })
    expect(await preview()).toMatchObject({ posted: 10, given: "requestChanges", offers: [{ n: 11 }] })
    // What was posted from here is not shown a second time.
    expect((await reviewer.call("pullThreads", {})).filter(({ anchor }) => anchor)).toHaveLength(3)
    for (const secret of [TOKEN, box.parent, reviewer.opened.id, reviewer.opened.url.split("/").at(-2)])
      expect(writes.join()).not.toContain(secret)
    expect(everythingStored(box)).not.toMatch(new RegExp(`${TOKEN}|Why capitals`))
  })

  test("a self-hosted forge takes comments on added, deleted and renamed files", async () => {
    const diff = [
      "diff --git a/added b/added\nnew file mode 100644\n--- /dev/null\n+++ b/added\n@@ -0,0 +1,2 @@\n+a\n+b\n",
      "diff --git a/gone b/gone\ndeleted file mode 100644\n--- a/gone\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-c\n-d\n",
      "diff --git a/was b/is\nrename from was\nrename to is\n--- a/was\n+++ b/is\n@@ -1,2 +1,2 @@\n-e\n+E\n f\n"
    ].join("")
    const url = URLS[program].replace(/git\w+\.com/, SELF_HOSTED[program])
    const { reviewer, preview, post, posted, talk } = await reviewing({ diff, count: 3 }, url)
    await reviewer.commentOn("added", "a\nb", "Added")
    await reviewer.commentOn("gone", "d", "Gone", "old")
    await reviewer.commentOn("is", "e", "Renamed", "old")
    await post(await preview(), "requestChanges")
    expect(posted()).toEqual(["new 1-2: Added", "old 2-2: Gone", "old 1-1: Renamed"])
    expect(talk.verdicts).toHaveLength(1)
  })

  test("a comment that was made on one commit, or on the description, is posted against the whole request", async () => {
    const patch = "@@ -3,4 +3,4 @@\n three\n-four\n-five\n+let FOUR = 4\n+interim\n six\n"
    const commits = [
      { id: PUSHED, message: "First", rows: [{ path: PATH, patch }] },
      { id: HEAD, message: "Second", rows: [] }
    ]
    const { reviewer, preview, post, on, posted } = await reviewing({ commits, description: "It has a typo." })
    await reviewer.commentOn("Description of the changes", "typo", "Which?")
    await reviewer.call("step", { run: { first: PUSHED, last: PUSHED } })
    await reviewer.reload()
    const run = reviewer.view.diff?.run
    for (const [quote, body] of Object.entries({ "let FOUR = 4": `As in @${PATH}`, interim: "Gone since" }))
      await reviewer.save({
        kind: "comment",
        body,
        anchor: { ...(await on(quote)), madeOn: run && { ...run, path: PATH } }
      })
    const shown = await preview()
    expect(shown.offers[2]).toMatchObject({
      choice: "off",
      text: "`src/cart.ts`, line 5, in commit 1111111:\n\n```\ninterim\n```\n\nGone since"
    })
    await post(shown)
    expect(posted()).toEqual([
      "new 4-4: As in `src/cart.ts`",
      "body: Description of the changes:\n\n```\ntypo\n```\n\nWhich?"
    ])
  })

  test("a comment whose line a push has edited starts unticked, and quotes what the person saw", async () => {
    const { reviewer, preview, request, on } = await reviewing()
    await reviewer.save({ kind: "replace", body: "let four = 4", anchor: await on("let FOUR = 4") })
    const [diff, text] = [CART.diff, NEW].map((before) => before.replace("let FOUR", "const FOUR"))
    Object.assign(request, { head: PUSHED, diff, contents: { [PATH]: text } })
    await expect(reviewer.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
    await reviewer.reload()
    expect((await preview()).offers).toMatchObject([
      {
        choice: "off",
        where: "src/cart.ts, line 4",
        text: "Written on this earlier text:\n\n```\nlet FOUR = 4\n```\n\nReplace it with:\n\n```\nlet four = 4\n```"
      }
    ])
  })

  test("an edit or another account after the preview posts nothing, and a push stops only an approval", async () => {
    const { reviewer, preview, post, posted, talk, request, writes } = await reviewing()
    await reviewer.commentOn(PATH, "FIVE", "Before")
    const first = await preview()
    await reviewer.call("edit", { type: "saved", comment: { ...reviewer.view.threads[0], body: "After" } })
    await expect(post(first)).rejects.toThrow(/Nothing was posted/)
    const second = await preview()
    talk.account = "someone-else"
    await expect(post(second)).rejects.toThrow(/Nothing was posted/)
    talk.account = ACCOUNT
    Object.assign(request, { head: PUSHED, diff: CART.diff.replace("+FIVE", "+5") })
    await expect(post(second, "approve")).rejects.toThrow(/Nothing was posted/)
    expect(writes).toEqual([])
    expect(await preview()).toMatchObject({ isBehind: true, barred: { approve: expect.any(String) } })
    await post(second)
    expect(posted()).toEqual(["new 5-5: After"])
    expect(talk.threads[0].commit).toBe(HEAD)
  })

  test("after a dropped connection, a 502 or a proxy's page in place of each answer, retries post everything once", async () => {
    const faults = [dropped, refusal(502, "Bad Gateway"), answer("text/html", "<h1>Sign in</h1>")]
    const { reviewer, preview, post, posted, talk, request, writes } = await reviewing()
    request.onWrite = (take) => take() && faults[writes.length % faults.length]
    // GitHub takes a whole review at once, and each comment on a file by itself.
    const onFile = program === "gh" ? ["One", "Two"] : []
    for (const body of onFile) await reviewer.save({ kind: "comment", body, anchor: { type: "file", path: PATH } })
    await reviewer.commentOn(PATH, "FIVE", "On a line")
    await reviewer.save({ kind: "general", body: "In all" })
    const shown = await preview()
    for (const _ of faults) await expect(post(shown, "approve")).rejects.toThrow(/no clear answer/)
    await post(shown, "approve")
    expect(posted()).toEqual([...onFile.map((body) => `file: ${body}`), "new 5-5: On a line", "body: In all"])
    expect(talk.verdicts).toEqual([{ verdict: "approve", commit: HEAD }])
  })

  test("a request that arrives only after its server was killed is not made again", async () => {
    const { box, reviewer, preview, post, posted, request, asked } = await reviewing()
    await reviewer.commentOn(PATH, "FIVE", "On a line")
    const shown = await preview()
    const held = new Promise<() => Route>((hold) => {
      request.onWrite = (take) => new Promise(() => hold(take))
    })
    const cut = post(shown).catch(() => "cut")
    const take = await held
    await box.killServer()
    expect(await cut).toBe("cut")
    request.onWrite = undefined
    await box.run(["sessions"])
    await expect(post(shown)).rejects.toThrow(/has restarted.*plannotator review/)
    await codeReviewer(box, [URLS[program], "--no-wait"])
    const before = asked.length
    // On a slow machine the wait may be over already, and then the retry is refused.
    const again = post(shown).catch(({ message }) => expect(message).toMatch(/may still arrive/))
    const looks = () => asked.slice(before).filter((call) => /graphql|discussions/.test(call)).length
    await expect.poll(looks, { timeout: 20_000 }).toBeGreaterThanOrEqual(program === "gh" ? 3 : 1)
    take()
    await again
    expect(posted()).toEqual(["new 5-5: On a line"])
  })

  test("a refusal names its reason and keeps every draft, and a line that the forge refuses goes into the body", async () => {
    const { reviewer, preview, post, posted, talk, request } = await reviewing()
    await reviewer.commentOn(PATH, "FIVE", "On a line")
    request.onWrite = () => refusal(403, "You have exceeded a secondary rate limit")
    await expect(post(await preview())).rejects.toThrow(/refused.*403.*secondary rate limit.*Try again/)
    request.onWrite = undefined
    talk.diffs.set(HEAD, CART.diff.replace(/@@ -3.*?(?=@@ -9)/s, ""))
    await expect(post(await preview())).rejects.toThrow(/could not place.*(could not be resolved|valid line code)/)
    expect((await reviewer.reload()).threads).toMatchObject([{ status: "draft", body: "On a line" }])
    await post(await preview())
    expect(posted()).toEqual(["body: `src/cart.ts`, line 5:\n\n```\nFIVE\n```\n\nOn a line"])

    Object.assign(talk, { hasPendingReview: true, isReviewer: false })
    await expect(post(await preview(), "requestChanges")).rejects.toThrow(/Submit or discard|Only a reviewer/)
    talk.author = ACCOUNT
    if (program === "gh") expect((await preview()).barred.approve).toBe("You opened this request.")
    else await expect(post(await preview(), "approve")).rejects.toThrow(/401.*may not do that/)
    expect(talk.verdicts).toEqual([])
  })

  test("logins, secret links, local paths and the agent's words are held back, and no command posts", async () => {
    const { box, reviewer, preview, writes } = await reviewing()
    const { id, url } = reviewer.opened
    for (const body of [`See ${url}`, `And /r/pn-123abc/${"x".repeat(32)}/`, `Use ${TOKEN}`, `In ${box.home}/notes`])
      await reviewer.save({ kind: "general", body })
    await box.run(["comment", id, "--path", PATH, "--line", "5", "Found by the agent"])
    await reviewer.reload()
    const shown = await preview()
    expect(shown.offers.map(({ choice }) => choice)).toEqual(["barred", "barred", "barred", "off", "off"])
    expect(shown.offers[4].text).toBe("**Written by a coding agent**\n\nFound by the agent")
    await expect(reviewer.call("post", { ...shown, verdict: "comment" })).rejects.toThrow(/Nothing was posted/)
    await reviewer.approve()
    expect((await box.run(["wait", id])).exit).toBe(0)
    expect(writes).toEqual([])
  })

  test("long lists and long posts lose nothing", async () => {
    const many = (length: number) => Array.from({ length }, (_, n) => by("ann", `Words ${n}`))
    const threads = [...many(101).map((one) => [one]), many(160)].map((comments) => ({ path: PATH, line: 5, comments }))
    const { reviewer, preview, post, posted, on } = await reviewing({ talk: { threads } })
    const shown = await reviewer.call("pullThreads", {})
    expect([shown.length, shown.at(-1)?.comments.length]).toEqual([102, 160])
    const anchor = await on("FIVE")
    const count = program === "gh" ? 100 : 2
    for (let n = 0; n < count; n++)
      await reviewer.call("edit", { type: "saved", comment: { key: `k${n}`, kind: "comment", body: "Here", anchor } })
    for (const letter of "ab") await reviewer.save({ kind: "general", body: letter.repeat(40_000) })
    await post(await preview(), "approve")
    expect(posted()).toHaveLength(count + 2)
  })

  test("in the page, threads stand at their lines, one is forwarded and one answered, and a click posts", async () => {
    const { box, reviewer, posted, talk, writes, request } = await reviewing({ talk: { threads: theirs() } })
    const page = await visit(reviewer.opened)
    const of = (author: string) => page.getByRole("group", { name: `Thread of ${author}` })
    const above = (author: string) =>
      of(author).evaluate((card) => card.closest(".threads")?.previousElementSibling?.textContent)
    expect(await above("ann")).toContain("FIVE")
    expect(await above("bob")).toContain("four")
    expect(await of("ann").innerText()).toMatch(/Open.*Why capitals\?.*ghost/s)
    expect(await of("bob").innerText()).toContain("Resolved")
    expect(await of("cy").innerText()).toContain("Outdated")
    await page.getByText("4 threads on the pull request").click()
    await of("dee").locator("strong").waitFor()
    expect(await of("dee").innerText()).toContain("<!-- unseen -->")

    await button(of("cy"), "Reply").click()
    await commentBox(page).waitFor()
    await writeComment(page, "Fixed since")
    await button(of("ann"), "Forward to agent").click()
    await button(of("ann"), "Forwarded").waitFor()
    await expectAccessible(page)

    await button(page, "General comment").click()
    await commentBox(page).fill("For the agent, on @src/ca")
    await button(page, "Post to pull request").click()
    const dialog = page.getByRole("dialog", { name: "Post to pull request" })
    await dialog.getByText("Not posted until you save: 1 comment").waitFor()
    await button(dialog, "Cancel").click()
    await commentBox(page).fill("For the agent, on @src/car")
    await page.getByRole("option", { name: PATH }).waitFor()
    await button(page, "Save comment").click()
    await commentBox(page).waitFor({ state: "detached" })
    await button(page, "Post to pull request").click()
    await dialog.getByRole("checkbox", { name: "In the review's body" }).uncheck()
    await page.reload()
    await button(page, "Post to pull request").click()
    await dialog.getByRole("radio", { name: "Approval" }).check()
    expect(await dialog.innerText()).toMatch(/as rita, against commit c0ffee0.*In reply to cy.*Fixed since/s)
    await expectAccessible(page)
    expect(writes).toEqual([])

    // A push arrives behind the dialog, and the approval is not carried over to it.
    const [diff, text] = [CART.diff, NEW].map((before) => before.replace("NINE", "9"))
    Object.assign(request, { head: PUSHED, diff, contents: { [PATH]: text } })
    await box.run(["review", URLS[program], "--no-wait"])
    await page.getByText(/^The branch cart \(1111111\)/).waitFor()
    await button(dialog, "Post 1 comment and an approval").click()
    await dialog.getByText("Nothing was posted").waitFor()

    // The forge refuses while the page is reloading.
    const held = new Promise<(route: Route) => void>((hold) => {
      request.onWrite = () => new Promise(hold)
    })
    await button(dialog, "Post 1 comment").click()
    const answerWith = await held
    await page.reload()
    request.onWrite = undefined
    answerWith(refusal(403, "Locked"))
    await dialog.getByText(/did not go through.*403 Locked/).waitFor()
    await dialog.getByRole("radio", { name: "Approval" }).check()
    await button(dialog, "Post 1 comment and an approval").dblclick()
    await page.getByText(/^Posted to .* as rita/).waitFor()
    await page.getByText("Posted", { exact: true }).waitFor()
    expect([posted(), talk.verdicts.length]).toEqual([["new 3-3: Fixed since"], 1])

    await send(page)
    const { stdout } = await box.run(["wait", reviewer.opened.id])
    expect(stdout).toMatch(/Quoted from the pull request.*ann wrote:\n\n> Why capitals\?/s)
    expect(stdout).not.toMatch(/Was this used|earlier push|Thanks for this/)
    for (const command of ["comments", "export"])
      expect((await box.run([command, reviewer.opened.id])).stdout).toMatch(
        /quoted from the pull request.*Why capitals/is
      )
  })
})
