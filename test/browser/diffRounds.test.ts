import type { Page } from "playwright-core"
import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, commentOn, send, thread, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, reviewed } from "./diffSupport.ts"

const NAMES = [..."abcdefghij"].map((name) => `${name}.ts`)
const FIRST = { 10: "const pause = milliseconds(250)", 40: "retryForever(send)", 70: "log('sent')" }

const tenFiles = () => {
  const each = (text: string) => Object.fromEntries(NAMES.map((name) => [name, text]))
  const repo = repository(each(code(80)))
  repo.change(each(code(80, FIRST)))
  return repo
}

const commentAt = async (page: Page, path: string, number: number, text: string, side: "old" | "new" = "new") => {
  await page.getByRole("navigation").getByTitle(path).click()
  await line(file(page, path), side, number).locator(".sign").click()
  await writeComment(page, text)
}

const eventually = <A>(look: () => Promise<A>) => expect.poll(look, { timeout: 20_000 })

const changedLines = (page: Page) => page.locator(".cell:is(.added, .removed) .code").allTextContents()

test("round two opens on the one edited line, with every thread, and the full diff a step away", async () => {
  const repo = tenFiles()
  const { page, opened } = await reviewed(repo)
  await commentAt(page, "b.ts", 10, "Too long")
  await commentAt(page, "h.ts", 40, "Give up at some point")
  await file(page, "h.ts").getByRole("checkbox").check()
  await send(page)
  await opened.done

  repo.change({ "b.ts": code(80, { ...FIRST, 10: "const pause = milliseconds(50)" }) })
  await repo.run(["reply", opened.id, "2", "Done"])
  const second = await repo.open(["review"])
  await page.getByText("Changes since your last look").waitFor()
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload()
    await thread(page, 2).getByText("this text has not changed").waitFor()
    expect(await changedLines(page)).toEqual([FIRST[10], "const pause = milliseconds(50)"])
    expect(await thread(page, 1).locator("del, ins").allInnerTexts()).toEqual(["250", "50"])
    expect(await page.locator(".file h2").allInnerTexts()).toEqual(["b.ts", "h.ts"])
  }
  await expectAccessible(page)

  await button(thread(page, 2), "Resolve").click()
  await eventually(() => file(page, "h.ts").locator("[data-commented]").count()).toBe(0)
  await commentAt(page, "b.ts", 11, "On the right")
  await commentAt(page, "b.ts", 9, "On the left", "old")
  await commentOn(page, "250", "Keep this")
  await thread(page, 5).getByText("Earlier text").waitFor()
  await button(page, "Full diff").click()
  await page.getByText("10 files").waitFor()
  await page.keyboard.press("i")
  await page.getByText("Changes since your last look").waitFor()
  await send(page)
  const { stdout } = await second.done
  expect(stdout).toMatch(/4\. Comment \(line 9\)\s+Side: new[^\n]*\s+```\nconst value9 /)
  expect(stdout).toMatch(/3\. Comment \(line 11\)\s+Side: new[^\n]*\s+```\nconst value11 /)
  expect(stdout).toMatch(/5\. Comment \(line 10\)\s+Side: earlier[^`]*```\n250\n```\s+> Keep this/)

  await repo.run(["review", "--no-wait"])
  await page.getByText("No file in this diff changed since your last look").waitFor()
  await thread(page, 1).getByText("Too long").waitFor()
  await button(page, "Compare earlier revisions").click()
  await eventually(() => changedLines(page)).toHaveLength(2)
  // The reply took the edit in, and opening the same changes again made no further revision.
  expect(await page.getByLabel("Compare to").locator("option").count()).toBe(1)
})

test("a new round leaves a reader and a half-typed reply alone, and an outdated thread stands where its text was", async () => {
  const repo = tenFiles()
  const { page, opened } = await reviewed(repo)
  await commentAt(page, "c.ts", 40, "Never")
  await send(page)
  await opened.done
  const without = code(80, FIRST).replace(`${FIRST[40]}\n`, "")
  await button(thread(page, 1), "Reply").click()
  await page.keyboard.type("Half a tho")
  repo.change({ "c.ts": `// One\n// Two\n${without}` })
  await repo.run(["review", "--no-wait"])
  await button(page, "Show the newer version").waitFor()
  await page.keyboard.type("ught")
  expect(await commentBox(page).inputValue()).toBe("Half a thought")
  await page.keyboard.press("Control+Enter")
  await file(page, "c.ts").locator(".row:has([data-new='41']) + .threads").getByText("Outdated").waitFor()
  expect(await button(page, "Full diff").getAttribute("aria-pressed")).toBe("true")

  await button(page, "Since last look").click()
  await inView(file(page, "c.ts").locator(".row:has([data-old='40']) + .threads").getByText("Half a thought"))

  repo.change({ "c.ts": `// One\n// Two\n${without}`, "a.ts": code(80) })
  await repo.run(["comment", opened.id, "Is this right?", "--path", "j.ts", "--line", "70"])
  await file(page, "a.ts").getByText("Reverted").waitFor()
  await page.getByRole("navigation").getByTitle("j.ts").click()
  await thread(page, 2).getByText("Is this right?").waitFor()
  await page.getByLabel("Compare from").selectOption("2")
  await eventually(() => page.locator(".file h2").allInnerTexts()).toEqual(["a.ts", "c.ts", "j.ts"])
  await page.getByLabel("Compare to").selectOption("2")
  await page.getByText("This is not the latest revision").waitFor()
  await expectAccessible(page)
  await eventually(() => changedLines(page)).toEqual(["// One", "// Two", FIRST[40]])
})
