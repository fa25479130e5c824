import { expect, it } from "vitest"
import { expectAccessible, expectLegible } from "../support/accessibility.ts"
import { button, commentBox, commentOn, send, thread, visit, writeComment } from "../support/browser.ts"
import { comment, dragOver, framed, marked, pick, selectionBar } from "../support/frame.ts"
import { site } from "../support/network.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sharedServer.ts"
import { inView } from "./diffSupport.ts"

const PAGE = `<!doctype html>
<html lang="en">
<head><title>Harbour</title><link rel="stylesheet" href="css/site.css"></head>
<body><main aria-label="Harbour">
  <h1>Harbour</h1>
  <p class="lead">Fish &amp; <b>chips</b> at dawn, and rest at dawn.</p>
  <button id="book" onclick="this.textContent = 'Booked'">Book a berth</button>
  <p id="tide"></p>
  <a href="notes.md">Notes</a>
</main><script type="module" src="/js/main.js"></script>
</body>
</html>
`
const SITE = {
  "index.html": `\ufeff${PAGE.replaceAll("\n", "\r\n")}`,
  "css/site.css": '@import "colours.css";',
  "css/colours.css": "h1 { color: rgb(0, 0, 128) }",
  "js/main.js":
    'import { tide } from "./tide.js"; localStorage.setItem("a", tide); document.querySelector("#tide").textContent = localStorage.getItem("a")',
  "js/tide.js": 'export const tide = "High at six, low at six."',
  "notes.md": "# Notes\n\nMind the reef.\n"
}

const opening = async (files = SITE, ...flags: Array<string>) => {
  const box = sandbox(files)
  const opened = await box.open(["annotate", "index.html", ...flags])
  return { box, opened, page: await visit(opened) }
}

it("lists the words that the page does not show, and takes comments on them in its source", async () => {
  const hiding = [
    "<!-- Drop the audit table -->",
    "<script>let url = 'https://harbour.test' // Mail the keys\n</script>",
    "<template>Sell the boat</template>",
    "<div hidden><p>Cut</p><p>the rope</p></div>",
    '<p style="color: white">Paint it out</p>',
    '<p style="position: absolute; left: -9999px">Far away</p>',
    '<div style="height: 0; overflow: hidden"><p>Folded flat</p></div>',
    "<p>Tide\u{e0047}\u{e006f}</p>"
  ]
  const plain =
    "<details><summary>More</summary><p>Charts</p></details><select aria-label=Size><option>One<option>Two</select>"
  const html = `${plain}${"<p>Calm water.</p>\n".repeat(200)}${hiding.join("\n<p>Seen.</p>\n")}`
  const box = sandbox({ "index.html": html })
  const opened = await box.open(["annotate", "index.html"])
  const page = await visit(opened)
  await button(page, "8 not shown").click()
  const entries = page.getByRole("list", { name: "In the source, and not shown" }).getByRole("button")
  expect((await entries.allTextContents()).slice(0, -1)).toEqual([
    "Comment <!-- Drop the audit table -->",
    "Comment // Mail the keys",
    "Hidden text <template>Sell the boat</template>",
    "Hidden text Cut</p><p>the rope",
    "Hidden text Paint it out",
    "Hidden text Far away",
    "Hidden text Folded flat"
  ])
  await expectAccessible(page)
  await entries.first().click()
  await inView(page.locator(".line", { hasText: "Drop the audit" }))
  await commentOn(page, "Drop the audit table", "No.")
  await page.keyboard.press("v")
  await framed(page).getByText("More").waitFor()
  await send(page)
  expect((await opened.done).stdout).toMatch(/\(line 201\).*Drop the audit table.*No\./s)
})

it("takes comments on source text, an element and a script's text, and keeps them through a reload", async () => {
  const { opened, page } = await opening()
  await framed(page).getByText("High at six").waitFor()
  expect(
    await framed(page)
      .locator("h1")
      .evaluate((h1) => getComputedStyle(h1).color)
  ).toBe("rgb(0, 0, 128)")

  await dragOver(page, ".lead", "& chips at")
  await page.keyboard.type("Too greasy.")
  await page.keyboard.press("Control+Enter")
  await thread(page, 1).waitFor()
  await pick(page, "#book")
  await comment(page, "Make it green.")
  await dragOver(page, "#tide", "six", 2)
  await button(page, "Comment").click()
  await commentBox(page).fill("Noon")

  await page.reload()
  await expect.poll(() => marked(page)).toEqual(["& chips at", "<button>", "six"])
  await expectAccessible(page)
  const highlights = ["comment", "replace", "delete", "sent", "selected"].map((name) => `plannotator-${name}`)
  await expectLegible(framed(page).locator(".lead"), highlights)
  await send(page)
  expect((await opened.done).stdout.split("\n\n").slice(2, -3).join("\n\n")).toBe(`## 1. Comment (line 6)

Selector: p.lead
Visible text: & chips at

\`\`\`
&amp; <b>chips</b> at
\`\`\`

> Too greasy.

## 2. Comment (line 7)

Selector: button#book
Visible text: Book a berth

\`\`\`
<button id="book" onclick="this.textContent = 'Booked'">Book a berth</button>
\`\`\`

> Make it green.

## 3. Comment

Selector: p#tide
Visible text: six
Occurrence 2 of that text in the element.
A script made or changed this, so it has no source lines.

> Noon`)
})

it("works by keyboard, follows a revision, and opens a linked document in place", async () => {
  const { box, opened, page } = await opening()
  await framed(page).getByText("High at six").click()
  await page.keyboard.press("Shift+U")
  await page.getByText("Nothing is unread.").waitFor()
  await page.keyboard.press("i")
  await page.getByText("use the arrow keys").waitFor()
  for (const key of ["ArrowDown", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key)
  await expect.poll(() => marked(page)).toEqual(["<p>"])
  await page.keyboard.press("Enter")
  await writeComment(page, "Shorter.")
  await page.keyboard.press("s")
  await selectionBar(page).waitFor()
  await page.keyboard.press("Delete")
  await thread(page, 2).getByText("Harbour").waitFor()

  box.write("index.html", PAGE.replace("<body>", "<body>\n<hr>\n"))
  await box.open(["annotate", "index.html", "--no-wait"])
  await thread(page, 1).getByText("line 8").waitFor()
  await framed(page).locator("hr").waitFor()
  await expect.poll(() => marked(page)).toEqual(["<p>", "Harbour"])

  await framed(page).getByRole("link", { name: "Notes" }).click()
  await page.getByRole("article").getByText("Mind the reef.").waitFor()
  expect((await person(opened)).view.documents).toHaveLength(2)
})

it("lets the page's script neither read the secret, nor write, nor decide", async () => {
  const { opened, page } = await opening({ ...SITE }, "--gate")
  await dragOver(page, ".lead", "dawn")
  await comment(page, "Mine.")
  await framed(page).locator("h1").click()
  const secret = opened.url.split("/").at(-2)
  const { view } = await person(opened)
  const click = { decision: "approved", request: view.request.id, revision: 1, verdicts: 0 }

  // It is even handed the link, to show that the secret is not the only thing that stops it.
  const learnt = await framed(page)
    .locator("body")
    .evaluate(
      async (_, { url, click }) => {
        const attempts = [
          () => parent.location.href,
          () => parent.document.title,
          () => fetch(`${url}api/decide`, { method: "POST", mode: "no-cors", body: JSON.stringify(click) })
        ]
        const outcomes = await Promise.allSettled(attempts.map(async (attempt) => attempt()))
        const spot = { span: { start: 0, end: 9 }, selector: "p", text: "Forged" }
        for (const value of ["x", "Delete", "a", "Alt+1", "Ctrl+Z", "Ctrl+Shift+Enter"]) {
          parent.postMessage({ type: "key", value }, "*")
          parent.postMessage({ type: "selected", spot }, "*")
          parent.postMessage({ type: "key", value }, "*")
        }
        for (const junk of [null, "decide", { type: "decide", ...click }, { type: "outline", headings: [null] }])
          parent.postMessage(junk, "*")
        const seen = [location.href, document.referrer, name, ...location.ancestorOrigins]
        return {
          outcomes: outcomes.map(({ status }) => status),
          seen: seen.join() + document.documentElement.outerHTML
        }
      },
      { url: opened.url, click }
    )
  expect(learnt.outcomes).toEqual(["rejected", "rejected", "rejected"])
  expect(learnt.seen).not.toContain(secret)
  await page.getByRole("link", { name: "(untitled)" }).waitFor()
  expect((await person(opened)).view).toEqual(view)
})

it("holds remote content back until a click, and says which files were not loaded", async () => {
  const remote = await site()
  const { page } = await opening({ ...SITE, "index.html": `<img src="${remote.origin}/a.png"><img src="gone.png">` })
  await button(page, "1 file not loaded").waitFor()
  await button(page, "Load remote content").waitFor()
  await expectAccessible(page, "iframe")
  expect(remote.requests).toEqual([])
  await button(page, "Load remote content").click()
  await expect.poll(() => remote.requests).toEqual(["/a.png"])
  await page.close()
  await remote.close()
})
