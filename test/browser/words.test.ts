import { readFileSync } from "node:fs"
import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { button, commentBox, commentOn, send, thread, visit, writeComment } from "../support/browser.ts"
import { PLAN } from "../support/commands.ts"
import { give, PIXEL } from "../support/images.ts"
import { ownPort } from "../support/network.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"
import { downloaded } from "./wordsModel.ts"

const review = async () => {
  const box = sandbox(PLAN, { env: await ownPort() })
  const opened = await box.open(["annotate", "plan.md", "--no-wait"])
  const page = await visit(opened)
  const collected = async () => {
    await page.getByText("Nobody has collected it yet.").waitFor()
    const { stdout } = await box.run(["wait", opened.id])
    await page.getByText("The agent has collected it.").waitFor()
    return stdout
  }
  return { box, url: opened.url, page, elsewhere: await person(opened), collected }
}

const said = (feedback: string) => feedback.match(/(?<=^> ).*/gm)

it("an open box follows what another tab does, overwrites nothing, and loses no letter", async () => {
  const { page, elsewhere, collected } = await review()
  const first = await elsewhere.comment("Too early.", { quote: "dawn" })
  const second = await elsewhere.comment("Which reef?", { quote: "reef" })
  await button(thread(page, 2), "Edit").click()
  await elsewhere.call("edit", { type: "removed", key: second.key })
  await expect.poll(() => commentBox(page).inputValue()).toBe("")

  await button(thread(page, 1), "Edit").click()
  await elsewhere.call("edit", { type: "saved", comment: { ...first, body: "Too dark" } })
  await expect.poll(() => commentBox(page).inputValue()).toBe("Too dark")
  await page.route("**/api/edit", (route) => route.abort())
  await page.keyboard.type(" to sail.")
  await page.keyboard.press("ArrowLeft")
  await elsewhere.send()
  expect(said(await collected())).toEqual(["Too dark"])

  await page.unroute("**/api/edit")
  await page.getByText("a draft of their own").waitFor()
  await page.keyboard.type(" then")
  await expect
    .poll(async () => (await elsewhere.reload()).unfinished)
    .toMatchObject([{ body: "Too dark to sail then." }])
  await elsewhere.send()
  expect(said(await collected())).toEqual(["Too dark to sail then."])
  await page.keyboard.type("Next time too.")
  await send(page)
  expect(await collected()).toMatch(/## 3\. Reply.*> Next time too\./s)
})

it("Undo brings back what its toast names, and what is copied, counted and sent is what is on the screen", async () => {
  const { page, collected } = await review()
  await commentOn(page, "dawn", "Too early.")
  await commentOn(page, "Sail", "Row instead.")
  await button(page, "General comment").click()
  await page.keyboard.type("Good.")
  await button(thread(page, 1), "Remove").dblclick()
  await writeComment(page, "Good.")
  await button(page, "Undo").click()
  await page.keyboard.press("Control+z")
  await button(page, "Send feedback 2").waitFor()
  await button(page, "Redo").click()
  await button(thread(page, 2), "Edit").click()
  await commentBox(page).fill("")
  await button(page, "General comment").click()
  await page.keyboard.type("Half a thou")
  const copy = await downloaded(page)
  await button(page, "Send feedback 3").click()
  expect(await collected()).toBe(copy)
  expect(said(copy)).toEqual(["Too early.", "Good.", "Half a thou"])
})

it("a reopening is feedback, and a reply in a resolved thread reopens it", async () => {
  const { page, elsewhere, collected } = await review()
  await elsewhere.comment("Too early.", { quote: "dawn" })
  await elsewhere.send()
  await collected()
  await button(thread(page, 1), "Resolve").dblclick()
  await thread(page, 1).getByText("Resolved").waitFor()
  await button(thread(page, 1), "Reopen").click()
  await button(page, "Send feedback 1").click()
  expect(await collected()).toMatch(/: 1 comment\.\n\n## 1\. Reopened \(line 3\).*"Too early\.".*has reopened it/s)
  await button(page, "Done").waitFor()

  await elsewhere.settle(1)
  expect((await elsewhere.reply(1, "Still too early.")).threads).toMatchObject([{ resolved: false }])
  expect(await elsewhere.copy()).toMatch(/: 1 comment\.\n\n## 1\. Reply.*has reopened it.*> Still too early\./s)
  await button(page, "Remove the reply").click()
  await thread(page, 1).getByText("Resolved").waitFor()
  await button(page, "Done").waitFor()
})

it("keeps an image and a saved comment while the server is down, and drops the error once it is back", async () => {
  const { box, url, page, collected } = await review()
  const hasPixel = () =>
    expect.poll(() => page.getByAltText("Attachment 1").evaluate((img) => img.naturalWidth)).toBe(1)
  await box.killServer()
  await commentOn(page, "dawn", "Too early.")
  await button(page, "Edit").click()
  await page.keyboard.type(" No.")
  await button(page, "Cancel").click()
  await send(page)
  await page.getByText("Nothing was sent").waitFor()
  await box.run(["sessions"])
  await expect.poll(() => page.getByRole("alert").count()).toBe(0)

  await box.killServer()
  await button(page, "Edit").click()
  await give(page, "paste")
  await hasPixel()
  await page.goto("about:blank")
  await box.run(["sessions"])
  await page.goto(url)
  await hasPixel()
  await send(page)
  const [, path] = /^> Too early\.\n\nImage: (\S+)$/m.exec(await collected()) ?? []
  expect(readFileSync(path, "base64")).toBe(PIXEL)
})

it("never sends the path of an image that the browser could not keep", async () => {
  const { url, page, collected } = await review()
  await page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }))
  await page.reload()
  await page.route("**/api/attach", (route) => route.abort())
  await button(page, "General comment").click()
  await give(page, "paste")
  await page.getByAltText("Attachment 1").waitFor()
  await writeComment(page, "Like this.")
  await page.goto(url)
  await send(page)
  await page.getByText(/Nothing was sent.*could not keep an image/).waitFor()

  await button(page, "Edit").click()
  await button(page, "Remove attachment 1").click()
  await writeComment(page, "Like so.")
  await send(page)
  const feedback = await collected()
  expect(said(feedback)).toEqual(["Like so."])
  expect(feedback).not.toContain("Image:")
})

it("an approval waits for words that another tab left, and words that come too late can be copied", async () => {
  const box = sandbox(PLAN)
  const opened = await box.open(["annotate", "plan.md", "--gate"])
  const page = await visit(opened)
  const unheard = async (tab: Page, words: string): Promise<Page> => {
    await tab.route("**/api/edit", (route) => route.abort())
    await tab.goto(opened.url)
    await commentOn(tab, "dawn", words)
    return tab
  }
  await (await unheard(await page.context().newPage(), "Too early.")).close()
  await button(page, "Approve").click()
  await page.getByText("Another tab had words").waitFor()
  await thread(page, 1).getByText("Too early.").waitFor()

  const phone = await unheard(await visit(opened), "Too dark.")
  await button(page, "Approve with notes").click()
  expect(said((await opened.done).stdout)).toEqual(["Too early."])
  await phone.unroute("**/api/edit")
  await phone.reload()
  await phone.getByRole("alert").getByText("did not reach the agent").waitFor()
  await button(phone, "Copy my words").click()
  await phone.getByText("Copied.").waitFor()
  expect(await phone.evaluate(() => navigator.clipboard.readText())).toBe("> dawn\n\nToo dark.")
})
