import { expect, test } from "vitest"
import { button, send, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, reviewed } from "./diffSupport.ts"

test("the filter narrows the diff, counts what it hides, and loses none of it", async () => {
  const repo = repository({})
  repo.change({ "docs/a.txt": code(40), "src/b.ts": code(40), "src/c.ts": code(40), "test/src/d.ts": code(40) })
  const { page, opened } = await reviewed(repo)
  const drawn = () => page.locator(".file h2").allTextContents()
  const filter = page.getByLabel("Filter files")
  await line(file(page, "docs/a.txt"), "new", 2).locator(".sign").click()
  await writeComment(page, "On a hidden file")

  await filter.fill("./src/")
  await page.getByRole("banner").getByText("The filter hides 2 of 4 files, with 1 comment.").waitFor()
  await expect.poll(drawn).toEqual(["src/b.ts", "src/c.ts"])
  await page.getByLabel("Search the changes").fill("value40 ")
  await page.getByText("1 of 2 · 2 files not searched").waitFor()
  await page.keyboard.press("Escape")

  // Going to a hidden comment brings its file back.
  await file(page, "src/b.ts").getByRole("heading").click()
  await page.keyboard.press("j")
  await inView(page.getByText("On a hidden file"))
  expect(await filter.inputValue()).toBe("")

  await filter.fill("d.ts")
  await filter.press("Enter")
  await expect.poll(drawn).toEqual(["test/src/d.ts"])
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
  await button(page, "Show all files").click()
  await file(page, "src/c.ts").waitFor()
  await inView(line(file(page, "test/src/d.ts"), "new", 1))

  await filter.fill("nothing")
  await page.reload()
  await page.getByText("No changed file matches the filter.").waitFor()
  await send(page)
  expect((await opened.done).stdout).toContain("On a hidden file")
})
