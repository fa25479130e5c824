import type { BrowserContextOptions, Locator, Page } from "playwright-core"
import { expect } from "vitest"
import { visit } from "../support/browser.ts"
import type { Repository } from "../support/repository.ts"

/** `count` distinct lines of code, with some replaced by their number. */
export const code = (count: number, edits: Record<number, string> = {}): string =>
  Array.from({ length: count }, (_, at) => `${edits[at + 1] ?? `const value${at + 1} = compute(${at + 1})`}\n`).join("")

export const reviewed = async (repo: Repository, args: Array<string> = [], options?: BrowserContextOptions) => {
  const opened = await repo.open(["review", ...args])
  const page = await visit(opened, options)
  await page.getByRole("article").waitFor()
  return { page, opened }
}

export const file = (page: Page, path: string): Locator => page.locator(`.file[data-path="${path}"]`)

export const line = (within: Locator, side: "old" | "new", number: number): Locator =>
  within.locator(`.cell:has(> .code[data-${side}="${number}"])`)

export const lineNumber = (within: Locator, side: "old" | "new", number: number): Locator =>
  line(within, side, number).locator(".line-number").first()

/** Waits until the element is within the window. */
export const inView = async (target: Locator): Promise<void> => {
  await target.waitFor()
  await target.page().waitForFunction(
    (element) => {
      const { top } = (element as Element).getBoundingClientRect()
      return top > 50 && top < innerHeight
    },
    await target.elementHandle()
  )
}

export const topOf = (target: Locator): Promise<number> =>
  target.evaluate((element) => element.getBoundingClientRect().top)

/** Waits until the element stands that far down the window, and has done so for some frames. */
export const staysAt = (target: Locator, top: number): Promise<void> =>
  expect
    .poll(
      () =>
        target.evaluate(async (element, top) => {
          let furthest = 0
          for (let frames = 0; frames < 6; frames++) {
            await new Promise(requestAnimationFrame)
            furthest = Math.max(furthest, Math.abs(element.getBoundingClientRect().top - top))
          }
          return furthest
        }, top),
      { timeout: 20_000 }
    )
    .toBeLessThan(3)

/** Takes away scroll anchoring and `scrollend`, from now on and after a reload. */
export const likeOldSafari = async (page: Page): Promise<void> => {
  const cripple = () => {
    const sheet = new CSSStyleSheet()
    sheet.replaceSync("* { overflow-anchor: none !important }")
    document.adoptedStyleSheets = [sheet]
    addEventListener("scrollend", (event) => event.stopImmediatePropagation(), { capture: true })
  }
  await page.addInitScript(cripple)
  await page.evaluate(cripple)
}
