import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { button, commentBox, highlighted, select, visit, writeComment } from "../support/browser.ts"
import { repository, sandbox } from "../support/sharedServer.ts"
import { file } from "./diffSupport.ts"

const [ALT, CTRL] = [1, 2]

/** Presses a key as another layout reports it. `letter` is the one that the layout assigns to the key. */
const pressAs = async (page: Page, key: string, code: string, letter: string, modifiers = 0) => {
  const session = await page.context().newCDPSession(page)
  const event = { key, code, windowsVirtualKeyCode: letter.charCodeAt(0), modifiers }
  for (const type of ["rawKeyDown", "keyUp"] as const) await session.send("Input.dispatchKeyEvent", { type, ...event })
}

const press = async (page: Page, ...keys: Array<string>) => {
  for (const key of keys) await page.keyboard.press(key)
}

const PLAN = "# Plan\n\nSail at dawn with the tide.\n\n:::question\nWhich route?\n- North\n- South\n:::\n"

it("takes shortcuts from other layouts and from a radio button, and reaches Approve", async () => {
  const opened = await sandbox({ "plan.md": PLAN }).open(["annotate", "plan.md", "--gate"])
  const page = await visit(opened)
  await select(page, "dawn")
  await press(page, "Delete")
  await expect.poll(() => highlighted(page)).toEqual(["dawn"])
  await pressAs(page, "я", "KeyZ", "Z", CTRL)
  await expect.poll(() => highlighted(page)).toEqual([])

  // On a selection, a Russian letter is a letter.
  await select(page, "tide")
  await pressAs(page, "п", "KeyG", "G")
  expect(await commentBox(page).inputValue()).toBe("п")
  await writeComment(page, "прилив")
  await page.getByRole("radio", { name: "South" }).check()
  await pressAs(page, "п", "KeyG", "G")
  await writeComment(page, "From the radio button.")

  await page.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }))
  await page.reload()
  await select(page, "Sail")
  // Option+R on Dvorak.
  await pressAs(page, "®", "KeyO", "R", ALT)
  expect(await commentBox(page).inputValue()).toBe("Sail")
  await writeComment(page, "Row")
  // Option+5 on a German layout is `[`, and on a selection it is the fifth label.
  await pressAs(page, "[", "Digit5", "5", ALT)
  await page.getByRole("navigation").waitFor({ state: "detached" })
  await select(page, "dawn")
  await pressAs(page, "[", "Digit5", "5", ALT)

  await page.getByRole("textbox", { name: /^Your answer/ }).focus()
  await press(page, "Escape")
  await page.locator("article:focus").waitFor()
  const ready = button(page, "Approve with notes").and(page.locator(":focus:not([aria-disabled=true])"))
  // Words that are typed outside any box approve nothing.
  await press(page, "A")
  await ready.waitFor()
  await press(page, "Space")
  await page.locator("article:focus").waitFor()
  await press(page, "A")
  await ready.waitFor()
  await press(page, "Enter")
  const { stdout } = await opened.done
  for (const part of ["approved", "прилив", "South", "From the radio button.", "Row", "Needs tests"])
    expect(stdout).toContain(part)
})

it("selects part of a diff's line by keys", async () => {
  const repo = repository({ "a.ts": "let port = 80\n" })
  repo.change({ "a.ts": "const größe = listen(8080)\n" })
  const page = await visit({ url: "about:blank" })
  // The keys must not depend on the file's whole text, which is fetched later than its lines.
  let release = (): void => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route("**/api/side", (route) => released.then(() => route.continue()))
  await page.goto((await repo.open(["review"])).url)
  const selectedAfter = async (...keys: Array<string>) => {
    await press(page, ...keys)
    return page.evaluate(() => String(getSelection()))
  }
  await file(page, "a.ts").getByText("listen").waitFor()
  expect(await selectedAfter("s", "Shift+ArrowRight")).toBe("const")
  expect(await selectedAfter("ArrowLeft", "ArrowRight")).toBe("größe")
  expect(await selectedAfter("ArrowRight", "ArrowRight", "Shift+ArrowRight")).toBe("listen(")
  expect(await selectedAfter("Escape", "s", "ArrowLeft", "Shift+ArrowLeft", "ArrowRight")).toBe("80")
  expect(await selectedAfter("ArrowLeft", "ArrowLeft")).toBe("port")
  release()
  await page.getByRole("toolbar", { name: "Selection" }).waitFor()
  await press(page, "Alt+r")
  expect(await commentBox(page).inputValue()).toBe("port")
})
