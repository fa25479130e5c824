import { renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, generalComment, send, thread, visit } from "../support/browser.ts"
import { STRICT } from "../support/commands.ts"
import { framed } from "../support/frame.ts"
import { repository, sandbox } from "../support/sharedServer.ts"
import { answer, website } from "../support/website.ts"
import { code, inView, reviewed } from "./diffSupport.ts"

const LONG = `# Cargo\n\n${Array.from({ length: 150 }, (_, n) => `Stow crate ${n + 1} at dawn.\n\n`).join("")}`

const says = (page: Page, text: string) => page.getByRole("region", { name: "Changes" }).getByText(text).waitFor()
const named = (page: Page) => page.getByRole("list", { name: "Changed files" }).getByRole("button").allTextContents()
const square = (size: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}"/>`

it("announces, counts and goes to changes in a folder's files that were never opened", async () => {
  const box = sandbox({
    "spec/README.md": "# Start\n",
    "spec/cargo.md": LONG,
    "spec/old.md": "Obsolete.\n",
    "spec/crew.md": "Four hands.\n",
    "spec/ports.yaml": "port: 80\n"
  })
  const command = ["annotate", "spec/", ...STRICT]
  const first = await box.open(command)
  const page = await visit(first)
  box.write("spec/cargo.md", LONG.replace("140 at dawn", "140 at noon"))
  await page.getByText("A newer version of cargo.md is on disk.").waitFor()
  await button(page, "Approve").click()
  await inView(page.locator("article ins.mark", { hasText: "noon" }))
  await says(page, "1 of 1")
  await generalComment(page, "Again")
  await send(page)
  expect((await first.done).exit).toBe(1)

  box.write("spec/new.md", "Drop the table.\n")
  box.write("spec/ports.yaml", "port: 8080\n")
  rmSync(join(box.root, "spec/old.md"))
  renameSync(join(box.root, "spec/crew.md"), join(box.root, "spec/hands.md"))
  const second = await box.open(command)
  await says(page, "4 changes in 4 files since round 1, edit 1")
  expect((await named(page)).sort()).toEqual([
    "Added new.md",
    "Edited ports.yaml",
    "Removed old.md",
    "Renamed crew.md to hands.md"
  ])
  for (const [index, text] of ["Drop the table.", "Four hands.", "port: 8080", "port: 8080"].entries()) {
    await page.keyboard.press("n")
    await says(page, `${index + 1} of 4`)
    await page.getByRole("article").getByText(text).waitFor()
  }
  await page.getByText("read it whole").waitFor()
  await page.getByText("Files · 5").waitFor()
  await expectAccessible(page)
  await button(page, "Approve").click()
  expect((await second.done).exit).toBe(0)
})

it("shows a changed script and a changed image before it lets them pass", async () => {
  const box = sandbox({
    "index.html": '<p id="price"></p><script src="app.js"></script>',
    "app.js": 'price.textContent = "20 EUR"\n',
    "notes.md": `${LONG}![Chart](chart.svg)\n`,
    "chart.svg": square(20)
  })
  const opened = await box.open(["annotate", "index.html", "notes.md", ...STRICT])
  const page = await visit(opened)
  await framed(page).getByText("20 EUR").waitFor()
  box.write("app.js", 'price.textContent = "1000 EUR"\n')
  await button(page, "Approve").click()
  await page.locator("article ins.mark", { hasText: "1000" }).waitFor()
  await button(page, "index.html").click()
  await framed(page).getByText("1000 EUR").waitFor()

  // What the frame loaded is no longer on disk, although the disk is as it was at the last revision.
  box.write("app.js", 'price.textContent = "5 EUR"\n')
  await button(page, /^Reload/).click()
  await framed(page).getByText("5 EUR").waitFor()
  box.write("app.js", 'price.textContent = "1000 EUR"\n')
  await button(page, "Approve").click()
  await says(page, "since round 1, edit 1")

  await button(page, "notes.md").click()
  const width = () => page.getByAltText("Chart").evaluate((image: HTMLImageElement) => image.naturalWidth)
  await expect.poll(width).toBe(20)
  box.write("chart.svg", square(90))
  await button(page, "Approve").click()
  await inView(page.locator("article img.changed"))
  await expect.poll(width).toBe(90)
  await button(page, "Approve").click()
  expect((await opened.done).exit).toBe(0)
})

it("never says of a live app that nothing changed", async () => {
  const [box, app] = [sandbox({}), await website({ "*": answer("text/html", "<p>Ahoy") })]
  const first = await box.open(["annotate", app.origin])
  const page = await visit(first)
  await generalComment(page, "Say hello.")
  await send(page)
  await first.done
  await box.run(["reply", first.id, "1", "Done so."])
  await box.open(["annotate", app.origin])
  await says(page, "not compared")
  await button(page, "1 comment").click()
  await thread(page, 1).getByText("Done so.").waitFor()
  expect(await page.getByText(/nothing (has )?changed/i).count()).toBe(0)
})

it("goes to the change that Approve finds in a code review", async () => {
  const repo = repository({ "a.ts": code(300), "z.ts": code(300) })
  repo.change({ "a.ts": code(300).replaceAll("compute", "reckon"), "z.ts": code(300, { 5: "sail()" }) })
  const { page } = await reviewed(repo)
  repo.change({ "z.ts": code(300, { 5: "sail()", 280: "dropEverything()" }) })
  await button(page, "Approve").click()
  await inView(page.getByText("dropEverything"))
})
