import { renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, commentOn, highlighted, select, send, thread, visit } from "../support/browser.ts"
import { PLAN } from "../support/commands.ts"
import { buildStartingWith, sandbox } from "../support/sandbox.ts"

it("keeps comments and half-typed text through a dead waiter and a dead server, and says nobody collected", async () => {
  const box = sandbox(PLAN)
  const opened = await box.open(["annotate", "plan.md"])
  const page = await visit(opened)
  opened.child.kill("SIGKILL")
  await commentOn(page, "dawn", "Too early.")
  await box.killServer()

  await select(page, "reef")
  await button(page, "Comment").click()
  await commentBox(page).fill("Which one")
  await page.getByRole("alert").getByText("Not saved.").waitFor()
  await expectAccessible(page)
  await box.run(["sessions"])
  await page.getByRole("alert").waitFor({ state: "detached" })

  const elsewhere = await visit(opened)
  await expect.poll(() => highlighted(elsewhere)).toEqual(["dawn", "reef"])
  expect(await commentBox(elsewhere).inputValue()).toBe("Which one")
  await send(elsewhere)
  await page.getByText("Nobody has collected it yet.").waitFor()
  await expectAccessible(page)
  expect((await box.run(["wait", opened.id])).stdout).toMatch(/Too early\..*Which one/s)
  await page.getByText("The agent has collected it.").waitFor()
})

it("says that the server is frozen, and delivers the verdict once it thaws", async () => {
  const box = sandbox(PLAN)
  const opened = await box.open(["annotate", "plan.md"])
  const page = await visit(opened)
  await select(page, "reef")
  await button(page, "Comment").click()
  await page.clock.install()
  const { pid } = box.server()
  process.kill(pid, "SIGSTOP")
  try {
    await commentBox(page).fill("Which one")
    await send(page)
    const alertsLater = () => page.clock.fastForward(5000).then(() => page.getByRole("alert").allInnerTexts())
    await expect.poll(alertsLater).toContainEqual(expect.stringContaining("The server seems frozen."))
  } finally {
    process.kill(pid, "SIGCONT")
  }
  expect((await opened.done).stdout).toContain("Which one")
  await page.getByText("The server seems frozen.").waitFor({ state: "detached" })
})

it("dismisses a gate only when its last real tab has closed, and keeps the drafts", async () => {
  const box = sandbox(PLAN)
  const graceOfASecond = `const wait = setTimeout
    globalThis.setTimeout = (run, millis, ...rest) => wait(run, millis === 30_000 ? 1000 : millis, ...rest)`
  const dist = buildStartingWith(box, graceOfASecond)
  const opened = await box.open(["annotate", "plan.md", "--gate", "--json"], { dist })
  const [first, last] = [await visit(opened), await visit(opened)]
  await commentOn(first, "dawn", "Too early.")
  await thread(last, 1).waitFor()
  await first.close()
  await commentOn(last, "reef", "Which one?")
  expect(opened.output.stdout).toBe("")
  await last.close()
  expect(JSON.parse((await opened.done).stdout).decision).toBe("dismissed")
  await thread(await visit(opened), 1)
    .getByText("Too early.")
    .waitFor()
})

it("warns while the store cannot be written, sends nothing, and saves once it can", async () => {
  const box = sandbox(PLAN)
  const opened = await box.open(["annotate", "plan.md"])
  const page = await visit(opened)
  await commentOn(page, "dawn", "Too early.")
  const folder = join(box.dataDir, "reviews", opened.id)
  renameSync(folder, `${folder}-away`)
  await select(page, "reef")
  await button(page, "Delete").click()
  await page.getByText("Not saved.", { exact: true }).waitFor()
  await send(page)
  await page.getByText("Nothing was sent").waitFor()
  await expectAccessible(page)

  renameSync(`${folder}-away`, folder)
  await thread(page, 2).waitFor()
  await send(page)
  expect((await opened.done).stdout).toContain("## 2. Delete (line 5)")
})

it("shows a file that changed on disk instead of approving it", async () => {
  const box = sandbox(PLAN)
  const opened = await box.open(["annotate", "plan.md", "--gate"])
  const page = await visit(opened)
  await page.getByText("Sail at dawn.").waitFor()
  writeFileSync(join(box.root, "plan.md"), "# Plan\n\nScuttle the ship.\n")
  await button(page, "Approve").click()
  await expect.poll(() => page.getByRole("article").innerText()).toContain("Scuttle")
  expect(opened.output.stdout).toBe("")
  await button(page, "Approve").click()
  expect((await opened.done).stdout).toBe("The user approved.\n")
})
