import { readFileSync } from "node:fs"
import type { Locator, Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, highlighted, PHONE, thread, visit } from "../support/browser.ts"
import { repository, sandbox } from "../support/sharedServer.ts"
import { code, file, lineNumber, reviewed } from "./diffSupport.ts"

const EXAMPLE = readFileSync(new URL("../../examples/plan.md", import.meta.url), "utf8")

/** The middle of a word, once it is scrolled into view. */
const pointAt = (page: Page, word: string) =>
  page.locator("article:not([aria-busy])").evaluate((article, word) => {
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT)
    while (walker.nextNode() && !walker.currentNode.textContent.includes(word));
    const [node, range] = [walker.currentNode, new Range()]
    node.parentElement.scrollIntoView({ block: "center" })
    range.setStart(node, node.textContent.indexOf(word))
    range.setEnd(node, range.startOffset + word.length)
    const { x, y, width, height } = range.getBoundingClientRect()
    return { x: x + width / 2, y: y + height / 2 }
  }, word)

/** A held finger, which Chromium itself turns into a selection. */
const hold = async (page: Page, word: string) => {
  const session = await page.context().newCDPSession(page)
  const { x, y } = await pointAt(page, word)
  const finger = { x: Math.round(x), y: Math.round(y), button: "left", clickCount: 1 } as const
  // Only the developer tools' emulator knows a long press: injected touch events never become one.
  await session.send("Emulation.setEmitTouchEventsForMouse", { enabled: true, configuration: "mobile" })
  await session.send("Input.emulateTouchFromMouseEvent", { type: "mousePressed", ...finger })
  await page.waitForFunction((word) => String(getSelection()) === word, word)
  await session.send("Input.emulateTouchFromMouseEvent", { type: "mouseReleased", ...finger })
  await session.send("Emulation.setEmitTouchEventsForMouse", { enabled: false })
  await page.getByRole("toolbar", { name: "Selection" }).waitFor()
}

const write = async (page: Page, text: string) => {
  await expect.poll(() => commentBox(page).evaluate((box) => box === document.activeElement)).toBe(true)
  await page.keyboard.insertText(text)
  await button(page, "Save comment").tap()
  await commentBox(page).waitFor({ state: "detached" })
}

it("takes a document through two rounds by touch alone", async () => {
  const box = sandbox({ "plan.md": EXAMPLE })
  const first = await box.open(["annotate", "plan.md", "--gate"])
  const page = await visit(first, PHONE)
  await hold(page, "reject")
  await button(page, "Comment").tap()
  await write(page, "Let them through.")
  await hold(page, "heavy")
  await button(page, "Delete").tap()
  await hold(page, "Enterprise")
  await button(page, "Replace").tap()
  await write(page, "Business")
  await button(page, "General comment").tap()
  await commentBox(page).fill("Second thoughts")
  await button(page, "Cancel").tap()
  await button(page, "General comment").tap()
  await commentBox(page).waitFor()
  const toastCovers = () =>
    button(page, "Cancel").evaluate(async (cancel) => {
      await new Promise(requestAnimationFrame)
      return (
        (document.querySelector(".toast")?.getBoundingClientRect().bottom ?? 0) > cancel.getBoundingClientRect().top
      )
    })
  expect(await toastCovers()).toBe(false)
  await write(page, "Nearly there.")
  await expect.poll(() => highlighted(page)).toEqual(["Enterprise", "heavy", "reject"])

  const { x, y } = await pointAt(page, "reject")
  await page.touchscreen.tap(x, y)
  await thread(page, 1).waitFor()
  await button(page, /^Send feedback/).tap()
  const { stdout } = await first.done
  for (const part of ["Let them through.", "heavy", "Business", "Nearly there."]) expect(stdout).toContain(part)

  box.write("plan.md", EXAMPLE.replace("reject every", "allow every"))
  await box.run(["reply", first.id, "1", "Done."])
  const second = await box.open(["annotate", "plan.md", "--gate"])
  await page.getByRole("article").getByText("allow").first().waitFor()
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  const title = page.getByRole("banner").getByText("plan.md", { exact: true })
  await page.setViewportSize({ width: 320, height: 740 })
  await expect.poll(() => title.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0)
  await expectAccessible(page)
  await button(page, "Approve").tap()
  expect((await second.done).stdout).toBe("The user approved.\n")
})

/** Whether all of it is in the window, with nothing over its corners or its middle. */
const isReachable = (target: Locator) =>
  target.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect()
    const points = [left + 4, (left + right) / 2, right - 4].flatMap((x) => [top + 4, bottom - 4].map((y) => [x, y]))
    return points.every(([x, y]) => element.contains(document.elementFromPoint(x, y)))
  })

const scrollUntil = (target: Locator, fromBottom: number) =>
  target.evaluate((element, gap) => scrollBy(0, element.getBoundingClientRect().bottom - innerHeight + gap), fromBottom)

it("keeps the next line numbers, Save and the verdict buttons of a diff within reach", async () => {
  const repo = repository({ "a.ts": "" })
  repo.change({ "a.ts": code(90) })
  const { page, opened } = await reviewed(repo, [], PHONE)
  const number = (line: number) => lineNumber(file(page, "a.ts"), "new", line)
  for (const fromBottom of [130, 200, 260, 600]) {
    await page.keyboard.press("Escape")
    await scrollUntil(number(50), fromBottom)
    await number(50).tap()
    await page.getByRole("toolbar", { name: "Selection" }).waitFor()
    for (const line of [48, 49, 51, 52, 53]) expect(await isReachable(number(line)), `${line}`).toBe(true)
  }
  await number(53).tap()
  await button(page, "Comment").tap()
  await commentBox(page).fill("These four.")
  await scrollUntil(button(page, "Save comment"), 70)
  await expect.poll(() => isReachable(button(page, "Save comment"))).toBe(true)
  await button(page, "Save comment").tap()
  await button(page, "General comment").waitFor()

  for (const width of [390, 360, 320]) {
    await page.setViewportSize({ width, height: 740 })
    for (const name of ["Close review", /^Send feedback/, "Approve with notes"])
      expect(await isReachable(button(page, name)), `${name} at ${width}`).toBe(true)
  }
  await button(page, "Approve with notes").tap()
  expect((await opened.done).stdout).toMatch(/lines 50–53.*These four/s)
})

it("names a folder's open file", async () => {
  const box = sandbox({ "docs/a.md": "See [the setup](guide/setup.md).", "docs/guide/setup.md": "Install it." })
  const page = await visit(await box.open(["annotate", "docs"]), PHONE)
  await button(page, "Contents").tap()
  await button(page, "a.md").tap()
  await page.getByRole("link", { name: "the setup" }).tap()
  await page.getByRole("banner").getByText("guide/setup.md").waitFor()
})
