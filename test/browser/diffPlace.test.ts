import type { Locator, Page, Route } from "playwright-core"
import { expect, test } from "vitest"
import { button } from "../support/browser.ts"
import { person } from "../support/person.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, likeOldSafari, line, reviewed, staysAt, topOf } from "./diffSupport.ts"

const LONG = "aLongArgumentThatWraps, ".repeat(9)

const files = (text: (name: string) => string) =>
  Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`f${n + 10}.ts`, text(`f${n + 10}`)]))

/** Its lines wrap, so every file is taller than the page guesses. */
const wrapping = () => {
  const repo = repository(files(() => code(90)))
  repo.change(files((name) => code(90, { 5: `${name}(${LONG})`, 45: `${name}(${LONG})`, 85: `${name}(${LONG})` })))
  return repo
}

const openFile = async (page: Page, path: string): Promise<Locator> => {
  await page
    .locator(".file-tree .rows")
    .evaluate((list, row) => list.scrollTo(0, row * 28), Number(path.slice(1, 3)) - 10)
  await page.getByRole("navigation").getByTitle(path).click()
  await inView(line(file(page, path), "new", 45))
  // A click ends the page's hold on where it went.
  await file(page, path).getByRole("heading").click()
  return file(page, path)
}

test.each(["with", "without"])("%s scroll anchoring, scrolling up moves lines by just that much", async (anchoring) => {
  const { page } = await reviewed(wrapping())
  if (anchoring === "without") await likeOldSafari(page)
  await openFile(page, "f54.ts")
  const jumps = await page.evaluate(async () => {
    const jumps: Array<number> = []
    for (let step = 0; step < 25; step++) {
      const row = [...document.querySelectorAll(".row")].find((one) => one.getBoundingClientRect().top > 200) as Element
      const before = row.getBoundingClientRect().top
      scrollBy(0, -400)
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame)
      jumps.push(row.getBoundingClientRect().top - before - 400)
    }
    return jumps.filter((jump) => Math.abs(jump) > 2)
  })
  expect(jumps).toEqual([])
  // Colours wait while the lines fly past, and then come.
  await page.locator(".file[data-current] .hljs-keyword").first().waitFor()

  await page.evaluate(() => scrollTo(0, 3000))
  await page.waitForFunction(() => {
    const box = document.querySelector(".file[data-current]")?.getBoundingClientRect()
    return box && box.top < 200 && box.bottom > 130
  })
})

test("a reload and a panel keep the line, the context that was expanded, folds and Full diff", async () => {
  const repo = wrapping()
  const { page, opened } = await reviewed(repo)
  const reviewer = await person(opened)
  await reviewer.comment("Once more.")
  await reviewer.send()
  repo.change({ "f10.ts": code(90, { 5: "again()" }) })
  await repo.run(["review", "--no-wait"])
  await page.locator("[aria-pressed=true]").getByText("Since last look").waitFor()
  await button(page, "Full diff").click()

  await button(await openFile(page, "f47.ts"), "Fold").click()
  await button(file(page, "f48.ts"), "Show the whole file").click()
  const read = line(file(page, "f48.ts"), "new", 25)
  await read.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 140))
  const top = await topOf(read)
  await staysAt(read, top)

  await page.keyboard.press("[")
  await page.getByRole("navigation").waitFor({ state: "detached" })
  await staysAt(read, top)
  // The page comes with the changes since the last look, and must not show them while it fetches the full diff.
  const asked = new Promise<Route>((resolve) => void page.route("**/api/changes", resolve))
  await page.reload()
  const fetching = await asked
  expect(await page.getByRole("article", { includeHidden: true }).textContent()).toBe("")
  await fetching.continue()
  await staysAt(read, top)
  expect(await button(page, "Full diff").getAttribute("aria-pressed")).toBe("true")
  await button(file(page, "f47.ts"), "Unfold").waitFor()
})

test("a search finds lines whose change is hidden as whitespace", async () => {
  const repo = repository({ "a.ts": code(60, { 50: "needle(1,2)" }) })
  repo.change({ "a.ts": code(60, { 5: "changed()", 50: "  needle(1, 2)" }) })
  const { page } = await reviewed(repo)
  await page.keyboard.press("w")
  await line(file(page, "a.ts"), "new", 50).waitFor({ state: "detached" })
  for (const [side, text] of [
    ["new", "needle(1, 2)"],
    ["old", "needle(1,2)"]
  ] as const) {
    await page.getByRole("searchbox", { name: "Search the changes" }).fill(text)
    await inView(line(file(page, "a.ts"), side, 50).locator(".match.current").first())
  }
})
