import { beforeAll, expect, test } from "vitest"
import { button, commentOn, send, thread, visit, writeComment } from "../support/browser.ts"
import { reopeningIn, replyCallIn } from "../support/nextSteps.ts"
import { sandbox } from "../support/sandbox.ts"
import { claude, claudeProgram } from "./support/claude.ts"
import { opening } from "./support/hostEnvironment.ts"
import { annotating, calling, lastResult, obedientModel, TOOL } from "./support/obedient.ts"

beforeAll(() => void claudeProgram())

const PLAN = "# Voyage\n\nWe sail at dawn through the northern channel.\n\nThe hold takes tea and biscuits.\n"

test("three rounds with replies go through one tab and one conversation", async () => {
  const box = sandbox({ "plan.md": PLAN })
  const model = await obedientModel()
  const session = claude(box, model)
  await session.say(annotating("plan.md", { gate: true }))
  const { url } = await opening(box)
  const page = await visit({ url })

  const answering = async (round: number, text: string, replies: Record<number, string>) => {
    box.write("plan.md", text)
    // The model does only what the feedback spells out. A permission prompt would keep its turn from ending.
    const feedback = model.told(`round ${round - 1}:`)[0].newText
    await session.say(calling(TOOL, replyCallIn(feedback, replies)))
    for (const [n, reply] of Object.entries(replies)) await thread(page, Number(n)).getByText(reply).waitFor()
    await session.say(calling(TOOL, JSON.parse(reopeningIn(feedback))))
    await page.locator("header").getByText(`Round ${round}`, { exact: true }).waitFor()
    await expect.poll(() => lastResult(model).text).toContain(url)
  }

  await commentOn(page, "sail at dawn", "Too early")
  await commentOn(page, "tea and biscuits", "Coffee too")
  await send(page)
  expect((await model.hears("Coffee too")).newText).toContain("round 1")

  await answering(2, PLAN.replace("dawn", "noon"), { 1: "Moved to noon", 2: "There is no room" })
  await thread(page, 2).getByText("this text has not changed").waitFor()
  await button(thread(page, 1), "Resolve").click()
  await button(thread(page, 2), "Reply").click()
  await writeComment(page, "Leave the biscuits then")
  await send(page)
  const second = (await model.hears("Leave the biscuits then")).newText
  expect(second).toContain("## 2. Reply (line 5)")
  expect(second).not.toContain("Too early")

  await answering(3, PLAN.replace("dawn", "noon").replace("biscuits", "coffee"), { 2: "Swapped" })
  expect(await thread(page, 2).locator("del, ins").allInnerTexts()).toEqual(["biscuits", "coffee"])
  await thread(page, 1).getByText("Resolved").waitFor()
  await button(page, "Approve").click()
  await model.hears("The user approved.")
})
