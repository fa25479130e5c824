import { beforeAll, expect, test } from "vitest"
import { button, commentOn, generalComment, send, visit } from "../support/browser.ts"
import { replyCallIn } from "../support/nextSteps.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"
import { anthropic } from "./support/anthropic.ts"
import { type ClaudeOptions, claude, claudeProgram, pluginWithoutMod } from "./support/claude.ts"
import { planner } from "./support/claudePlanner.ts"
import { opening, openings } from "./support/hostEnvironment.ts"
import { type Script, scriptedModel } from "./support/model.ts"
import { sending, TOOL } from "./support/obedient.ts"

beforeAll(() => void claudeProgram())

const FIRST = "# Voyage\n\nSail at dawn.\n"
const SECOND = "# A later voyage\n\nSail at noon.\n"
const APPROVED = "User has approved your plan"

const planning = async (plans: Array<string>, options: ClaudeOptions = {}) => {
  const [box, model] = [sandbox(), await scriptedModel(anthropic, planner(...plans))]
  const session = claude(box, model, { mode: "plan", ...options })
  session.type("Plan the voyage")
  const modes = () => session.events.flatMap(({ permissionMode }) => permissionMode ?? [])
  // With no browser, a plan is opened twice: as a draft, to show its link, and when it is submitted.
  return { box, model, session, modes, waiting: (round = 1) => opening(box, round * 2) }
}

test("feedback returns to the model, the revision comes to the same tab, and notes arrive with the approval", async () => {
  const { box, model, modes, waiting } = await planning([FIRST, SECOND])
  const review = await waiting()
  const page = await visit(review)
  await commentOn(page, "dawn", "Too early.")
  await send(page)
  const refusal = (await model.hears("Too early.")).news.find(({ tool }) => tool === "ExitPlanMode")
  expect(refusal).toMatchObject({
    isError: true,
    text: expect.stringMatching(/^This is review feedback.*not approved/)
  })
  expect(refusal?.text).toContain("## 1. Comment (line 3)\n\nSection: Voyage\n\n```\ndawn\n```\n\n> Too early.")

  expect((await waiting(2)).url).toBe(review.url)
  await page.getByRole("article").getByText("Sail at noon.").waitFor()
  expect(await page.title()).toContain("A later voyage")
  await generalComment(page, "Keep the old flag.")
  await page.getByLabel("After approval").selectOption("Accept edits")
  await button(page, "Approve with notes").click()
  const { newText } = await model.hears(APPROVED)
  expect(newText).toMatch(/# Plan Approved with Notes.*> Keep the old flag\./s)
  expect(newText).not.toContain("Too early.")
  await expect.poll(() => modes().at(-1)).toBe("acceptEdits")
  await page.getByText("The agent has collected it").waitFor()
  expect(new Set(openings(box).map(({ id }) => id)).size).toBe(1)
})

test("while it plans, the model answers a comment through the tool, which plan mode asks about", async () => {
  const plans = planner(FIRST, SECOND)
  const script: Script = (request) => {
    const refusal = request.news.find(({ tool }) => tool === "ExitPlanMode")
    return refusal ? { tool: TOOL, input: replyCallIn(refusal.text, { 1: "Moved to noon" }) } : plans(request)
  }
  const [box, model] = [sandbox(), await scriptedModel(anthropic, script)]
  const session = claude(box, model, { mode: "plan" })
  session.type("Plan the voyage")
  await sending(await person(await opening(box, 2)), "Too early.")
  expect((await model.hears("Too early.")).newText).toContain("only if the revised plan cannot show it")
  ;(await session.dialog(TOOL)).allow()
  await model.hears("Replied in thread 1")
})

test("a person with no browser is shown the link while the plan waits, and the model is not", async () => {
  const env = { PLANNOTATOR_BROWSER: undefined, SSH_TTY: "/dev/pts/0" }
  const { model, session, waiting } = await planning([FIRST], { env })
  const { url } = await waiting()
  await session.dialog("ExitPlanMode")
  expect(JSON.stringify(session.events)).toMatch(/ssh -L \d+:127.0.0.1.*Plannotator session ready/)
  expect(JSON.stringify(session.events)).toContain(url)
  expect(model.told(url)).toEqual([])
})

test.each([
  ["Ask before edits", "default"],
  ["Auto mode", "auto"]
])("a bare approval with %s, where the mod does not load", async (label, mode) => {
  const { model, modes, waiting } = await planning([FIRST], { plugin: pluginWithoutMod(sandbox()) })
  const page = await visit(await waiting())
  await page.getByLabel("After approval").selectOption(label)
  await button(page, "Approve").click()
  expect((await model.hears(APPROVED)).newText).not.toContain("with Notes")
  await expect.poll(() => modes().at(-1)).toBe(mode)
})

test("Close leaves the plan to Claude Code's own dialog", async () => {
  const { model, session, waiting } = await planning([FIRST])
  const page = await visit(await waiting())
  await button(page, "Close review").click()
  await page.getByText("decide in the terminal").waitFor()
  ;(await session.dialog("ExitPlanMode")).deny("Not this week.")
  await model.hears("Not this week.")
  expect(model.told(APPROVED)).toEqual([])
})

test("an approval in the terminal ends the review, and later feedback stays uncollected", async () => {
  const { box, model, session, waiting } = await planning([FIRST])
  const review = await waiting()
  const page = await visit(review)
  ;(await session.dialog("ExitPlanMode")).allow()
  await model.hears(APPROVED)
  await page.getByText("This plan was approved in the terminal.").waitFor()
  expect(await button(page, "Approve").count()).toBe(0)
  await generalComment(page, "One more thing.")
  await send(page)
  await page.getByText("Nobody has collected it yet").waitFor()
  expect((await box.run(["wait", review.id])).stdout).toContain("One more thing.")
})

test("a failure is shown to the person, and leaves the plan to the dialog", async () => {
  const { model, session } = await planning([FIRST], { env: { PLANNOTATOR_PORT: "harbour" } })
  const dialog = await session.dialog("ExitPlanMode")
  expect(JSON.stringify(session.events)).toMatch(/Plannotator cannot open this plan: .*PLANNOTATOR_PORT/)
  dialog.deny("Not this week.")
  await model.hears("Not this week.")
  expect(model.told(APPROVED)).toEqual([])
})

test("feedback that follows a refusal in the terminal is not swallowed", async () => {
  const { model, session, waiting } = await planning([FIRST])
  const reader = await person(await waiting())
  ;(await session.dialog("ExitPlanMode")).deny("Not this week.")
  await model.hears("Not this week.")
  await session.say("Hold on")
  await reader.comment("Mind the reef.")
  await reader.send()
  await session.say("Still there?")
  expect((await reader.reload()).uncollected).toBe(true)
})
