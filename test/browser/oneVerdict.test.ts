import { expect, test } from "vitest"
import { button, commentBox, generalComment, PHONE, visit } from "../support/browser.ts"
import { PLAN, STRICT } from "../support/commands.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sharedServer.ts"

/** The page's timers then run only when the test says so, and a slow machine cannot stretch a double click. */
const visitWithClock = async (review, options?) => {
  const page = await visit(review, options)
  await page.clock.install()
  await page.reload()
  await button(page, "General comment").waitFor()
  return page
}

const freeze = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000)

const middleOf = async (target) => {
  const { x, y, width, height } = await target.boundingBox()
  return [x + width / 2, y + height / 2]
}

const pressEveryVerdict = async (page) => {
  for (const verdict of await page.locator(".verdict button").all())
    await page.mouse.click(...(await middleOf(verdict)))
}

test.each([
  ["a wide window", {}],
  ["a phone", PHONE]
])("in %s, the clicks that follow Send feedback give no second verdict", async (_, options) => {
  const box = sandbox(PLAN)
  const review = await box.open(["annotate", "plan.md", "--gate", "--no-wait"])
  const page = await visitWithClock(review, options)
  await generalComment(page, "Do NOT ship this")
  await freeze(page)
  await button(page, /^Send feedback/).click()
  await button(page, "Done").waitFor()
  for (const gap of [120, 450, 450, 450]) {
    await page.clock.runFor(gap)
    await pressEveryVerdict(page)
  }
  expect((await person(review)).view).toMatchObject({ verdicts: 1, concluded: false })
  expect(JSON.parse((await box.run(["wait", review.id, "--json"])).stdout).decision).toBe("annotated")
  await page.clock.runFor(1000)
  await button(page, "Approve").click()
  await page.getByText("Approved.").waitFor()
})

test("a second click does not approve the change that the first one found", async () => {
  const box = sandbox(PLAN)
  const review = await box.open(["annotate", "plan.md", ...STRICT])
  const page = await visitWithClock(review)
  await freeze(page)
  box.write("plan.md", "# Plan\n\nSink the ship.\n")
  const approve = await middleOf(button(page, "Approve"))
  await page.mouse.click(...approve)
  await expect.poll(async () => (await person(review)).view.revision).toBe(2)
  await page.clock.runFor(350)
  await page.mouse.click(...approve)
  expect((await person(review)).view.verdicts).toBe(0)
  await page.clock.resume()
  await page.getByRole("article").getByText("Sink").waitFor()
  await button(page, "Approve").click()
  expect((await review.done).exit).toBe(0)
})

test("a click does not land on a new round, or on the Done that another tab's Send left", async () => {
  const box = sandbox(PLAN)
  const open = () => box.open(["annotate", "plan.md", "--gate", "--no-wait"])
  const review = await open()
  const page = await visitWithClock(review)
  await generalComment(page, "Too early.")
  await freeze(page)
  const otherTab = await person(review)
  await otherTab.send()
  await button(page, "Done").waitFor()
  await pressEveryVerdict(page)
  await page.clock.runFor(1000)
  await open()
  await page.getByText("Round 2", { exact: true }).first().waitFor()
  await pressEveryVerdict(page)
  expect((await otherTab.reload()).verdicts).toBe(1)
})

test("a held Enter gives one verdict, and a double click reaches nothing that took a button's place", async () => {
  const review = await sandbox(PLAN).open(["annotate", "plan.md", "--no-wait"])
  const page = await visit(review)
  for (const text of ["First.", "Other."]) await generalComment(page, text)
  await button(page, "2 comments").click()
  const removers = page.locator('.card [aria-label="Remove"]')
  await removers.first().click()
  await expect.poll(() => removers.count()).toBe(1)
  await removers.hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  expect([await removers.count(), await commentBox(page).count()]).toEqual([1, 0])

  await button(page, /^Send feedback/).focus()
  await page.keyboard.down("Enter")
  await button(page, "Done").click({ trial: true })
  await page.keyboard.down("Enter")
  await page.keyboard.up("Enter")
  expect((await person(review)).view).toMatchObject({ verdicts: 1, concluded: false })
})
