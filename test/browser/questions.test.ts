import { expect, it } from "vitest"
import { expectAccessible, send, visit } from "../support/browser.ts"
import { sandbox } from "../support/sandbox.ts"

const PLAN = `# Voyage

:::question
Which **route** do we take?
- [ ] The northern channel
- [ ] Round the cape
:::

:::question-multi What goes in the hold?
1. Tea
2. Coffee
3. Rum
:::

:::question
When do we sail?
:::

\`\`\`
:::question
Only an example?
:::
\`\`\`

:::question Never closed
`

it("takes answers in the page, keeps them through a reload, and sends them with the feedback", async () => {
  const opened = await sandbox({ "plan.md": PLAN }).open(["annotate", "plan.md"])
  const page = await visit(opened)
  await page.getByRole("radio", { name: "The northern channel" }).check()
  await page.getByRole("article").getByText("Round the cape").click()
  await page.getByRole("checkbox", { name: "Tea" }).check()
  await page.getByRole("checkbox", { name: "Rum" }).check()
  await page.getByRole("textbox", { name: "When do we sail?" }).pressSequentially("At dawn")
  expect(await page.getByRole("article").getByRole("group").count()).toBe(3)
  await page.getByText(":::question Never closed").waitFor()
  await expectAccessible(page)

  await page.reload()
  await page.getByRole("radio", { name: "Round the cape", checked: true }).waitFor()
  await page.getByRole("textbox", { name: "What goes in the hold?" }).fill("And limes")
  await send(page)
  const { stdout } = await opened.done
  expect(stdout.match(/^## .*/gm)).toEqual(["## 1. Answer (line 4)", "## 2. Answer (line 9)", "## 3. Answer (line 16)"])
  expect(stdout).toContain("Which **route** do we take?\n```\n\nChosen: Round the cape")
  expect(stdout).toContain("```\nWhat goes in the hold?\n```\n\nChosen: Tea\nChosen: Rum\n\n> And limes")
  expect(stdout).toContain("> At dawn")
})
