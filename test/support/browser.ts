import { execFileSync } from "node:child_process"
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core"
import { expect, onTestFinished } from "vitest"

const launchChromium = (): Promise<Browser> =>
  chromium.launch({
    executablePath: execFileSync("sh", [
      "-c",
      "command -v chromium-headless-shell || command -v chromium || command -v chromium-browser"
    ])
      .toString()
      .trim()
  })

/** One for all of a worker's files, even after `vi.resetModules`. Playwright closes it when the worker ends. */
const sharedChromium = (): Promise<Browser> => (globalThis.sharedChromium ??= launchChromium())

export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true }

/** Opens a link in a fresh profile. An uncaught error in the page fails the test, and so does a request that leaves loopback. */
export const visit = async ({ url }: { url: string }, options: BrowserContextOptions = {}): Promise<Page> => {
  const context = await (await sharedChromium()).newContext({
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    reducedMotion: "reduce",
    ...options
  })
  context.setDefaultTimeout(20_000)
  const errors: Array<string> = []
  context.on("weberror", (error) => errors.push(String(error.error().stack)))
  context.on("request", (request) => {
    if (/^https?:\/\/(?!(127\.0\.0\.\d+|localhost)[:/])/.test(request.url())) errors.push(`Requested ${request.url()}`)
  })
  onTestFinished(async () => {
    await context.close()
    expect(errors).toEqual([])
  })
  const page = await context.newPage()
  await page.goto(url)
  return page
}

export const button = (page: Page | Locator, name: string | RegExp): Locator =>
  page.getByRole("button", { name, exact: true })

export const commentBox = (page: Page): Locator => page.getByRole("textbox", { name: "Comment text" })

export const thread = (page: Page, n: number): Locator => page.getByRole("region", { name: `Thread ${n}`, exact: true })

/** Selects shown text: the nth `from`, and on to the end of the next `to` if one is given. */
export const select = async (page: Page, from: string, { to = "", occurrence = 1 } = {}): Promise<void> => {
  await page.waitForFunction(
    ({ from, to, occurrence }) => {
      const article = document.querySelector("article:not([aria-busy])")
      if (!article) return false
      const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT)
      const nodes: Array<{ node: Node; at: number }> = []
      let text = ""
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        nodes.push({ node, at: text.length })
        text += node.textContent
      }
      let start = -1
      for (let n = 0; n < occurrence; n++) start = text.indexOf(from, start + 1)
      const end = to ? text.indexOf(to, start) + to.length : start + from.length
      const [first, last] = [nodes.findLast(({ at }) => at <= start), nodes.findLast(({ at }) => at < end)]
      if (!first || !last) return false
      first.node.parentElement?.scrollIntoView({ block: "center" })
      getSelection()?.setBaseAndExtent(first.node, start - first.at, last.node, end - last.at)
      return true
    },
    { from, to, occurrence }
  )
  await page.getByRole("toolbar", { name: "Selection" }).waitFor()
}

/** Fills the open box, and returns once the server has stored the comment. */
export const writeComment = async (page: Page, text: string): Promise<void> => {
  await commentBox(page).fill(text)
  await button(page, "Save comment").click()
  await commentBox(page).waitFor({ state: "detached" })
}

export const commentOn = async (page: Page, quote: string, text: string, where?: Parameters<typeof select>[2]) => {
  await select(page, quote, where)
  await button(page, "Comment").click()
  await writeComment(page, text)
}

export const generalComment = async (page: Page, text: string): Promise<void> => {
  await button(page, "General comment").click()
  await writeComment(page, text)
}

export const send = (page: Page): Promise<void> => button(page, /^Send feedback/).click()

export const tabTo = async (target: Locator): Promise<void> => {
  const hasFocus = () => target.evaluate((element) => element === document.activeElement)
  for (let presses = 0; presses < 50 && !(await hasFocus()); presses++) await target.page().keyboard.press("Tab")
  expect(await hasFocus()).toBe(true)
}

/** The texts that are painted as comments' highlights, sorted. */
export const highlighted = (page: Page): Promise<Array<string>> =>
  page.evaluate(() => [...new Set([...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String)))].sort())
