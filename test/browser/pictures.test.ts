import type { Page } from "playwright-core"
import { expect, test } from "vitest"
import type { Box } from "../../src/domain/pictures/box.ts"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentBox, PHONE, send, thread, visit, writeComment } from "../support/browser.ts"
import { give } from "../support/images.ts"
import { boxesInFeedback, dragOn, drawnIn, png, turnedJpeg } from "../support/pictures.ts"
import { repository, sandbox } from "../support/sharedServer.ts"
import { file, reviewed } from "./diffSupport.ts"

const expectNear = (box: Box, wanted: Array<number>, slack: number): void => {
  const found = [box.x, box.y, box.width, box.height]
  expect(Math.max(...found.map((value, at) => Math.abs(value - wanted[at]))), String(found)).toBeLessThanOrEqual(slack)
}

/** The coordinates are the wanted ones, and the copy's red line runs around them. */
const expectBox = async (page: Page, feedback: string, nth: number, size: Array<number>, wanted: Array<number>) => {
  const told = boxesInFeedback(feedback)[nth]
  const drawn = await drawnIn(page, told.copy)
  expect([told.size, drawn.size]).toEqual([size, size])
  expectNear(told.box, wanted, 2)
  expectNear(drawn.box, wanted, 8)
  return drawn
}

test("a turned photograph takes boxes by finger and by keyboard, which a change to it outdates", async () => {
  const box = sandbox()
  const blank = await visit({ url: "about:blank" })
  box.write("photo.JPG", await turnedJpeg(blank, png(600, 400)))
  const opened = await box.open(["annotate", "photo.JPG", "--gate"])
  const page = await visit(opened, { ...PHONE, deviceScaleFactor: 3 })
  // Upright, the black quarter is at the top right.
  await dragOn(page.locator(".box-layer"), [0.9, 0.4, 0.6, 0.1], "finger")
  await writeComment(page, "Too dark")
  await page.keyboard.press("b")
  await page.locator(".draft:focus").waitFor()
  for (const key of ["ArrowLeft", "ArrowDown", "Shift+ArrowDown", "Alt+ArrowRight", "Enter"])
    await page.keyboard.press(key)
  await writeComment(page, "Crop this")
  await send(page)
  const { stdout } = await opened.done
  expect((await expectBox(page, stdout, 0, [400, 600], [240, 60, 120, 180])).isDark).toBe(true)
  expect(boxesInFeedback(stdout)[1].box).toEqual({ x: 153, y: 248, width: 80, height: 128 })

  await page.setViewportSize({ width: 1440, height: 900 })
  box.write("photo.JPG", await turnedJpeg(blank, png(600, 400, 120)))
  await box.open(["annotate", "photo.JPG", "--gate"])
  await thread(page, 1).getByText("Outdated").waitFor()
  await page.getByRole("img", { name: /before$/ }).waitFor()
  await expect
    .poll(() => page.locator("figure").evaluateAll((all) => all.map((one) => one.querySelectorAll(".box").length)))
    .toEqual([2, 0])
})

test("a diff shows changed, added and deleted pictures, and a box names its side", async () => {
  const svg = (fill: string) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 400"><rect width="400" height="200" fill="${fill}"/>
<foreignObject y="300" width="99" height="30"><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>
<script>document.documentElement.id = "ran"</script></svg>\n`
  const repo = repository({ "a.png": png(1000, 400), "c.png": png(16, 16), "d.svg": svg("blue") })
  repo.change({ "a.png": png(800, 500, 150), "b.png": png(300, 100, 90), "c.png": null, "d.svg": svg("black") })
  const { page, opened } = await reviewed(repo, [], { deviceScaleFactor: 2 })
  await page.getByRole("img", { name: "b.png, added" }).waitFor()
  await dragOn(page.getByRole("img", { name: "a.png, before" }), [0.1, 0.1, 0.4, 0.25])
  await writeComment(page, "This was better")
  await button(file(page, "a.png"), "Overlaid").click()
  await file(page, "a.png").getByRole("slider").waitFor()
  await dragOn(page.getByRole("img", { name: "a.png, after" }), [0.5, 0.5, 1.1, 1.02])
  await writeComment(page, "Empty")
  await expectAccessible(page)
  await page.getByRole("img", { name: "c.png, deleted" }).scrollIntoViewIfNeeded()
  const drawing = page.getByRole("img", { name: "d.svg, after" })
  await dragOn(drawing, [0.1, 0.1, 0.3, 0.3])
  await writeComment(page, "Why black?")
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toMatch(/## a\.png.*Side: old.*This was better.*Side: new.*Empty.*## d\.svg.*Why black/s)
  await expectBox(page, stdout, 0, [1000, 400], [100, 40, 300, 60])
  await expectBox(page, stdout, 1, [800, 500], [400, 250, 400, 250])
  expect((await expectBox(page, stdout, 2, [800, 400], [80, 40, 160, 80])).isDark).toBe(true)

  const address = opened.url + (await drawing.getAttribute("src"))
  repo.change({ "a.png": png(600, 300, 60) })
  const next = await repo.open(["review"])
  const later = await visit(next)
  await dragOn(later.getByRole("img", { name: "a.png, before" }), [0.1, 0.1, 0.3, 0.3])
  await writeComment(later, "Bring this back")
  await send(later)
  expect((await next.done).stdout).toMatch(/4\. Comment\s+Side: earlier[^>]*800 × 500[^>]*> Bring this back/)

  await page.goto(address)
  expect(await page.locator("svg").getAttribute("id")).toBeNull()
})

test("a picture in a document and one pasted into a comment take boxes", async () => {
  const embedded = `![Inline](data:image/png;base64,${png(200, 100).toString("base64")})`
  const text = `# Plan\n\nSee this.\n\n[![The screen](img/a.png)](other.md)\n\n${embedded}\n`
  const box = sandbox({ "plan.md": text, "other.md": "Other\n", "img/a.png": png(1400, 600) })
  const opened = await box.open(["annotate", "plan.md"])
  const page = await visit(opened)
  await page.locator(".box-layer").nth(1).waitFor()
  await dragOn(page.getByRole("img", { name: "The screen" }), [0.25, 0.25, 0.75, 0.5])
  await commentBox(page).fill("Like this")
  await give(page, "paste", "image/png", png(500, 300).toString("base64"))
  await page.getByRole("link", { name: "Attachment 1" }).click()
  await page.getByRole("dialog").locator(".box-layer").waitFor()
  await dragOn(page.getByRole("dialog").locator(".box-layer"), [0.1, 0.1, 0.3, 0.4])
  await page.getByText("1 box").waitFor()
  await writeComment(page, "Like this")
  await dragOn(page.getByRole("img", { name: "Inline" }), [0.1, 0.2, 0.4, 0.4])
  await writeComment(page, "Smaller")
  await page.reload()
  await button(page, "Go to thread 1").waitFor()

  box.write("img/a.png", png(1400, 600, 90))
  await send(page)
  const { stdout } = await opened.done
  expect(stdout).toMatch(/\(line 5\).*!\[The screen\]\(img\/a\.png\).*has since been changed.*Like this.*\(line 7\)/s)
  expect(stdout.match(/has since been changed/g)).toHaveLength(1)
  await expectBox(page, stdout, 0, [1400, 600], [350, 150, 700, 150])
  await expectBox(page, stdout, 1, [500, 300], [50, 30, 100, 90])
  await expectBox(page, stdout, 2, [200, 100], [20, 20, 60, 20])
})
