import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, highlighted, send, visit } from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

it("reviews a folder with a filter and counts, and groups the feedback by file", async () => {
  const many = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`docs/old/${n}.md`, `Note ${n}.\n`]))
  const box = sandbox({ "docs/README.md": "# Start\n\nRead on.\n", "docs/설계/개요.MD": "Mind the reef.\n", ...many })
  const opened = await box.open(["annotate", "docs"])
  const page = await visit(opened)
  await commentOn(page, "Read on", "On what?")
  await page.getByText("Files · 402").waitFor()
  await page.getByRole("searchbox", { name: "Filter files" }).fill("개요")
  await button(page, "개요.MD").click()
  await commentOn(page, "reef", "Which?")
  await button(page, "개요.MD 1").waitFor()
  await expectAccessible(page)
  await page.reload()
  await expect.poll(() => highlighted(page)).toEqual(["reef"])
  await send(page)
  expect((await opened.done).stdout.match(/^##.*/gm)).toEqual([
    `## ${box.root}/docs/README.md`,
    "### 1. Comment (line 3)",
    `## ${box.root}/docs/설계/개요.MD`,
    "### 2. Comment (line 1)"
  ])
})

it("opens a linked document in place at its heading, and refuses a hidden one", async () => {
  const box = sandbox({
    "a.md": "See [the end](sub/b%20c.md#the-end) and [this](.private/c.md).\n",
    "sub/b c.md": `# Top\n\n${"Filler.\n\n".repeat(80)}## The end\n\nAnchor here.\n`,
    ".private/c.md": "Hidden.\n"
  })
  const opened = await box.open(["annotate", "a.md"])
  const page = await visit(opened)
  await page.getByRole("link", { name: "this" }).click()
  await page.getByRole("alert").getByText("Cannot open .private/c.md").waitFor()
  await page.getByRole("link", { name: "the end" }).click()
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(1000)
  await commentOn(page, "Anchor", "Why here?")
  await page.goBack()
  await page.getByRole("link", { name: "this" }).waitFor()
  await send(page)
  expect((await opened.done).stdout).toContain(`## ${box.root}/sub/b c.md\n\n### 1. Comment (line 165)`)
})

it("carries comments on two files of a list over an edit to one", async () => {
  const box = sandbox({ "a.md": "Sail at dawn.\n", "b.md": "Mind the reef.\n" })
  const opened = await box.open(["annotate", "a.md", "b.md"])
  const page = await visit(opened)
  await commentOn(page, "dawn", "Too early.")
  await button(page, "b.md").click()
  await commentOn(page, "reef", "Which?")
  box.write("b.md", "# Dangers\n\nMind the reef.\n")
  await page.getByText("A newer version of b.md is on disk.").waitFor()
  await expectAccessible(page)
  await send(page)
  expect((await opened.done).stdout.match(/^###.*/gm)).toEqual(["### 1. Comment (line 1)", "### 2. Comment (line 3)"])
})
