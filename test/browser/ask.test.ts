import { chmodSync } from "node:fs"
import { afterAll, expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { askPanel, questionBox, session, typeQuestion } from "../support/asking.ts"
import { button, commentBox, PHONE, select, thread, visit } from "../support/browser.ts"
import { PLAN, sharingOneServer } from "../support/commands.ts"
import { dragOver } from "../support/frame.ts"
import { withRepository } from "../support/repository.ts"
import { website } from "../support/website.ts"
import { code, file, lineNumber } from "./diffSupport.ts"

const sandbox = sharingOneServer(afterAll)

const asking = async (files: Record<string, string> = PLAN, options = {}) => {
  const agent = session(sandbox(files))
  return { agent, page: await visit(await agent.open(Object.keys(files)[0]), options) }
}

test("a question on a selection is answered in pieces, followed up, and becomes a comment", async () => {
  const { agent, page } = await asking()
  const panel = askPanel(page)
  await select(page, "the reef")
  await button(page, "Ask").click()
  await typeQuestion(page, "Which one?")
  expect(await panel.getByRole("combobox").count()).toBe(0)

  const first = await agent.nextQuestion()
  expect(first.prompt).toMatch(
    /plan\.md \(line 5\)\n\nSection: Plan\n\n```\nthe reef\n```\n\n## Question\n\nWhich one\?$/
  )
  expect(first.prompt).toContain("Sail at dawn.")
  await first.answer({ text: "The **north" })
  await panel.getByText("The **north").waitFor()
  await page.reload()
  await page.keyboard.press("q")
  await first.answer({ text: "ern** one.", end: true })
  await panel.locator("strong", { hasText: "northern" }).waitFor()

  await questionBox(page).fill("Why?")
  await page.keyboard.press("Enter")
  const second = await agent.nextQuestion()
  expect(second.prompt).toMatch(/the reef.*Which one\?.*The \*\*northern\*\* one\..*## Question\n\nWhy\?$/s)
  await second.answer({ text: "Because" })
  await panel.getByText("Because").waitFor()
  await Promise.all([page.waitForResponse(/api\/cancel$/), button(page, "Stop answering").click()])
  expect(await second.answer({ text: " of" })).toEqual({ cancelled: true })
  await panel.getByText("Stopped.").waitFor()
  await expectAccessible(page)

  await button(page, "Use as comment").first().click()
  expect(await commentBox(page).inputValue()).toBe("The **northern** one.")
  await button(page, "Save comment").click()
  await expect.poll(() => thread(page, 1).innerText()).toContain("the reef")
})

test("an answer runs and loads nothing, and an IME's Enter asks nothing", async () => {
  const requests: Array<string> = []
  const { origin } = await website({ "*": (response, { url }) => response.end(String(requests.push(String(url)))) })
  const { agent, page } = await asking(PLAN, { colorScheme: "dark" })
  await button(page, "Ask a question").click()
  await questionBox(page).fill("なぜ")
  await button(page, "Ask this session").waitFor()
  await questionBox(page).dispatchEvent("keydown", { key: "Enter", isComposing: true })
  expect(await questionBox(page).inputValue()).toBe("なぜ")
  await page.keyboard.press("Enter")

  const text = `# Plan\n\n<img src=x onerror="document.title='ran'" alt="raw"><script>document.title='ran'</script>

![chart](${origin}/seen.png) [web](${origin}/page) [local](api/decide) <a href="javascript:alert(1)">script</a>

\`\`\`js\nconst a = 1\n\`\`\``
  await (await agent.nextQuestion()).answer({ text, end: true })
  await askPanel(page).locator("pre span[class^=hljs]").first().waitFor()
  expect(await askPanel(page).locator("img, script, [id]").count()).toBe(0)
  expect(await askPanel(page).getByRole("link").allInnerTexts()).toEqual(["web"])
  expect([requests, await page.title()]).toEqual([[], "● root · plan.md · Plannotator"])
  await expectAccessible(page)

  await page.keyboard.press("Escape")
  await askPanel(page).waitFor({ state: "detached" })
  expect(await page.evaluate(() => document.activeElement?.localName)).toBe("article")
})

test("on a phone, a question that failed can be tried again or sent as a comment", async () => {
  const { agent, page } = await asking({ "fleet.yaml": "ships: 3\nflag: blue\n" }, PHONE)
  await select(page, "blue")
  expect((await page.getByRole("toolbar", { name: "Selection" }).boundingBox())?.width).toBeLessThan(390)
  await button(page, "Ask").click()
  await typeQuestion(page, "Why blue?")
  await (await agent.nextQuestion()).answer({ error: "Nothing to fork." })
  await button(page, "Try again").click()
  const again = await agent.nextQuestion()
  expect(again.prompt).toContain("fleet.yaml (line 2)")
  await again.answer({ error: "Still <b>nothing</b>." })
  await askPanel(page).getByRole("alert").getByText("Still <b>nothing</b>.").waitFor()
  await expectAccessible(page)

  await button(page, "Ask in a comment").click()
  await expect.poll(() => commentBox(page).evaluate((box) => box === document.activeElement)).toBe(true)
  expect(await commentBox(page).inputValue()).toBe("Why blue?")
})

test("a selection in an HTML page is asked about with its source line", async () => {
  const { agent, page } = await asking({
    "index.html": "<!doctype html><title>Map</title>\n<p id=way>Go <b>due</b> west</p>\n"
  })
  await dragOver(page, "#way", "due west")
  await page.keyboard.press("Alt+A")
  await typeQuestion(page, "How far?")
  expect((await agent.nextQuestion()).prompt).toMatch(
    /index\.html \(line 2\)\n\nSelector: p#way\nVisible text: due west/
  )
})

test("with nobody to ask the panel says so, with two it offers both, and PLANNOTATOR_AI=0 removes Ask", async () => {
  const box = sandbox()
  const opened = await box.open(["annotate", "plan.md", "--no-wait"], { env: { PATH: box.home } })
  const page = await visit(opened)
  await page.keyboard.press("q")
  await askPanel(page).getByText("no agent CLI is installed").waitFor()
  await expectAccessible(page)
  expect(await questionBox(page).count()).toBe(0)

  for (const name of ["claude", "pi"]) chmodSync(box.write(`~/${name}`, "#!/bin/sh\n"), 0o755)
  await box.open(["annotate", "plan.md", "--no-wait"], { env: { PATH: box.home } })
  await page.reload()
  await button(page, "Ask a question").click()
  await page.getByLabel("Who answers").waitFor()
  await expectAccessible(page)

  await box.open(["annotate", "plan.md", "--no-wait"], { env: { PLANNOTATOR_AI: "0" } })
  await askPanel(page).waitFor({ state: "detached" })
  await select(page, "the reef")
  expect(await button(page, /^Ask/).count()).toBe(0)
})

test("lines of a diff are asked about with their side, and their file's changes come first", async () => {
  const repo = withRepository(sandbox({}), { "a.ts": code(5), "b.ts": code(9) })
  repo.change({ "a.ts": code(6), "b.ts": code(9, { 4: "throw new Error()" }) })
  const agent = session(repo)
  const page = await visit(await agent.review())
  await lineNumber(file(page, "b.ts"), "old", 4).click()
  await button(page, "Ask").click()
  await typeQuestion(page, "Who used this?")
  expect((await agent.nextQuestion()).prompt).toMatch(
    /=== b\.ts.*\+throw new Error.*=== a\.ts.*Selected in b\.ts \(line 4\)\n\nSide: old[^`]*```\nconst value4 /s
  )
  await expectAccessible(page)
})
