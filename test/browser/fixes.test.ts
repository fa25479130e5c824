import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, commentOn, highlighted, select, send, thread, visit } from "../support/browser.ts"
import type { Sandbox } from "../support/sandbox.ts"
import { repository, sandbox } from "../support/sharedServer.ts"

const PLAN =
  "# Plan\n\nSail at **dawn**, with\nthe tide.\n\n- [ ] Mind teh reef\n- [ ] Load the rum\n\nNever drop this.\n"

const expectFile = (box: Sandbox, name: string, text: string) =>
  expect.poll(() => readFileSync(join(box.root, name), "utf8")).toBe(text)

const shows = (page: Page, text: string) => page.getByRole("article").getByText(text).waitFor()

it("fixes a typo, a block and a task in the file, undoes, and approves", async () => {
  const box = sandbox({ "plan.md": PLAN })
  const opened = await box.open(["annotate", "plan.md", "--gate"])
  const page = await visit(opened)

  await select(page, "teh")
  await button(page, "Replace").click()
  await commentBox(page).fill("the")
  await button(page, "Apply to file").dblclick()
  await shows(page, "Mind the reef")
  let text = PLAN.replace("teh", "the")
  await expectFile(box, "plan.md", text)

  await select(page, "dawn")
  await page.keyboard.press("Alt+e")
  await expect.poll(() => commentBox(page).inputValue()).toBe("Sail at **dawn**, with\nthe tide.")
  await page.keyboard.type("**noon**")
  await button(page, "1 edit").click()
  await page.getByRole("region", { name: "Your edits" }).waitFor()
  await expectAccessible(page)
  await commentBox(page).press("Alt+Enter")
  await shows(page, "noon")
  await button(page, "Undo the edit of plan.md, line 6").click()
  await shows(page, "Mind teh reef")
  await button(thread(page, 1), "Apply to file").click()
  await shows(page, "Mind the reef")
  text = text.replace("dawn", "noon")

  const task = page.getByRole("checkbox").last()
  await task.click()
  await page.getByRole("checkbox", { name: "Finished task" }).waitFor()
  await expectFile(box, "plan.md", text.replace("[ ] Load", "[x] Load"))
  await button(page, "3 edits").waitFor()
  await expect.poll(() => task.evaluate((element) => element === document.activeElement)).toBe(true)
  await page.keyboard.press("Space")
  await page.getByRole("checkbox", { name: "Finished task" }).waitFor({ state: "detached" })
  await button(page, "2 edits").waitFor()
  await expectFile(box, "plan.md", text)

  await select(page, "Never ")
  await button(page, "Delete").click()
  box.write("plan.md", `${text}Agent\n`)
  await button(page, "Apply to file").click()
  await page.getByText("it has changed since it was shown. Your edit stays as a draft.").waitFor()
  await button(page, "Show it").click()
  await shows(page, "Agent")
  await button(page, "Apply to file").click()
  await expectFile(box, "plan.md", `${text.replace("Never", "")}Agent\n`)
  await button(page, "3 edits").waitFor()
  await expect.poll(() => page.getByText("File changed", { exact: true }).count()).toBe(2)
  expect(await button(page, /^Undo the edit/).count()).toBe(1)

  await button(page, "Approve").click()
  expect((await opened.done).stdout).toMatch(/^# Approved with Notes.*made 3 edits.*\+Sail at \*\*noon/s)
})

it("sends a tick and a block as Replaces where there is no file", async () => {
  const box = sandbox()
  const opened = await box.open(["last", "--stdin"], { stdin: PLAN })
  const page = await visit(opened)
  await page.getByRole("checkbox").first().check()
  await thread(page, 1).waitFor()
  await commentOn(page, "dawn", "Why?")
  await expect.poll(() => highlighted(page)).toEqual(["dawn"])
  await select(page, "drop")
  await button(page, "Edit block").click()
  await commentBox(page).fill("Drop this.")
  expect(await button(page, "Apply to file").count()).toBe(0)
  await send(page)
  expect((await opened.done).stdout).toMatch(
    /Task: "Mind teh reef".*Replace it with:\n\n```\n\[x\].*Never drop this\..*Drop this\./s
  )
  await page.getByText("The agent has collected it. Any replies will appear here.").waitFor()
})

it("applies on the new side of a diff", async () => {
  const repo = repository({ "a.ts": "const one = 1\n" })
  repo.change({ "a.ts": "const one = 1\nconst twoo = 2\n" })
  const opened = await repo.open(["review"])
  const page = await visit(opened)
  await shows(page, "twoo")
  await select(page, "twoo")
  await button(page, "Replace").click()
  await commentBox(page).fill("second")
  await button(page, "Apply to file").click()
  await shows(page, "const second = 2")
  await button(page, "Approve").click()
  expect((await opened.done).stdout).toContain("-const twoo = 2\n+const second = 2")
})
