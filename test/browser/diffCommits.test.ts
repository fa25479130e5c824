import { expect, test } from "vitest"
import { button, send, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, line, reviewed } from "./diffSupport.ts"

test("keys step through the commits, and comments on one and on its message reach the agent", async () => {
  const repo = repository({ "src/a.ts": code(20), "same.md": "# Same\n\nAs ever.\n" })
  repo.git("switch", "--create", "feature")
  repo.commit({ "src/a.ts": code(20, { 10: "const value10 = guess(10)" }) }, "Guess ten\n\nIt is quicker.")
  const id = repo.git("rev-parse", "HEAD").slice(0, 7)
  repo.commit({ "src/a.ts": `// Values\n${code(20, { 10: "const value10 = guess(10)" })}` }, "Add a heading")
  repo.change({ "notes.txt": "later\n" })
  const { page, opened } = await reviewed(repo, ["src/"])
  await page.getByText("The filter hides 1 of 2 files").waitFor()
  await button(page, "Show all files").click()
  const title = page.locator(".diff-summary strong")

  await page.keyboard.press(".")
  await expect.poll(() => title.innerText()).toBe(`Commit ${id} "Guess ten"`)
  await page.getByText("This view leaves out changes in 2 files").waitFor()
  await line(file(page, "src/a.ts"), "new", 10).locator(".sign").click()
  await writeComment(page, "Do not guess.")
  await button(page, "Uncommitted changes").click()
  await button(page, "1 comment").waitFor()
  expect(await page.getByText("Do not guess.").count()).toBe(0)
  await page.getByRole("button", { name: "Guess ten" }).click()
  await line(file(page, `Message of commit ${id}`), "new", 3)
    .locator(".sign")
    .click()
  await writeComment(page, "By how much?")

  await page.getByRole("button", { name: "Add a heading" }).dblclick()
  await expect.poll(() => title.innerText()).toContain("Add a heading")
  await button(page, `Unfold the message of ${id}`).waitFor()
  await page.keyboard.press(">")
  await expect.poll(() => title.innerText()).toContain('"Add a heading" and the uncommitted changes')
  await page.keyboard.press("=")
  await file(page, "src/a.ts").locator(".row:has([data-new='11']) + .threads").getByText("Do not guess.").waitFor()
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toContain(`## src/a.ts\n\n### 1. Comment (line 11)\n\nMade on commit ${id} "Guess ten".`)
  expect(stdout).toContain(`## Message of commit ${id}\n\n### 2. Comment (line 3)\n\n\`\`\`\nIt is quicker.`)

  const whole = await repo.open(["review", "same.md"])
  await page.goto(whole.url)
  await line(file(page, "same.md"), "new", 3).waitFor()
  await button(page, "Show it rendered").click()
  await page.getByRole("heading", { name: "Same", exact: true }).waitFor()
})
