import { readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, generalComment, send, visit } from "../support/browser.ts"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"

const linksIn = (page, name) => page.getByRole("region", { name }).getByRole("link").allInnerTexts()

it("sorts reviews by whose turn it is as they change, and searches, closes and forgets by keyboard", async () => {
  const box = sandbox({
    "shop/.git/HEAD": "ref: refs/heads/fix-cart\n",
    "shop/open.md": "# A\n",
    "<b>wait\u202eing.md": "# B\n"
  })
  const url = (await box.run(["archive"])).stdout.trim()
  expect(url).not.toContain(box.server().ownerKey)
  const page = await visit({ url })
  await page.getByText("No reviews yet").waitFor()

  const gate = await box.open(["annotate", "shop/open.md", "--gate", "--json"], { env: { CODEX_THREAD_ID: "one" } })
  const waiting = await person(await box.open(["annotate", "<b>wait\u202eing.md", "--no-wait"]))
  await expect.poll(() => linksIn(page, "Your turn")).toEqual(["open.md", "<b>wait\\u202eing.md"])
  await expect.poll(() => page.title()).toBe("● 2 waiting · Reviews · Plannotator")
  await page.getByText("shop fix-cart Codex · Document · round 1 · 1 line").waitFor()
  await waiting.comment("Mind the <i>Reef</i>")
  await waiting.send()
  await box.run(["reply", waiting.view.id, "1", "Minded"])
  await page.getByRole("region", { name: "Not collected" }).getByText("1 unread").waitFor()

  await page.getByRole("searchbox").fill("SHOP")
  await expect.poll(() => page.getByRole("link").allInnerTexts()).toEqual(["open.md"])
  await page.getByRole("searchbox").fill("reef mind")
  await page.getByText("Mind the <i>Reef</i>").waitFor()
  await expectAccessible(page)
  await page.keyboard.press("ArrowDown")
  await page.keyboard.press("Enter")
  await page.getByRole("article").getByText("B").waitFor()
  await page.goBack()
  await page.getByText("Mind the <i>Reef</i>").waitFor()
  expect(await page.getByRole("searchbox").inputValue()).toBe("reef mind")
  await page.goForward()
  await button(page, "All reviews").click()
  await expect.poll(() => linksIn(page, "Your turn")).toEqual(["open.md"])

  const focused = page.locator("a:focus")
  await page.getByRole("link", { name: "open.md" }).press("c")
  await button(page, "Close review").press("Enter")
  expect(JSON.parse((await gate.done).stdout).decision).toBe("dismissed")
  await page.getByRole("region", { name: "Done" }).locator(focused).waitFor()
  await page.keyboard.press("k")
  await page.keyboard.press("x")
  await waiting.comment("Half typ", { unfinished: true })
  await page
    .getByRole("dialog")
    .getByText("It holds 1 comment that you have not sent. The agent has not collected your verdict.")
    .waitFor()
  await button(page, "Cancel").click()

  // The question appears under the finger, where the second half of a double tap would answer it.
  await button(page, /^Forget .*ing\.md/).click()
  await button(page, "Forget review").dispatchEvent("click", { detail: 2 })
  expect(await page.getByRole("dialog").count()).toBe(1)
  await button(page, "Forget review").press("Enter")
  await expect.poll(() => page.getByRole("link").allInnerTexts()).toEqual(["open.md"])

  // No round follows a message, so it would be with the agent for ever.
  const message = await person(await box.open(["last", "--stdin"], { stdin: "Hello" }))
  await message.comment("Why?")
  await message.send()
  await page.getByRole("region", { name: "Done" }).getByText("Sent", { exact: true }).waitFor()
})

/** A headless browser hides no tab and shows no notification, so the test stands in for the desktop. */
const withDesktop = () => {
  const shown = []
  class Notice {
    static permission = "default"
    static requestPermission = async () => Object.assign(Notice, { permission: "granted" })
    constructor(title) {
      shown.push(title)
    }
  }
  Object.assign(window, { Notification: Notice, shown })
}

it("names the turn in the tab, notifies only out of view, and leads on once the home has been opened", async () => {
  const box = sandbox({ "a.md": "# First\n", "b.md": "# Second\n" })
  const openFirst = () => box.open(["annotate", "a.md"])
  const first = await openFirst()
  const second = await box.open(["annotate", "b.md", "--no-wait"])
  const page = await visit({ url: "about:blank" })
  await page.addInitScript(withDesktop)
  await page.goto(first.url)
  const icon = () => page.locator("link[rel=icon]").getAttribute("href")
  const answer = async ({ done }) => {
    await generalComment(page, "Words")
    await send(page)
    await done
    await page.getByText("The agent has collected it.").waitFor()
  }
  await expect.poll(() => page.title()).toBe("● root · a.md · Plannotator")
  const iconOfTurn = await icon()
  await answer(first)
  expect([await page.title(), await button(page, "Next review").count()]).toEqual(["root · a.md · Plannotator", 0])
  expect(await icon()).not.toBe(iconOfTurn)
  await button(page, "Notify me of my turn").click()

  await button(page, "Export review").click()
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export as HTML").click()])
  const { stdout } = await box.run(["export", first.id, "--html"])
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual([
    `review-${first.id}.html`,
    stdout
  ])
  expect(stdout).toContain("<p>Words</p>")

  const inView = await openFirst()
  await expect.poll(icon).toBe(iconOfTurn)
  await answer(inView)
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true })
    document.dispatchEvent(new Event("visibilitychange"))
  })
  expect(await page.evaluate("shown")).toEqual([])
  await openFirst()
  await expect.poll(() => page.evaluate("shown")).toEqual(["Your turn: root · a.md"])

  await page.goto((await box.run(["archive"])).stdout.trim())
  await page.getByRole("link", { name: "b.md" }).press("Shift+W")
  await page.waitForURL(second.url)
  await button(page, "Close review").click()
  await button(page, "Next review").waitFor()
  await page.keyboard.press("Shift+W")
  await page.waitForURL(first.url)
  await button(page, "All reviews").click()
  await expect.poll(() => linksIn(page, "Your turn")).toEqual(["a.md"])
})
