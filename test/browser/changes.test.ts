import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import {
  button,
  commentBox,
  commentOn,
  generalComment,
  highlighted,
  PHONE,
  select,
  send,
  thread,
  visit,
  writeComment
} from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

const steps = (count: number, name = "crate") =>
  Array.from({ length: count }, (_, n) => `Stow ${name} ${n + 1} in the hold at dawn.\n\n`).join("")
const PLAN = `# Voyage\n\n${steps(149)}`

const bar = (page: Page) => page.getByRole("region", { name: "Changes" })
const says = (page: Page, text: string) => bar(page).getByText(text).waitFor()

const marks = (page: Page) =>
  page
    .locator("article :is(ins, del).mark")
    .evaluateAll((all) => all.map((mark) => (mark.matches("ins") ? `+${mark.textContent}` : `-${mark.dataset.ghost}`)))

const topOf = (page: Page, text: string) => page.getByText(text).evaluate((found) => found.getBoundingClientRect().top)

/** Opens files, and gives a way to send feedback and have the agent come back with other texts. */
const reviewing = async (files: Record<string, string>, options = {}) => {
  const box = sandbox(files)
  const command = ["annotate", ...Object.keys(files), "--gate"]
  let opened = await box.open(command)
  const page = await visit(opened, options)
  const nextRound = async (changed: Record<string, string>) => {
    await generalComment(page, "Again")
    await send(page)
    await opened.done
    for (const [path, text] of Object.entries(changed)) box.write(path, text)
    opened = await box.open(command)
    return opened
  }
  return { box, page, opened, nextRound }
}

it("marks one changed word in a 300-line plan, reaches it by one key, and keeps it out of quotes", async () => {
  const { page, nextRound } = await reviewing({ "plan.md": PLAN })
  const second = await nextRound({ "plan.md": PLAN.replace("120 in the hold at dawn", "120 in the hold\nat noon") })
  await says(page, "1 change since round 1")
  await expect.poll(() => marks(page)).toEqual(["-dawn", "+noon"])
  await page.keyboard.press("n")
  await says(page, "1 of 1")
  expect(await topOf(page, "noon")).toBeGreaterThan(100)
  expect(await topOf(page, "noon")).toBeLessThan(700)
  expect(await page.getByRole("navigation").getByRole("img", { name: "1 change" }).count()).toBe(1)
  expect(await page.evaluate(() => Reflect.get(window, "find")("hold at noon", false, false, true))).toBe(true)

  await commentOn(page, "at noon.", "Why?")
  expect(await highlighted(page)).toEqual(["at noon."])
  await button(page, "Plain").click()
  await expect.poll(() => marks(page)).toEqual([])
  expect(await highlighted(page)).toEqual(["at noon."])
  await page.keyboard.press("c")
  await page.keyboard.press("v")
  await page.locator("article.source ins").waitFor()
  await send(page)
  expect((await second.done).stdout).toMatch(/```\w*\nat noon\.\n```/)
})

it("counts a removal under the heading that it is drawn under, and reads on from a click on that", async () => {
  const sections = Array.from({ length: 60 }, (_, n) => `## Leg ${n}\n\n${steps(2, `leg ${n} crate`)}`).join("")
  const plan = sections.replace("## Leg 5\n", "Then wait for slack water.\n\n$&")
  const { page, nextRound } = await reviewing({ "plan.md": plan })
  await nextRound({ "plan.md": sections.replace("Stow leg 7 crate 1 in the hold at dawn.\n\n", "") })
  await says(page, "2 changes since round 1")
  const changed = page.getByRole("navigation").getByRole("link", { name: "1 change" })
  await expect.poll(() => changed.locator("span[dir]").allTextContents()).toEqual(["Leg 4", "Leg 7"])

  await changed.first().click()
  const top = await page.evaluate(() => scrollY)
  await page.keyboard.press("PageDown")
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top + 500)
})

it("goes through three revisions in one tab, compares any two, and says when nothing changed", async () => {
  const { page, nextRound } = await reviewing({ "plan.md": "Sail at dawn with the tea." })
  await page.evaluate(() => Object.assign(window, { isSameLoad: true }))
  await nextRound({ "plan.md": "Sail at noon with the tea." })
  await says(page, "1 change since round 1")
  await nextRound({ "plan.md": "Sail at noon with the coffee." })
  await says(page, "1 change since round 2")
  await expect.poll(() => marks(page)).toEqual(["-tea", "+coffee"])

  await page.getByLabel("Compare from").selectOption("1")
  await expect.poll(() => marks(page)).toEqual(["-dawn", "+noon", "-tea", "+coffee"])
  await page.getByLabel("Compare to").selectOption("2")
  await expect.poll(() => marks(page)).toEqual(["-dawn", "+noon"])
  await page.getByText("with the tea").dblclick()
  expect(await page.getByRole("toolbar", { name: "Selection" }).count()).toBe(0)
  await button(page, "Plain").click()
  await page.getByText("with the coffee").waitFor()

  await nextRound({})
  await says(page, "Nothing changed since round 3")
  expect(await page.evaluate(() => "isSameLoad" in window)).toBe(true)
})

it("shows an edit made during a review without costing the place or a half-typed comment", async () => {
  const { box, page, opened } = await reviewing({ "plan.md": PLAN })
  await select(page, "crate 90 in")
  await button(page, "Comment").click()
  const top = await topOf(page, "crate 90 in")
  const longer = PLAN.replace("\n\n", `\n\n${steps(40, "barrel")}`)
  box.write("plan.md", longer)
  // The agent's comment takes the changed file in, while the box is still empty.
  await box.run(["comment", opened.id, "Barrels first"])
  await says(page, "1 change since round 1")
  await page.keyboard.type("Half a tho")
  expect(Math.abs((await topOf(page, "crate 90 in")) - top)).toBeLessThan(2)

  box.write("plan.md", longer.replace("Stow crate 3 in the hold at dawn.\n\n", ""))
  await button(page, "Show it").evaluate((show: HTMLElement) => show.click())
  await page.getByText("Stow crate 3 in").waitFor({ state: "detached" })
  // The barrels came unasked, so they are still marked.
  await expect.poll(() => bar(page).getByRole("status").first().textContent()).toBe("1 change since round 1")
  await page.keyboard.type("ught")
  expect(await commentBox(page).inputValue()).toBe("Half a thought")
  expect(Math.abs((await topOf(page, "crate 90 in")) - top)).toBeLessThan(2)
  await writeComment(page, "Fine")

  box.write("plan.md", longer.replace("Stow crate 3 in the hold at dawn.\n\n", "").replace("Voyage", "Raid"))
  await button(page, "Approve with notes").click()
  await says(page, "1 change since round 1, edit 2")
  await expect.poll(() => marks(page)).toEqual(["-Voyage", "+Raid"])
  await button(page, "Approve with notes").click()
  expect((await opened.done).stdout).toContain("# Approved with Notes")
})

it("steps across files, into a data file and a web page's source", async () => {
  const { page, nextRound } = await reviewing({
    "a.md": "Unchanged.",
    "b.yaml": "port: 80\n",
    "c.html": "<p>Sail at dawn</p>"
  })
  await nextRound({ "b.yaml": "port: 8080\n", "c.html": "<p>Sail at noon</p>" })
  await says(page, "2 changes in 2 files since round 1")
  expect(await page.locator(".file-tree").getByRole("img", { name: "1 change" }).count()).toBe(2)
  await page.keyboard.press("n")
  await expect.poll(() => marks(page)).toEqual(["-80", "+8080"])
  await expectAccessible(page)
  await page.keyboard.press("n")
  await expect.poll(() => marks(page)).toEqual(["-dawn", "+noon"])
  await button(page, "Page").click()
  await page.frameLocator("iframe").getByText("Sail at noon").waitFor()
  await button(page, "Previous change").click()
  await says(page, "1 of 2")
})

it("shows markup in removed text, added text and an answer as text", async () => {
  const question = ":::question Is `<u>this</u>` right?\n- `<u>Yes</u>`\n:::"
  const { page, nextRound } = await reviewing({
    "plan.md": `${question}\n\nSail.\n\n\`<img src=old onerror=alert(1)>\`\n`
  })
  await page.getByRole("radio", { name: "<u>Yes</u>" }).check()
  await nextRound({ "plan.md": `Now \`<u>wholly new</u>\`\n\n${question}\n\nSail.\n` })
  await expect.poll(() => marks(page)).toContain("+<u>wholly new</u>")
  await page.getByRole("img", { name: /^Removed: .*<img src=old/ }).waitFor()
  await page.getByRole("textbox", { name: "<u>this</u>" }).waitFor()
  await thread(page, 1).getByText("<u>Yes</u>").waitFor()
  expect(await page.locator("img, u").count()).toBe(0)
})

const MOVED = "Mind the reef on the long way home, and keep a lookout in the bow.\n\n"
const BEFORE = `# Voyage

${MOVED}See the [chart](https://example.org/north) before you *sail at dawn*, and tell the harbour master.

## Cargo

1. Load the tea into the forward hold.
2. Tow the dinghy behind us.
3. Count the crew twice.

| Port | Days |
| ---- | ---- |
| Leith | 2 |
| Bergen | 5 |
| Oslo | 7 |

## Piracy

Raise the **black flag** when a merchant appears.

## Route

\`\`\`dot
digraph { Leith -> Bergen }
\`\`\`

\`\`\`js
const knots = 6
hoist("jib")
drop("anchor")
\`\`\`

- [ ] Buy rope
`
const AFTER = `${BEFORE}\n${MOVED}Write home from every port.\n`
  .replace(MOVED, "")
  .replace("north", "south")
  .replace("dawn", "noon")
  .replace("2. Tow the dinghy behind us.\n3. Count the crew twice.", "2. Count the crew twice.\n3. Scrub every deck.")
  .replace("| Bergen | 5 |\n", "")
  .replace(/## Piracy.*?appears\.\n\n/s, "")
  .replace("-> Bergen", "-> Oslo")
  .replace('hoist("jib")\n', "")
  .replace("[ ]", "[x]")

it.each([
  ["desktop", {}],
  ["phone", PHONE]
])("shows every kind of change legibly, and adds no text, on a %s", async (_, device) => {
  const { page, nextRound } = await reviewing({ "plan.md": BEFORE }, device)
  await nextRound({ "plan.md": AFTER })
  const article = page.getByRole("article")
  await article.getByRole("img", { name: /^Removed: ## Piracy.*black flag/s }).waitFor()
  await article.getByRole("img", { name: "Graphviz diagram" }).waitFor()
  await article.locator(".drawing ins", { hasText: "Oslo" }).waitFor()
  await button(page, /^Moved from here: “Mind the reef/).waitFor()
  for (const ghost of ["https://example.org/north", "https://example.org/south", "Moved here", "- [x]", "Bergen"])
    await article.locator(`[data-ghost="${ghost}"]`).first().waitFor()
  await button(page, "Next change").click()
  await expectAccessible(page)
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)

  // axe cannot judge text that CSS draws, so it gets the same as real text.
  const text = await article.textContent()
  await article.locator("[data-ghost]").evaluateAll((ghosts) => {
    for (const ghost of ghosts) ghost.textContent = ghost.dataset.ghost ?? ""
    for (const ghost of ghosts) ghost.removeAttribute("data-ghost")
    for (const part of document.querySelectorAll("article [inert]")) part.removeAttribute("inert")
  })
  await expectAccessible(page)
  await button(page, "Plain").click()
  await expect.poll(() => article.textContent()).toBe(text)
})
