import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, reviewed } from "./diffSupport.ts"

const HELPER =
  "function total(items) {\n  let sum = 0\n  for (const item of items) sum += item.price\n  log(sum)\n  return rounded(sum)\n}\n"

test("a moved block steps back, its edit stands out, and each end leads to the other", async () => {
  const repo = repository({ "a.ts": HELPER + code(30), "z.ts": code(5) })
  const arrived = HELPER.replace("item.price", "item.cost").replace(/^(?=.)/gm, "  ")
  repo.change({ "a.ts": code(30), "m.txt": "filler\n".repeat(150), "z.ts": code(5) + arrived })
  const { page } = await reviewed(repo)
  const [from, to] = [file(page, "a.ts"), file(page, "z.ts")]
  await button(from, "Moved to z.ts:6, re-indented").click()
  await inView(line(to, "new", 6))
  await expect.poll(() => to.locator("[data-moved]").count()).toBe(5)
  expect(await to.locator(".added:not([data-moved]) .word").allTextContents()).toContain("cost")
  await expectAccessible(page)
  await page.keyboard.press("M")
  await inView(line(from, "old", 1))
})
