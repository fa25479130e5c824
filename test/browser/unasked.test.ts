import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { button, generalComment, send, visit } from "../support/browser.ts"
import { STRICT } from "../support/commands.ts"
import { repository, sandbox } from "../support/sharedServer.ts"
import { code, file, inView, reviewed } from "./diffSupport.ts"

const LONG = `# Cargo\n\n${Array.from({ length: 150 }, (_, n) => `Stow crate ${n + 1} at dawn.\n\n`).join("")}`

const says = (page: Page, text: string) => page.getByRole("region", { name: "Changes" }).getByText(text).waitFor()

it("shows on the first Approve a change that came unasked, whatever took it in", async () => {
  const box = sandbox({ "cargo.md": LONG })
  const command = ["annotate", "cargo.md", ...STRICT]
  const { id, url } = await box.open(command)
  const page = await visit({ url })
  let text = LONG
  const move = (crate: number, time: string): void => {
    text = text.replace(`crate ${crate} at dawn`, `crate ${crate} at ${time}`)
    box.write("cargo.md", text)
  }
  const approveShows = async (time: string, count: string): Promise<void> => {
    await button(page, "Approve").click()
    await inView(page.locator("article ins.mark", { hasText: time }))
    await says(page, count)
  }

  move(140, "noon")
  await box.run(["comment", id, "Moved one."])
  await says(page, "1 change")
  await approveShows("noon", "1 of 1")

  move(10, "dusk")
  await page.reload()
  move(100, "night")
  const repeated = await box.open(command)
  await page.getByRole("article").getByText("night").waitFor()
  await approveShows("dusk", "1 of 2")
  await generalComment(page, "Again")
  await send(page)
  expect((await repeated.done).exit).toBe(1)

  // Neither a new round nor a change that the person went to costs a click.
  move(20, "one")
  const last = await box.open(command)
  await page.getByText("Round 2", { exact: true }).first().waitFor()
  move(30, "two")
  await box.run(["comment", id, "Moved another."])
  await says(page, "2 changes")
  await button(page, "Next change").click()
  await button(page, "Approve").click()
  expect((await last.done).exit).toBe(0)
})

it("shows on the first Approve a change of code that a repeated command took in", async () => {
  const repo = repository({})
  repo.change({ "a.ts": code(3), "b.ts": code(3) })
  const { page } = await reviewed(repo)
  repo.change({ "b.ts": code(3, { 2: "dropTable()" }) })
  const opened = await repo.open(["review"])
  await page.getByText("dropTable").waitFor()
  await button(page, "Approve").click()
  await file(page, "a.ts").waitFor({ state: "detached" })
  await button(page, "Approve").click()
  expect((await opened.done).stdout).toContain("no changes requested")
})

it("does not call a converted page unchanged when only its text is", async () => {
  const html = "<h1>Cargo</h1><p>Stow it.</p>"
  const box = sandbox({ "cargo.html": html })
  const page = await visit(await box.open(["annotate", "cargo.html", "--markdown", "--gate"]))
  box.write("cargo.html", `${html}<!-- Sink it. -->`)
  await button(page, "Approve").click()
  await says(page, "Nothing changed in the converted text")
})

it("no longer offers an approval for collection once a change has voided it", async () => {
  const box = sandbox({ "cargo.md": "Stow it.\n" })
  const page = await visit(await box.open(["annotate", "cargo.md", "--gate", "--no-wait"]))
  await button(page, "Approve").click()
  await page.getByText("Nobody has collected it yet").waitFor()
  box.write("cargo.md", "Sink it.\n")
  await page.getByText("The approval no longer holds. cargo.md changed").waitFor()
  expect(await button(page, "Copy command").count()).toBe(0)
})
