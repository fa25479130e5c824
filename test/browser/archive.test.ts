import { expect, it } from "vitest"
import { expectAccessible, visit } from "../support/browser.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"

it("lists every review by what it waits for, and searches what was written", async () => {
  const box = sandbox({ "open.md": "# A\n", "<b>wait\u202eing.md": "# B\n", "decided.md": "# C\n" })
  await box.open(["annotate", "open.md", "--no-wait"])
  const waiting = await person(await box.open(["annotate", "<b>wait\u202eing.md", "--no-wait"]))
  await waiting.comment("Mind the <i>Reef</i>")
  await waiting.send()
  await box.run(["reply", waiting.view.id, "1", "Minded"])
  const gate = await box.open(["annotate", "decided.md", "--gate"])
  await (await person(gate)).approve()
  await gate.done

  const url = (await box.run(["archive"])).stdout.trim()
  expect(url).not.toContain(box.server().ownerKey)
  const page = await visit({ url })
  const linksIn = (name) => page.getByRole("region", { name }).getByRole("link").allInnerTexts()
  await expect.poll(() => linksIn("Open")).toEqual(["open.md"])
  expect(await linksIn("Waiting to be collected")).toEqual(["<b>wait\\u202eing.md"])
  expect(await linksIn("Decided")).toEqual(["decided.md"])
  await expectAccessible(page)

  await page.getByRole("searchbox").fill("reef mind")
  await page.getByText("Mind the <i>Reef</i>").waitFor()
  await page.getByText("· 1 comment ·").waitFor()
  await expectAccessible(page)
  await page.getByRole("link").click()
  await page.getByRole("article").getByText("B").waitFor()
  await page.goBack()
  await page.getByText("Mind the <i>Reef</i>").waitFor()
  expect([await page.getByRole("searchbox").inputValue(), await page.getByRole("link").count()]).toEqual([
    "reef mind",
    1
  ])
})
