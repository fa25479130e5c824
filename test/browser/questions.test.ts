import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, send, visit } from "../support/browser.ts"
import { give } from "../support/images.ts"
import { sandbox } from "../support/sharedServer.ts"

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

it("keeps a choice apart from its note and images, and lets it be cleared or taken back", async () => {
  const question = ":::question\nDrop the table?\n- Yes\n- No\n- Later\n  - after the\n    backup\n  - by `hand`\n:::\n"
  const box = sandbox({ "plan.md": question })
  const { id, url, done } = await box.open(["annotate", "plan.md"])
  const page = await visit({ url })
  const choice = (name: string) => page.getByRole("radio", { name, exact: true })
  await choice("Later after the backup by hand").dblclick()
  await button(page, "Clear the choice").click()
  await choice("No").click()
  await choice("No").click()
  await button(page, "Done").waitFor()

  await choice("Yes").click()
  await page.keyboard.type("Note: take a backup first\nNo")
  await give(page, "paste")
  await page.getByRole("article").getByRole("img", { name: "Attachment 1" }).waitFor()
  await expectAccessible(page)
  await send(page)
  const { stdout } = await done
  expect(stdout).toMatch(/: 1 comment\..*\n\nChosen: Yes\n\n```\nNote: take a backup first\nNo\n```\n\nImage: /s)
  expect(JSON.parse((await box.run(["comments", id, "--json"])).stdout)).toMatchObject([
    { choices: ["Yes"], body: "Note: take a backup first\nNo" }
  ])

  await button(page, "Clear the choice").click()
  await send(page)
  await page.getByText("Nobody has collected it yet.").waitFor()
  expect((await box.run(["wait", id])).stdout).toContain("The earlier choice is taken back.")
})
