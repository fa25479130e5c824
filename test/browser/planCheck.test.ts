import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, highlighted, send } from "../support/browser.ts"
import { person } from "../support/person.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, reviewed } from "./diffSupport.ts"

const PLAN = "# Plan: Retry uploads\n\n1. Add a loop to `src/upload.ts`.\n2. Describe it in `docs/upload.md`.\n"

test("Plan check finds the unplanned edit, leads between files and steps, and makes comments", async () => {
  const repo = repository({
    "src/auth.ts": code(60),
    "src/upload.ts": code(9),
    "docs/upload.md": "x\n",
    "yarn.lock": "1\n"
  })
  const planner = await person(await repo.open(["annotate", repo.write("~/plan.md", PLAN), "--gate", "--no-wait"]))
  await planner.comment("Three tries at most", { quote: "Add a loop" })
  await planner.approve()
  repo.change({ "src/auth.ts": code(120).toUpperCase(), "src/upload.ts": code(10), "yarn.lock": "2\n" })
  const { page, opened } = await reviewed(repo)
  const panel = page.getByRole("complementary", { name: "Plan", exact: true })
  const entries = (name: string) => page.getByRole("list", { name }).locator(".path").allInnerTexts()

  await button(page, "Plan: Retry uploads").waitFor()
  await button(page, "Plan check 2").click()
  await panel.getByText("Three tries at most").waitFor()
  expect(await entries("Changed but not in the plan")).toEqual(["src/auth.ts"])
  expect(await entries("In the plan but not changed")).toEqual(["docs/upload.md"])
  expect(await panel.innerText()).toMatch(/facts about file names.*1 file set apart/s)
  await expectAccessible(page)

  await button(panel, "Comment on src/auth.ts").click()
  await button(panel, "Comment on docs/upload.md").click()
  await button(panel, "Show the comment on src/auth.ts").waitFor()

  await panel.getByRole("link", { name: "src/upload.ts" }).click()
  await inView(file(page, "src/upload.ts"))
  await button(panel, "Close Plan").click()
  await page.setViewportSize({ width: 390, height: 844 })
  await button(file(page, "src/upload.ts"), /^Show the plan/).click()
  await expect.poll(() => highlighted(page)).toEqual(["Add a loop", "src/upload.ts"])
  await button(panel.locator(".plan-steps"), "src/upload.ts").click()
  await panel.waitFor({ state: "detached" })

  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toMatch(/src\/auth\.ts.*the plan does not name it/s)
  expect(stdout).toContain('The plan names docs/upload.md (in "2. Describe it in docs/upload.md.")')

  // In the next round the check is still of the full diff, and leads out of the changes since the last look.
  repo.change({ "docs/upload.md": "y\n" })
  await repo.open(["review"])
  await file(page, "docs/upload.md").waitFor()
  await file(page, "src/upload.ts").waitFor({ state: "detached" })
  await button(page, "Plan check 1").click()
  await panel.getByRole("link", { name: "src/upload.ts" }).click()
  await inView(file(page, "src/upload.ts"))

  await button(page, "Plan check 1").click()
  await panel.getByRole("combobox").selectOption("No plan")
  await panel.getByText("held against no plan").waitFor()
})
