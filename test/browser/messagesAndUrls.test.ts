import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, send, visit } from "../support/browser.ts"
import { PLAN } from "../support/commands.ts"
import { sandbox } from "../support/sharedServer.ts"
import { answer, redirect, website } from "../support/website.ts"

test("the picker leads to earlier messages, and feedback says which each comment is on", async () => {
  const box = sandbox(PLAN)
  const messages = ["I will check the tides.", "## Two routes\n\nNorth, or round the reef.", "We sail at dawn."]
  const stdin = JSON.stringify({ protocol: 1, op: "last", conversation: { host: "pi", id: "one" }, messages })
  const review = await box.open(["plugin"], { stdin })
  const page = await visit(review)
  await commentOn(page, "dawn", "Too early.")
  await button(page, /Two routes/).click()
  await page.getByRole("article").getByText("North").waitFor()
  await commentOn(page, "North", "This one.")
  const entries = await page.getByRole("list", { name: "Messages" }).getByRole("button").allTextContents()
  expect(entries).toEqual([
    "Latest message We sail at dawn.1",
    "1 message earlier Two routes1",
    "2 messages earlier I will check the tides."
  ])
  await expectAccessible(page)
  await send(page)
  expect((await box.run(["wait", review.id])).stdout).toMatch(
    /## Latest message: We sail at dawn\.\n.*Too early.*## 1 message earlier: Two routes\n.*\(line 3\).*This one/s
  )
})

test("raw Markdown stays verbatim, and its links and images lead to where it was fetched from", async () => {
  const site = await website({
    "/tides.md": redirect("/v2/tides.md"),
    "/v2/tides.md": answer(
      "application/octet-stream",
      "# Tides\n\nSee [the chart](../chart.md).\n\n![Buoy](buoy.svg)\n"
    ),
    "/v2/buoy.svg": answer("image/svg+xml", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
  })
  const review = await sandbox(PLAN).open(["annotate", `${site.origin}/tides.md`])
  const page = await visit(review)
  expect(await page.getByRole("link", { name: "the chart" }).getAttribute("href")).toBe(`${site.origin}/chart.md`)
  expect(site.requests).toHaveLength(2)
  await button(page, /^Load image/).click()
  await expect.poll(() => site.requests.at(-1)?.url).toBe("/v2/buoy.svg")
  await commentOn(page, "See", "Which?", { to: "chart." })
  await send(page)
  const { stdout } = await review.done
  expect(stdout).toContain("See [the chart](../chart.md).")
  expect(stdout).not.toContain("converted")
})
