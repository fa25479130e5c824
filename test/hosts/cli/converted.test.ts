import { readdirSync, readFileSync, statSync } from "node:fs"
import { join } from "node:path"
import { afterAll, expect, test } from "vitest"
import { expectFailure, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { answer, website } from "../../support/website.ts"

const project = sharingOneServer(afterAll)
const ARTICLE = readFileSync("test/fixtures/article.html", "utf8")

test("a page behind a password is converted and reviewed, and the password is kept nowhere", async () => {
  const site = await website({ "/tides": answer("text/html", ARTICLE) })
  const box = project()
  const typed = `http://ann:hunter2@127.0.0.1:${site.port}/tides`
  const review = await box.open(["annotate", "read", typed, "--static", "--json"])
  const reader = await person(review)
  await reader.comment("Which Monday?", { quote: "Monday" })
  await reader.send()
  const { stdout, stderr } = await review.done
  const { target, feedback } = JSON.parse(stdout)
  expect(target).toBe(`${site.origin}/tides`)
  expect(feedback).toContain(`# File Feedback\n\nURL: ${target}\n`)
  expect(feedback).toContain("refer to the text converted to Markdown")
  expect(feedback).toContain("(line 9)\n\nSection: Tide tables > This week")
  expect(site.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa("ann:hunter2")}`)

  const stored = readdirSync(box.dataDir, { recursive: true })
    .map((name) => join(box.dataDir, String(name)))
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "utf8") : []))
  const mistakes = [[typed], ["annotate", typed, "plan.md"], ["annotate", "http://ann:hunter2/@127.0.0.1/"]]
  const refusals = await Promise.all(mistakes.map((words) => box.run(words)))
  for (const refusal of refusals) expectFailure(refusal, 1)
  expect(JSON.stringify([stdout, stderr, stored, refusals])).not.toContain("hunter2")
})

test("the same URL continues its review, and only new text is a new revision", async () => {
  const site = await website({})
  const box = project()
  const opened = async (html: string) => {
    site.routes["/"] = answer("text/html", html)
    const { id, revision } = (await person(await box.open(["annotate", site.origin, "--static", "--no-wait"]))).view
    return [id, revision]
  }
  const [id] = await opened(ARTICLE)
  expect(await opened(ARTICLE.replace("visit", "another visit"))).toEqual([id, 1])
  expect(await opened(ARTICLE.replace("Monday", "Sunday"))).toEqual([id, 2])
})

test("a page that has no text without its scripts fails a strict gate, and names --jina", async () => {
  const site = await website({
    "/": answer(
      "text/html",
      "<noscript>Enable JavaScript to run this app.</noscript><div id=app>Loading…</div><script>start()</script>"
    )
  })
  const result = await project().run(["annotate", site.origin, "--static", "--gate", "--json", "--require-approval"])
  expectFailure(result, 2, "Failed to fetch URL: the page has no text", "--jina")
})

test("--markdown converts a file, and converts it again when it changes", async () => {
  const box = project({ "tides.HTML": ARTICLE })
  const review = await box.open(["annotate", "tides.HTML", "--markdown", "--gate"])
  const reader = await person(review)
  await reader.comment("Which Monday?", { quote: "Monday" })
  expect(await reader.copy()).toContain("(line 11)")
  expect(await reader.call("disk", { stamp: "" })).toMatchObject({ changes: [] })

  box.write("tides.HTML", ARTICLE.replace("<h2>", "<p>New.</p><h2>"))
  await expect(reader.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  expect(await reader.reload()).toMatchObject({ revision: 2, documents: [{ format: "markdown" }] })
  // A change that the conversion hides is still a change to what is approved.
  box.write("tides.HTML", ARTICLE.replace("<h2>", "<p>New.</p><script>other()</script><h2>"))
  await expect(reader.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  await reader.reload()
  await reader.approve()
  expect((await review.done).stdout).toMatch(/converted to Markdown.*\(line 13\)/s)
})

test.each([
  ["nested more than 500 deep", "<div>".repeat(2000)],
  ["no text in its HTML", "<div id=app></div><script>start()</script>"]
])("--markdown refuses a page with the reason: %s", async (reason, html) => {
  const result = await project({ "page.html": html }).run(["annotate", "page.html", "--markdown"])
  expectFailure(result, 1, "page.html", reason)
})
