import { describe, expect, it } from "vitest"
import { code } from "../browser/diffSupport.ts"
import { repository } from "../support/repository.ts"
import { sandbox } from "../support/sandbox.ts"
import { launchFirefox } from "./firefox.ts"
import { readerWith } from "./reader.ts"
import { launchWebKit } from "./webkit.ts"

const FILLER = "The tide turns twice a day, and the harbour is dry in between.\n\n".repeat(30)

const PLAN = `# Voyage

We **never sail** at night, and carry heavy cargo.

The crew sleeps ashore.

:::question
Which route?
- North
- South
:::

${FILLER}## Provisions

${FILLER}## Return

${FILLER}`

const SITE = {
  "page.html": `<!doctype html><title>Shop</title><link rel="stylesheet" href="style.css"><script type="module" src="app.js"></script>
<h1>Shop</h1><p>Fresh fruit every day.</p><button>Order now</button><img src="dot.svg" alt="">
<h2>Delivery</h2><p class="tall">By bicycle.</p><h2>Returns</h2><p class="tall">None.</p>`,
  "style.css": "h1 { color: rgb(0, 128, 0) } .tall { height: 1200px }",
  "app.js": `document.querySelector("h1").dataset.script = "ran"`,
  "dot.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>`
}

const marks = () => [...new Set([...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String)))].sort()

describe.each([
  ["Firefox", launchFirefox],
  ["WebKit", launchWebKit]
])("in %s", (_, launch) => {
  const reader = readerWith(launch)
  const { inPage, inFrame, find, click, press, type, select, write, visit, wheel } = reader
  const pressVerdict = (label: string) => click(".verdict > button:not([aria-disabled=true])", label)

  it("takes a document through two rounds", async () => {
    const box = sandbox({ "plan.md": PLAN })
    const first = await box.open(["annotate", "plan.md", "--gate"])
    await visit(first)
    await select("article p", "heavy")
    await press("Delete")
    await select("article p", "never sail")
    await click(".selection-bar button", "Comment")
    await type("1\n2\n3\n4\n5\n6\n7\n8\n")
    const hiddenHeight = (box = document.activeElement) => box.scrollHeight - box.clientHeight
    expect(await inPage(hiddenHeight)).toBeLessThan(2)
    await write("why not?")
    await press("s", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Alt+r")
    await write("captain")
    await click("input[aria-label=South]")
    await press("g")
    await write("nearly there")
    expect(await inPage(marks)).toEqual(expect.arrayContaining(["crew", "heavy", "never sail"]))

    await click("[aria-label='Copy feedback']")
    await find(".toast", "Copied.")

    await inPage(() => scrollTo(0, 1900))
    await find("nav [aria-current]", "Provisions")
    await pressVerdict("Send feedback")
    const { stdout } = await first.done
    for (const part of ["heavy", "never sail", "7\n8\nwhy not?", "crew", "captain", "South", "nearly there"])
      expect(stdout).toContain(part)

    box.write("plan.md", PLAN.replace("crew", "captain"))
    const second = await box.open(["annotate", "plan.md", "--gate"])
    await find("article", "captain")
    await press("A")
    await find(".verdict > :focus:not([aria-disabled=true])", "Approve")
    await press("Enter")
    expect((await second.done).stdout).toBe("The user approved.\n")
  })

  it("reviews a diff by mouse and by keys", async () => {
    const repo = repository({ "a.ts": code(20) })
    repo.change({ "a.ts": code(20, { 3: "const port = listen(8080)", 12: "retry(forever)" }) })
    const opened = await repo.open(["review"])
    await visit(opened)
    await find(".code", "listen")
    await press("s", "Shift+ArrowRight", "ArrowRight", "Shift+ArrowRight")
    expect(await inPage(() => String(getSelection()))).toBe("port ")
    await press("ArrowRight", "ArrowRight")
    await find(".selection-bar")
    await press("Alt+r")
    await write("serve")
    await select(".code", "forever")
    await press("Enter")
    await write("set a limit")
    await click(".cell[data-side=old]:has([data-old='12']) .sign")
    await write("keep this")
    await pressVerdict("Send feedback")
    const { stdout } = await opened.done
    expect(stdout).toMatch(/\(line 3\).*\nlisten\n.*serve/s)
    expect(stdout).toMatch(/\(line 12\).*\nforever\n.*set a limit/s)
    expect(stdout).toMatch(/Side: old.*const value12.*keep this/s)
  })

  it("holds still while scrolling up through a diff's wrapped lines", async () => {
    const names = Array.from({ length: 60 }, (_, n) => `src/file${String(n).padStart(2, "0")}.ts`)
    const long = (n: number) => `call(${"argument, ".repeat(10 + 7 * (n % 5))})`
    const repo = repository(Object.fromEntries(names.map((name) => [name, code(12)])))
    repo.change(Object.fromEntries(names.map((name, n) => [name, code(12, { 3: long(n), 8: long(n + 1) })])))
    await visit(await repo.open(["review"]))
    await press("t")
    await find("nav input:focus")
    await press("5", "5", "Enter")
    await click("button", "Show all files")
    await find(".file[data-path='src/file54.ts'] .code")

    /** Waits for the page to come to rest, and gives how far the row that was watched has moved. Then it watches another. */
    const movement = async () => {
      const kept = window as { watched?: { find: () => Element; top: number } }
      for (let still = 0, last = ""; still < 25; await new Promise(requestAnimationFrame)) {
        const now = `${scrollY} ${document.documentElement.scrollHeight}`
        still = now === last ? still + 1 : 0
        last = now
      }
      const moved = kept.watched && kept.watched.find().getBoundingClientRect().top - kept.watched.top
      const row = [...document.querySelectorAll(".row")].find((one) => one.getBoundingClientRect().top > 150)
      kept.watched = { find: () => row, top: row.getBoundingClientRect().top }
      return moved
    }
    await inPage(movement)
    const moves: Array<number> = []
    for (let step = 0; step < 15; step++) {
      await wheel(-400)
      moves.push(await inPage(movement))
    }
    expect(
      moves.filter((moved) => Math.abs(moved - 400) > 2),
      String(moves)
    ).toEqual([])
  })

  it("reviews an HTML page with its style, script and image, and keeps the place in it", async () => {
    const box = sandbox(SITE)
    const opened = await box.open(["annotate", "page.html"])
    await visit(opened)
    await find("nav a", "Delivery")
    const loaded = () => {
      const heading = document.querySelector("h1")
      return [getComputedStyle(heading).color, heading.dataset.script, document.images[0].naturalWidth]
    }
    await expect.poll(() => inFrame(loaded)).toEqual(["rgb(0, 128, 0)", "ran", 7])
    await select("p", "Fresh fruit", "frame")
    await press("Enter")
    await write("name the fruit")
    await expect.poll(() => inFrame(marks)).toEqual(["Fresh fruit"])
    // The keys have been the review page's since the first selection, and must go to the frame and back again.
    await select("p", "every day", "frame")
    await press("Delete")
    await click("h1", "Shop", "frame")
    await press("g")
    await write("good start")
    await click("button", "Pick an element")
    await expect.poll(() => inFrame(() => getComputedStyle(document.documentElement).cursor)).toBe("crosshair")
    await click("button", "Order now", "frame")
    await click(".selection-bar button", "Comment")
    await write("make it larger")

    await inFrame(() => scrollTo(0, 1400))
    await find("nav [aria-current]", "Returns")
    await pressVerdict("Send feedback")
    const { stdout } = await opened.done
    for (const part of ["Fresh fruit", "name the fruit", "every day", "good start", "Order now", "make it larger"])
      expect(stdout).toContain(part)

    box.write("page.html", SITE["page.html"].replace("None.", "Within a week."))
    await box.open(["annotate", "page.html"])
    await find(".badge", "Round 2")
    await expect
      .poll(() => inFrame(() => document.body.textContent.includes("Within a week.") && scrollY))
      .toBeGreaterThan(1300)
  })
})
