import { readFileSync } from "node:fs"
import { afterAll, expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, highlighted, select, send, thread, visit } from "../support/browser.ts"
import { sharingOneServer } from "../support/commands.ts"
import { give, PIXEL } from "../support/images.ts"

const project = sharingOneServer(afterAll)

it("labels text, moves a comment's range, and downloads what it then sends", async () => {
  const opened = await project().open(["annotate", "plan.md"])
  const page = await visit(opened)
  await commentOn(page, "Sail at dawn.", "Both of these.")
  await button(thread(page, 1), "Change its range").click()
  await expectAccessible(page)
  await select(page, "Sail", { to: "reef." })
  await button(page, "Move comment 1 here").click()
  await thread(page, 1).getByText("lines 3–5").waitFor()
  await select(page, "Plan")
  await button(page, "Label").click()
  await button(page, "Unclear").click()
  await expect.poll(async () => (await highlighted(page)).length).toBe(2)

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download feedback").click()])
  await send(page)
  const { stdout } = await opened.done
  expect(readFileSync(await download.path(), "utf8")).toBe(stdout)
  expect(stdout).toMatch(/2\. Label \(line 1\).*> Unclear.*1\. Comment \(lines 3–5\).*dawn\.\n\nMind.*Both of these/s)
})

it("stores pasted and dropped images, names them by path, and refuses other files", async () => {
  const box = project()
  const opened = await box.open(["annotate", "plan.md"])
  const page = await visit(opened)
  await select(page, "reef")
  await give(page, "paste", "image/png")
  await page.getByRole("img", { name: "Attachment 1" }).waitFor()
  await give(page, "paste", "image/png", "")
  await page.getByRole("alert").getByText("the file is empty").waitFor()
  await give(page, "paste", "image/png", btoa("Only words."))
  await page.getByRole("alert").getByText("cannot be read as an image").waitFor()
  await give(page, "drop", "application/pdf")
  await page.getByRole("alert").getByText("shot was not attached").waitFor()
  await expectAccessible(page)
  await page.reload()
  await expect.poll(() => page.getByRole("img", { name: "Attachment 1" }).evaluate((img) => img.naturalWidth)).toBe(1)
  await send(page)
  const [, path] = /1\. Comment \(line 5\).*^Image: (\S+)$/ms.exec((await opened.done).stdout) ?? []
  expect(path).toContain(`${box.dataDir}/reviews/${opened.id}/`)
  expect(readFileSync(path, "base64")).toBe(PIXEL)
})
