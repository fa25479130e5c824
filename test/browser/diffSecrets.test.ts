import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, send, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { everythingStored } from "../support/stored.ts"
import { file, line, reviewed } from "./diffSupport.ts"

test("a secret is read on a click and on nothing else, and then takes comments", async () => {
  const repo = repository({ "a.ts": "a\n", "local.yml": "port: 1\n" })
  repo.git("clone", ".", "../library")
  repo.git("submodule", "add", "../library", "library")
  repo.commit()
  repo.git("update-index", "--skip-worktree", "local.yml")
  repo.change({ "library/a.ts": "b\n", ".env": "TOKEN=hunter2\n", "local.yml": "port: 2\n" })
  const { page, opened } = await reviewed(repo)
  const secret = file(page, ".env")
  await secret.getByText("may hold secrets, and would be committed").waitFor()
  await page.keyboard.press("/")
  await page.keyboard.type("b")
  await line(file(page, "library/a.ts"), "new", 1).waitFor()
  await page.keyboard.press("Escape")
  await expectAccessible(page)
  expect(everythingStored(repo)).not.toContain("hunter2")

  await button(secret, "Show this file").click()
  await line(secret, "new", 1).locator(".sign").click()
  await writeComment(page, "Ignore this file")
  await send(page)
  expect((await opened.done).stdout).toMatch(/Notice: May hold secrets.*## \.env.*line 1.*Ignore this file/s)
})
