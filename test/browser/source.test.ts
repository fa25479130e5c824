import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, highlighted, send, visit, writeComment } from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

const review = async (name: string, text: string) => {
  const opened = await sandbox({ [name]: text }).open(["annotate", name])
  return { ...opened, page: await visit(opened) }
}

const clickNumber = (page: Page, number: number, modifiers: Array<"Shift"> = []) =>
  page.locator(`.line[data-n="${number}"]`).click({ position: { x: 8, y: 8 }, modifiers })

const copied = async (page: Page) => {
  await page.keyboard.press("Control+c")
  return page.evaluate(() => navigator.clipboard.readText())
}

it("shows a data file as highlighted lines, which are selected by their numbers or by key", async () => {
  const { page, done } = await review("ship.YAML", "# <b>Ship</b>\r\nname: Gull\r\n\r\ncrew:\r\n\t- Ann\r\nport: Hull")
  await page.locator(".hljs-attr").first().waitFor()
  await expectAccessible(page)
  await clickNumber(page, 5)
  await clickNumber(page, 2, ["Shift"])
  expect((await copied(page)).trimEnd()).toBe("name: Gull\n\ncrew:\n\t- Ann")
  await button(page, "Comment").click()
  await writeComment(page, "Lines")
  await clickNumber(page, 1)
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key)
  await writeComment(page, "Keys")
  await commentOn(page, "<b>Ship", "Selection")
  await send(page)
  expect((await done).stdout).toMatch(
    /line 1\).*\n<b>Ship\n.*lines 2–5\).*\nname: Gull\n\ncrew:\n\t- Ann\n.*line 6\).*\nport: Hull\n/s
  )
})

it.each([
  [
    "many lines",
    "big.log",
    `${"2024-05-01 12:00:00 INFO the tide is turning again\n".repeat(40_000)}last needle`,
    40_001
  ],
  ["one line", "big.json", `[${'{"tide":"turning","at":12},'.repeat(75_000)}"last needle"]`, 1]
])("finds, wraps and takes a comment at the end of 2 MB in %s", async (_shape, name, text, line) => {
  const { page, done } = await review(name, text)
  await page.locator("article .line").first().waitFor()
  // End goes to the text's end, though the rest was still to come.
  await page.keyboard.press("End")
  expect(await page.locator("article").getAttribute("aria-busy")).toBeNull()
  expect(await page.evaluate("find('last needle')")).toBe(true)
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
  await button(page, "Comment").click()
  await writeComment(page, "Found")
  await send(page)
  expect((await done).stdout).toMatch(new RegExp(`line ${line}\\).*\nlast needle\n`, "s"))
})

it("copies a very long line unbroken", async () => {
  const text = "word,".repeat(6000)
  const { page } = await review("a.csv", text)
  await clickNumber(page, 1)
  expect(await copied(page)).toBe(text)
})

it("switches between a document and its source with the same comments, in the same place", async () => {
  const sections = Array.from({ length: 200 }, (_, n) => `## Part ${n}\n\nSome **bold ${n}** words.\n`)
  const { page } = await review("a.md", sections.join("\n"))
  await commentOn(page, "bold 150", "Why?", { to: "words" })
  await page.getByRole("navigation").getByText("Part 150").click()
  const topOf = async (selector: string) =>
    (await page.locator(selector, { hasText: "Part 150" }).boundingBox())?.y ?? 0
  const before = await topOf("h2")
  await page.keyboard.press("v")
  expect(Math.abs((await topOf(".line")) - before)).toBeLessThan(80)
  await expect.poll(() => highlighted(page)).toEqual(["**bold 150** words"])
  await page.keyboard.press("v")
  expect(Math.abs((await topOf("h2")) - before)).toBeLessThan(80)
  await expect.poll(() => highlighted(page)).toEqual(["bold 150 words"])
})
