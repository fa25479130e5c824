import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, commentOn, highlighted, select, send, visit } from "../support/browser.ts"
import { numbered, repository } from "../support/repository.ts"

const FILES = {
  "src/review.ts": numbered("review"),
  "src/a/index.ts": numbered("first"),
  "src/b/index.ts": numbered("second"),
  "docs/guide.md": "# Guide\n\nSee [the note](note.md), [the code](../src/review.ts) and `note.md`.\n",
  "docs/note.md": "# A note\n"
}

const PLAN = `# Plan

Change \`src/review.ts:12-13\` and/or index.ts, as [the guide](docs/guide.md) says for Node.js v2.0.

Then src/reveiw.ts, [a new page](docs/new.md) and review.ts:99.
`

const link = (page: Page, name: string) => page.getByRole("article").first().getByRole("link", { name, exact: true })
const code = (page: Page) => page.getByRole("region", { name: "Code", exact: true })

it("links what a hook's plan names, and marks what is not found", async () => {
  const box = repository(FILES)
  const event = { hook_event_name: "PermissionRequest", session_id: "s", cwd: box.root, tool_input: { plan: PLAN } }
  const opened = await box.open([], { stdin: JSON.stringify(event), cwd: box.home })
  const page = await visit(opened)
  await button(page, "5 files named, 3 not found").waitFor()
  expect(await page.getByRole("article").getByRole("link").allTextContents()).toEqual([
    "src/review.ts:12-13",
    "index.ts",
    "the guide"
  ])

  await link(page, "src/review.ts:12-13").hover()
  await page.getByRole("tooltip").getByText("review 12").waitFor()
  expect(await page.locator(".reference-card .named").allTextContents()).toEqual(["review 11\n", "review 12\n"])
  await expectAccessible(page)

  await button(page, /not found$/).click()
  await button(page.getByRole("dialog", { name: "src/reveiw.ts was not found" }), "src/review.ts").waitFor()
  await page.keyboard.press("Escape")
  await page.getByText("review.ts:99").click()
  await page.getByRole("dialog", { name: "Line 99 was not found" }).getByText("has 30 lines").waitFor()
  await page.keyboard.press("Escape")

  await commentOn(page, "12-13", "Which lines?", { to: "index" })
  expect(await highlighted(page)).toEqual(["12-13 and/or index"])

  await link(page, "index.ts").press("Enter")
  await button(page.getByRole("dialog", { name: "2 files match index.ts" }), "src/b/index.ts").click()
  await code(page).getByText("second 3", { exact: true }).waitFor()
  await link(page, "the guide").click()
  await code(page).getByText("# Guide").waitFor()

  await send(page)
  expect((await opened.done).stdout).toContain("12-13` and/or index")
})

it("keeps a selection and an early click while a message's marks are on their way", async () => {
  const box = repository(FILES)
  const opened = await box.open(["last", "--stdin"], {
    stdin: "I changed src/review.ts and [this](index.ts).",
    cwd: "src/a"
  })
  const page = await visit({ url: "about:blank" })
  let release = (): void => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route("**/api/projectFiles", (route) => released.then(() => route.continue()))
  await page.goto(opened.url)
  await link(page, "this").click()
  await select(page, "changed src/rev")
  // With no headings, there is nothing to list beside it.
  expect(
    await page
      .getByRole("navigation")
      .or(page.getByRole("button", { name: "Contents" }))
      .count()
  ).toBe(0)
  release()
  await link(page, "src/review.ts").waitFor()
  await code(page).getByText("first 3", { exact: true }).waitFor()
  expect(await page.evaluate(() => String(getSelection()))).toBe("changed src/rev")
})

it("selects a reference by a double click, and from inside a link by dragging", async () => {
  const page = await visit(await repository({ ...FILES, "plan.md": PLAN }).open(["annotate", "plan.md"]))
  await link(page, "src/review.ts:12-13").hover()
  await page.mouse.down()
  await page.mouse.up()
  await code(page).locator(".named").first().waitFor()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  await code(page).waitFor({ state: "detached" })
  await page.keyboard.type("Which lines?")
  await expect.poll(() => commentBox(page).inputValue()).toBe("Which lines?")
  expect(await highlighted(page)).toEqual(["src/review.ts:12-13"])

  for (const name of ["the guide", "index.ts"]) {
    await link(page, name).hover({ position: { x: 1, y: 8 } })
    await page.mouse.down()
    await page.mouse.move(1000, ((await link(page, name).boundingBox())?.y ?? 0) + 8, { steps: 4 })
    await page.mouse.up()
    expect(await page.evaluate(() => String(getSelection()).slice(0, 8))).toBe(name.slice(0, 8))
  }
})

it("opens code beside a document, and another document in its place", async () => {
  const page = await visit(await repository(FILES).open(["annotate", "docs/guide.md"]))
  await page.getByText("2 files named").waitFor()
  await link(page, "the code").click()
  await code(page).getByText("review 3", { exact: true }).waitFor()
  await link(page, "the note").click()
  await page.getByRole("heading", { name: "A note" }).waitFor()
  expect(await page.getByText("files named").count()).toBe(0)
})
