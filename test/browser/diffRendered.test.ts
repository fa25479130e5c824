import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, highlighted, send, thread, writeComment } from "../support/browser.ts"
import { png } from "../support/pictures.ts"
import { repository } from "../support/repository.ts"
import { file, inView, line, reviewed } from "./diffSupport.ts"

const FILLER = Array.from({ length: 40 }, (_, n) => `Paragraph number ${n} stays.\n\n`).join("")
const guide = (wait: string, end: string): string =>
  `# Guide\r\n\r\nAn upload **waits ${wait} seconds** between tries.\r\n\r\n${FILLER}${end}\n`

test("a Markdown file is rendered with its word marks, and both views have the same threads", async () => {
  const repo = repository({ "guide.md": guide("five", "Ask us if it fails."), "z.ts": "a\n" })
  repo.change({ "guide.md": guide("ninety", "Ask us if it fails twice."), "z.ts": "b\n" })
  const { page, opened } = await reviewed(repo)
  const section = file(page, "guide.md")
  const text = section.getByRole("document")
  expect(await button(file(page, "z.ts"), "Show it rendered").count()).toBe(0)
  await line(section, "old", 3).locator(".sign").click()
  await writeComment(page, "On the old line")
  await line(section, "new", 85).locator(".sign").click()
  await writeComment(page, "On the last line")

  await button(section, "Show it rendered").click()
  await text.getByRole("heading", { name: "Guide" }).waitFor()
  await expect
    .poll(() => text.locator("ins.mark").allTextContents())
    .toEqual(["ninety", expect.stringMatching(/twice/)])
  expect(await text.locator("del.mark").getAttribute("data-ghost")).toBe("five")
  await thread(page, 1).getByText("waits five seconds").waitFor()
  await section.getByRole("complementary").getByText("On the last line").waitFor()
  await commentOn(page, "ninety seconds", "Too long")
  await commentOn(page, "number 20", "Far from any hunk")
  await expect.poll(() => highlighted(page)).toEqual(["Ask us if it fails twice.", "ninety seconds", "number 20"])
  await expectAccessible(page)

  await text.getByText("number 20").click({ position: { x: 2, y: 8 } })
  await page.keyboard.press("n")
  await inView(text.getByText("twice"))
  await page.reload()
  await text.locator("ins.mark").first().waitFor()

  await button(section, "Show it rendered").click()
  await expect
    .poll(() => line(section, "new", 3).locator(".commented").allTextContents())
    .toEqual(["ninety", " seconds"])
  await line(section, "new", 45).waitFor()
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toMatch(/line 3\).*ninety seconds.*Too long.*line 45\).*number 20.*Far from any hunk/s)
})

test("a configured extension is rendered, with the picture of the commit that is in view", async () => {
  const repo = repository({ "a.qmd": "One\n", "a.png": png(50, 50) })
  repo.write("../data/config.json", '{ "markdownExtensions": ["qmd"] }')
  repo.git("switch", "-qc", "topic")
  repo.commit({ "a.qmd": "Two ![](a.png) ![](gone.png)\n" })
  repo.change({ "a.png": png(70, 50) })
  const { page } = await reviewed(repo)
  await button(page, "Show it rendered").click()
  const text = page.getByRole("document", { name: "a.qmd" })
  const widths = () =>
    text.locator("img").evaluateAll((all: Array<HTMLImageElement>) => all.map((one) => one.naturalWidth))
  await expect.poll(widths).toEqual([70])
  await page.keyboard.press(".")
  await expect.poll(widths).toEqual([50])
})
