import type { Locator, Page } from "playwright-core"
import { afterAll, it } from "vitest"
import { button, commentOn, thread, visit } from "../support/browser.ts"
import { sharingOneServer } from "../support/commands.ts"
import { framed, pick, selectionBar } from "../support/frame.ts"
import { sandbox } from "../support/sandbox.ts"
import { inView, likeOldSafari, staysAt, topOf } from "./diffSupport.ts"

const project = sharingOneServer(afterAll)

const WORDS = "The tide turns at the harbour mouth, and the pilot waits for slack water before taking her in. "

const chapters = (name: string, count: number): string =>
  Array.from({ length: count }, (_, n) => `## ${name} ${n}\n\n${name}-${n}-begins. ${WORDS.repeat(9)}\n\n`).join("")

const paragraph = (page: Page, name: string): Locator => page.locator("article p", { hasText: `${name}-begins` })

/** Puts a paragraph's first line just below the header, and says where that is. */
const read = async (target: Locator): Promise<number> => {
  await target.page().locator("article:not([aria-busy])").waitFor()
  await target.evaluate(async (element) => {
    for (let frames = 0; frames < 5; frames++) {
      scrollBy(0, element.getBoundingClientRect().top - (document.querySelector("header")?.offsetHeight ?? 0) - 8)
      await new Promise(requestAnimationFrame)
    }
  })
  return topOf(target)
}

it("keeps a long document's line through a panel, a reload and a change on disk", async () => {
  const text = `# "BOOT" $& \\</script>\n\n${chapters("Leg", 330)}`
  const box = sandbox({ "log.md": text })
  const page = await visit(await box.open(["annotate", "log.md"]), { viewport: { width: 1220, height: 800 } })
  await likeOldSafari(page)
  await page.getByRole("heading", { name: '"BOOT" $& </script>' }).waitFor()
  const line = paragraph(page, "Leg-250")
  const top = await read(line)
  await page.locator("nav [aria-current]").getByText("Leg 250").waitFor()

  await page.keyboard.press("[")
  await page.getByRole("navigation").waitFor({ state: "detached" })
  await staysAt(line, top)
  await page.reload()
  await staysAt(line, top)

  box.write("log.md", chapters("Added", 20) + text)
  await page.reload()
  await paragraph(page, "Added-3").waitFor({ state: "attached" })
  await staysAt(line, top)
})

it("keeps each file's line through the tree, links, Back and the keys for comments", async () => {
  const links = "[Own](a.md#aft-3) [Bare](#aft-50) [Other](b.md)"
  const box = project({
    "a.md": chapters("Aft", 60).replace("Aft-30-begins.", `$& ${links}`),
    "b.md": chapters("Bow", 60)
  })
  const page = await visit(await box.open(["annotate", "a.md", "b.md"]))
  await button(page, "b.md").click()
  await commentOn(page, "Bow-45-begins", "Here.")
  const [aft, bow] = [paragraph(page, "Aft-30"), paragraph(page, "Bow-10")]
  const bowTop = await read(bow)
  await button(page, "a.md").click()
  await inView(paragraph(page, "Aft-0"))
  const aftTop = await read(aft)

  for (const [name, target] of [
    ["Own", paragraph(page, "Aft-3")],
    ["Bare", paragraph(page, "Aft-50")],
    ["Other", bow]
  ] as const) {
    await page.getByRole("link", { name, exact: true }).click()
    await inView(target)
    await page.goBack()
    await staysAt(aft, aftTop)
  }
  await page.goBack()
  await staysAt(bow, bowTop)
  await page.goForward()

  // After a reload, the other file's text has to be fetched before its comment can be shown.
  await page.reload()
  await staysAt(aft, aftTop)
  await page.keyboard.press("j")
  await inView(paragraph(page, "Bow-45"))
  await inView(thread(page, 1))
  await page.goBack()
  await staysAt(aft, aftTop)
})

it("keeps the place in an HTML page through a reload", async () => {
  const paragraphs = Array.from({ length: 200 }, (_, n) => `<p id="leg-${n}">${WORDS}</p>`).join("\n")
  const page = await visit(await project({ "log.html": paragraphs }).open(["annotate", "log.html"]))
  const line = framed(page).locator("#leg-120")
  await pick(page, "#leg-120")
  await selectionBar(page).waitFor()
  const top = await topOf(line)
  await page.reload()
  await staysAt(line, top)
})

it("takes the first click on the button of a card that moves when it gets the focus", async () => {
  const page = await visit(await project({ "a.md": chapters("Aft", 3) }).open(["annotate", "a.md"]))
  await commentOn(page, "harbour", "Second.")
  await commentOn(page, "tide", "First.\n\nIt is tall.")
  const pushedDown = page.locator(".card", { hasText: "Second." })
  await button(pushedDown, "Remove").hover()
  await page.mouse.down()
  await staysAt(pushedDown, await topOf(pushedDown))
  await page.mouse.up()
  await pushedDown.waitFor({ state: "detached" })
})
