import { readFileSync } from "node:fs"
import { afterAll, expect, it } from "vitest"
import { expectAccessible, expectLegible } from "../support/accessibility.ts"
import { button, commentOn, PHONE, select, send, tabTo, visit, writeComment } from "../support/browser.ts"
import { PLAN, sharingOneServer } from "../support/commands.ts"
import { recordingBuild } from "../support/network.ts"
import { sandbox } from "../support/sandbox.ts"

const project = sharingOneServer(afterAll)
const EXAMPLE = { "plan.md": `${readFileSync("examples/plan.md", "utf8")}\nSail at dawn. Mind the reef.\n` }

it("is accessible with each tool open, has legible highlights, and has a button for each key", async () => {
  const page = await visit(await project(EXAMPLE).open(["annotate", "plan.md", "--gate"]))
  await commentOn(page, "dawn", "Too early.")
  await select(page, "reef")
  await button(page, "Label").click()
  await expectAccessible(page)
  const tools = await page.getByRole("toolbar", { name: "Selection" }).getByRole("button").allTextContents()
  await button(page, "Replace").click()
  await expectAccessible(page)
  await writeComment(page, "rocks")
  await expectLegible(page.locator("article p").first(), ["comment", "replace", "delete", "sent"])

  await page.keyboard.press("?")
  const keys = page.getByRole("dialog", { name: "Keyboard shortcuts" })
  await keys.waitFor()
  await expectAccessible(page)
  const onlyListed = await keys
    .locator(":not(button) > kbd")
    .evaluateAll((all) => all.map(({ parentNode }) => parentNode.firstChild.textContent.trim()))
  // What is left stands for the pointer's own selecting, and for the buttons Comment and Save comment.
  expect(onlyListed.filter((label) => !tools.includes(label))).toEqual([
    "Start a comment",
    // Its button appears when the selection is an identifier.
    "Occurrences",
    "Next or previous block",
    "Next or previous word",
    "Extend it",
    "Save the comment"
  ])
  await button(keys, /^Write a general comment/).click()
  await writeComment(page, "From the list of keys")

  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }))
  await button(page, "Copy feedback").click()
  expect(await page.getByLabel("Text to copy").inputValue()).toContain("> From the list of keys")
  await expectAccessible(page)
})

it("offers a plan's choice accessibly, and approves with it by keyboard", async () => {
  const stdin = JSON.stringify({ tool_name: "ExitPlanMode", tool_input: { plan: "# Voyage\n\nSail at dawn." } })
  const opened = await project().open([], { stdin })
  const page = await visit(opened)
  await page.getByText("Sail at dawn.").waitFor()
  await expectAccessible(page)
  await tabTo(page.getByLabel("After approval"))
  await page.keyboard.press("ArrowDown")
  await tabTo(button(page, "Approve"))
  await page.keyboard.press("Enter")
  expect((await opened.done).stdout).toMatch(/"behavior":"allow".*"mode":"acceptEdits"/)
  await page.getByText("You can close this tab.").waitFor()
  await expectAccessible(page)
})

it("is one column on a phone, with the verdict in reach and no part of it leaves loopback", async () => {
  const box = sandbox(EXAMPLE)
  const { dist, hostsReached } = recordingBuild(box)
  const opened = await box.open(["annotate", "plan.md", "--gate"], { dist })
  const page = await visit(opened, PHONE)
  await commentOn(page, "reef", "Which?")
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  for (const name of ["Close review", /^Send feedback/, "Approve with notes"]) {
    const { x, y, width, height } = (await button(page, name).boundingBox()) ?? { x: -1, y: 0, width: 0, height: 0 }
    expect([x >= 0, x + width <= 390, y + height <= 844]).toEqual([true, true, true])
  }
  await expectAccessible(page)
  await button(page, "Contents").click()
  await page.getByRole("navigation").waitFor()
  await expectAccessible(page)
  await button(page, "Hide the contents").press("Enter")
  await send(page)
  expect((await opened.done).stdout).toContain("> Which?")
  const origins = await page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).origin)
  )
  expect(new Set(origins)).toEqual(new Set([new URL(opened.url).origin]))
  expect([box.server().bind, ...hostsReached()]).toEqual(["127.0.0.1", "127.0.0.1"])
})

it("brings the earlier layout back, and keeps settings for a fresh profile with no dialog", async () => {
  const opened = await sandbox(PLAN).open(["annotate", "plan.md"])
  const page = await visit(opened)
  const panels = () => Promise.all([page.getByRole("navigation").count(), page.locator(".margin").count()])
  await button(page, "Theme: system").click()
  await page.keyboard.press("[")
  await page.keyboard.press("\\")
  await expect.poll(panels).toEqual([0, 0])
  await page.keyboard.press("\\")
  await expect.poll(panels).toEqual([0, 1])

  const fresh = await visit(opened, { colorScheme: "dark" })
  await button(fresh, "Theme: light").waitFor()
  await fresh.getByRole("article").getByText("Sail at dawn.").waitFor()
  expect(await fresh.locator("dialog, nav").count()).toBe(0)
})
