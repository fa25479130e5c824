import type { Page } from "playwright-core"
import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import {
  button,
  commentBox,
  commentOn,
  highlighted,
  PHONE,
  send,
  thread,
  visit,
  writeComment
} from "../support/browser.ts"
import { numbered, repository } from "../support/repository.ts"

const STORE = `${numbered("// Line", 200)}export const loadUser = (id: string) => users.get(id)\n${numbered("// More", 60)}`
const FILES = { "plan.md": "# Plan\n\nCall `loadUser` once.\n", "src/store.ts": STORE, "src/app.ts": "start()\n" }

const codeOf = (page: Page) => page.getByRole("region", { name: "Code", exact: true })

test("a file opens beside a document by name, and its comments survive a reload and reach the agent", async () => {
  const repo = repository(FILES)
  repo.write("../data/config.json", '{ "editor": "zed" }')
  const opened = await repo.open(["annotate", "plan.md"])
  const page = await visit(opened)
  const code = codeOf(page)
  await page.getByRole("article").waitFor()
  await page.keyboard.press("Shift+O")
  await page.keyboard.type("stre:201\n")
  await expect
    .poll(() => code.locator(".named").allTextContents(), { timeout: 20_000 })
    .toEqual([expect.stringContaining("loadUser")])
  await code.locator(".named .hljs-keyword").first().waitFor()
  expect((await code.locator(".named").boundingBox())?.y).toBeLessThan(450)
  expect(await code.getByRole("link", { name: "Open in editor" }).getAttribute("href")).toBe(
    `zed://file${repo.root}/src/store.ts:201`
  )

  await code.locator(".named").click({ position: { x: 12, y: 8 } })
  await page.keyboard.type("May be missing")
  await expect.poll(() => commentBox(page).inputValue()).toBe("May be missing")
  repo.change({ "src/store.ts": `// First\n// Second\n${STORE}` })
  await writeComment(page, "May be missing")
  await code.getByText("line 203", { exact: true }).waitFor()
  await code.locator('.line[data-n="203"]', { hasText: "loadUser" }).waitFor()
  expect((await code.locator('.line[data-n="203"]').boundingBox())?.y).toBeLessThan(450)
  await commentOn(page, "once", "Why once?")
  repo.change({ "src/store.ts": `// First\n${STORE}` })
  await page.reload()
  await code.getByText("line 202", { exact: true }).waitFor()
  await expect.poll(() => highlighted(page)).toEqual([expect.stringContaining("export const loadUser"), "once"])
  await expectAccessible(page)

  await page.keyboard.press("Escape")
  await code.waitFor({ state: "detached" })
  await button(page, "1 comment").click()
  await thread(page, 1).getByText("May be missing").click()
  await code.getByRole("region", { name: "Thread 1" }).waitFor()

  // The panel's entry in the history costs no step once the panel is closed.
  await button(page, "Close Code").click()
  await code.waitFor({ state: "detached" })
  await page.evaluate(() => history.back())
  await page.waitForURL("about:blank")
  await page.goto(opened.url)
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toContain(`## ${repo.root}/src/store.ts\n\n### 1. Comment (line 202)`)
  expect(stdout).toContain("users.get(id)\n```\n\n> May be missing")
})

test.each([
  ["a wide screen", {}],
  ["a phone", PHONE]
])("on %s, an identifier in a diff leads to its definition, which takes a comment", async (_, screen) => {
  const repo = repository(FILES)
  repo.change({ "src/app.ts": "start()\nloadUser\n" })
  const opened = await repo.open(["review"])
  const page = await visit(opened, screen)
  await page.locator(".code", { hasText: "loadUser" }).evaluate((line) => getSelection()?.selectAllChildren(line))
  await button(page, "Occurrences").click()
  await expect
    .poll(() => page.getByRole("listbox").getByRole("option").allTextContents(), { timeout: 20_000 })
    .toEqual([
      expect.stringMatching(/Likely definition src\/store.ts:201/),
      expect.stringContaining("src/app.ts:2"),
      expect.stringContaining("plan.md:3")
    ])
  await page.keyboard.press("Enter")
  await codeOf(page).locator(".named").waitFor()
  await page.keyboard.press("s")
  await button(page, "Comment").click()
  await writeComment(page, "Await it")
  await page.goBack()
  await codeOf(page).waitFor({ state: "detached" })
  await send(page)
  expect((await opened.done).stdout).toContain("## src/store.ts\n\n### 1. Comment (line 201)")
})
