import { expect, it } from "vitest"
import {
  button,
  commentBox,
  commentOn,
  generalComment,
  highlighted,
  select,
  send,
  thread,
  visit,
  writeComment
} from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

const PLAN = "# Plan\n\n## Route\n\nSail at **dawn** today.\n\nMind the reef.\n\n## Stores\n\nMind the rum.\n"

const review = async (...flags: Array<string>) => {
  const opened = await sandbox({ "plan.md": PLAN }).open(["annotate", "plan.md", ...flags])
  return { ...opened, page: await visit(opened) }
}

it("sends comments, deletions and replacements with their lines, and Copy gives the same text", async () => {
  const { page, done } = await review()
  await commentOn(page, "Mind", "Whose job?", { occurrence: 2 })
  await select(page, "the reef")
  await button(page, "Replace").click()
  await writeComment(page, "the rocks")
  await select(page, "today")
  await button(page, "Delete").click()
  await generalComment(page, "<b>Good</b> overall.")
  await expect.poll(() => page.getByRole("navigation").innerText()).toMatch(/Route\s+2\s+Stores\s+1/)
  expect(await thread(page, 4).innerText()).toContain("<b>Good</b> overall.")

  await button(page, "Copy feedback").click()
  await page.getByText("Copied.").waitFor()
  const copied = await page.evaluate(() => navigator.clipboard.readText())
  await send(page)
  const { stdout } = await done
  expect(stdout).toBe(`${copied}\n`)
  expect(stdout.match(/^## .*/gm)).toEqual([
    "## 3. Delete (line 5)",
    "## 2. Replace (line 7)",
    "## 1. Comment (line 11)",
    "## 4. General comment"
  ])
  expect(stdout).toContain("Section: Plan > Stores")
  await page.getByText("The agent has collected it.").waitFor()
})

it("highlights the same characters after a reload, across blocks, and opens a half-typed box again", async () => {
  const { page, done } = await review()
  await commentOn(page, "dawn", "Too early.", { to: "the reef" })
  const before = await highlighted(page)
  expect(before.map((text) => text.replace(/\s/g, ""))).toEqual(["dawntoday.Mindthereef"])
  await button(page, "General comment").click()
  await page.keyboard.type("half a thou")
  await page.reload()
  await expect.poll(() => highlighted(page)).toEqual(before)
  expect(await commentBox(page).inputValue()).toBe("half a thou")
  await send(page)
  expect((await done).stdout).toMatch(/\(lines 5–7\).*dawn\*\* today\.\n\nMind the reef.*half a thou/s)
})

it("edits, removes and undoes without changing a comment's number", async () => {
  const { page, done } = await review()
  await commentOn(page, "reef", "First thought.")
  await commentOn(page, "rum", "Second.")
  await button(thread(page, 1), "Edit").click()
  await writeComment(page, "Better thought.")
  await button(thread(page, 1), "Remove").click()
  await expect.poll(() => highlighted(page)).toEqual(["rum"])
  await button(page, "Undo").click()
  await thread(page, 1).waitFor()
  await send(page)
  expect((await done).stdout).toMatch(/## 1\. Comment \(line 7\).*> Better thought\..*## 2\./s)
})

it("takes a whole review by keyboard alone", async () => {
  const { page, done } = await review()
  const press = async (...keys: Array<string>) => {
    for (const key of keys) await page.keyboard.press(key, { delay: 40 })
  }
  await page.getByRole("heading", { name: "Stores" }).waitFor()
  await press("s", "ArrowDown", "ArrowDown")
  await page.keyboard.type("Why?", { delay: 20 })
  await press("Control+Enter")
  await thread(page, 1).waitFor()
  await press("s", "ArrowDown", "ArrowDown", "ArrowDown", "Delete")
  await thread(page, 2).waitFor()
  await press("s", "Alt+r")
  await page.keyboard.type("Voyage")
  await press("Control+Enter")
  await thread(page, 3).waitFor()
  await press("j")
  expect(await page.evaluate(() => document.activeElement?.ariaLabel)).toBe("Thread 1")
  await press("Escape")
  expect(await page.evaluate(() => document.activeElement?.tagName)).toBe("ARTICLE")
  await press("Control+Shift+Enter")
  expect((await done).stdout).toMatch(/Replace \(line 1\).*Voyage.*Comment \(line 5\).*> Why\?.*Delete \(line 7\)/s)
})

it("leaves Escape and Enter to an input method while it composes", async () => {
  const { page, done } = await review()
  await select(page, "reef")
  await button(page, "Comment").click()
  const input = await page.context().newCDPSession(page)
  await input.send("Input.imeSetComposition", { text: "あんしょう", selectionStart: 5, selectionEnd: 5 })
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Escape", windowsVirtualKeyCode: 229 })
  await input.send("Input.insertText", { text: "暗礁" })
  expect(await commentBox(page).inputValue()).toBe("暗礁")
  await send(page)
  expect((await done).stdout).toContain("> 暗礁\n")
})

it("approves with notes, and says before the click when a hook cannot carry them", async () => {
  const gate = await review("--gate")
  await generalComment(gate.page, "keep the old flag")
  await button(gate.page, "Approve with notes").click()
  expect((await gate.done).stdout).toMatch(/^# Approved with Notes.*keep the old flag/s)

  const hook = await review("--hook")
  await generalComment(hook.page, "keep the old flag")
  await hook.page.getByText("cannot carry notes").waitFor()
  expect(await button(hook.page, "Approve").count()).toBe(1)
})
