import { expect, test } from "vitest"
import {
  button,
  commentBox,
  commentOn,
  generalComment,
  select,
  send,
  thread,
  writeComment
} from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, lineNumber, reviewed } from "./diffSupport.ts"

const changed = () => {
  const repo = repository({ "src/a.ts": code(80), "src/b.ts": code(10), "z.txt": "one\n" })
  repo.change({
    "src/a.ts": code(80, { 10: "const value10 = guess(10)", 11: "", 60: "const value60 = compute(61)" }),
    "src/b.ts": code(10, { 5: "throw new Error('five')" }),
    "z.txt": "two\n"
  })
  return repo
}

/** The feedback's entries, one a line, without their fences. */
const entriesIn = ({ stdout }: { stdout: string }) =>
  stdout
    .replace(/^Say what you did.*/ms, "")
    .split(/^#{2,3} /m)
    .slice(1)
    .map((entry) =>
      entry
        .replace(/^```\w*$| \((before|after) the change\)/gm, "")
        .trim()
        .replace(/\n+/g, " | ")
    )

test("comments on a line, a range, selected text, a file and the review reach the agent", async () => {
  const repo = changed()
  const { page, opened } = await reviewed(repo)
  const a = file(page, "src/a.ts")

  await line(a, "old", 60).locator(".sign").click()
  await writeComment(page, "Why did this go?")
  expect(await a.locator(".row:has([data-old='60']) + .threads [data-side=old]").innerText()).toContain("Why did this")

  await lineNumber(a, "new", 8).hover()
  await page.mouse.down()
  await lineNumber(a, "new", 10).hover()
  await page.mouse.up()
  await button(page, "Comment").click()
  await writeComment(page, "Dragged")

  await lineNumber(a, "new", 12).click()
  await lineNumber(a, "new", 13).click({ modifiers: ["Shift"] })
  await button(page, "Replace").click()
  expect(await commentBox(page).inputValue()).toBe("const value12 = compute(12)\nconst value13 = compute(13)")
  expect(await commentBox(page).evaluate((box) => getComputedStyle(box).fontFamily)).toContain("monospace")
  await writeComment(page, "const both = compute()")

  await line(a, "new", 11).locator(".sign").click()
  await writeComment(page, "Empty")
  await commentOn(page, "Error('five')", "Selected")
  await button(file(page, "z.txt"), "Comment on this file").click()
  await writeComment(page, "Whole file")
  await generalComment(page, "Overall")
  await select(page, "const value57", { to: "compute(59)" })
  await line(a, "old", 57).locator(".sign").dblclick({ delay: 50 })
  await writeComment(page, "Three lines")
  await send(page)

  expect(entriesIn(await opened.done)).toEqual([
    "src/a.ts",
    "2. Comment (lines 8–10) | Side: new | const value8 = compute(8) | const value9 = compute(9) | const value10 = guess(10) | > Dragged",
    "4. Comment (line 11) | Side: new | > Empty",
    "3. Replace (lines 12–13) | Side: new | const value12 = compute(12) | const value13 = compute(13) | Replace it with: | const both = compute()",
    "8. Comment (lines 57–59) | Side: old | const value57 = compute(57) | const value58 = compute(58) | const value59 = compute(59) | > Three lines",
    "1. Comment (line 60) | Side: old | const value60 = compute(60) | > Why did this go?",
    "src/b.ts",
    "5. Comment (line 5) | Side: new | Error('five') | > Selected",
    "z.txt",
    "6. Comment | On the file as a whole. | > Whole file",
    "The whole review",
    "7. General comment | > Overall"
  ])
})

test("a selection keeps its start when colours arrive, and its end when that is scrolled far away", async () => {
  const repo = repository({ "z.txt": "one\n" })
  repo.change({ "long.ts": code(300) })
  const { page, opened } = await reviewed(repo)
  let release = () => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route("**/side", (route) => released.then(() => route.continue()))
  await page.reload()
  const long = file(page, "long.ts")
  const [first, last] = [line(long, "new", 3), line(long, "new", 200)]

  await first.locator(".code").click()
  await page.evaluate(() => getSelection()?.collapse(getSelection()?.anchorNode ?? null, "const value3 = ".length))
  release()
  await first.locator(".hljs-keyword").waitFor()
  await page.evaluate(() => scrollTo(0, 3800))
  await last.locator(".code").click({ modifiers: ["Shift"] })
  await page.evaluate(() => scrollTo(0, 0))
  await line(long, "new", 170).waitFor({ state: "detached" })
  await page.keyboard.press("x")
  await writeComment(page, "All of it")
  await send(page)

  const [, entry] = entriesIn(await opened.done)
  expect(entry).toContain("(lines 3–200) | Side: new | compute(3) | const value4")
})

test("words that are typed before a file's text has come go into the comment", async () => {
  const { page, opened } = await reviewed(changed())
  let release = () => {}
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  await page.route("**/api/side", (route) => released.then(() => route.continue()))
  await page.reload()
  await line(file(page, "src/a.ts"), "new", 10).locator(".sign").click()
  await page.keyboard.type("very oddd")
  await page.keyboard.press("Backspace")
  release()
  await commentBox(page).waitFor()
  await page.keyboard.type(" guess")
  await send(page)
  expect(entriesIn(await opened.done)).toEqual([
    "src/a.ts",
    "1. Comment (line 10) | Side: new | const value10 = guess(10) | > very odd guess"
  ])
})

test("a whole review by keyboard", async () => {
  const repo = changed()
  const { page, opened } = await reviewed(repo)
  const press = async (...keys: Array<string>) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  const write = async (text: string) => {
    await commentBox(page).waitFor()
    await page.keyboard.type(text)
    await press("Control+Enter")
    await commentBox(page).waitFor({ state: "detached" })
  }
  await press("n", "n", "c")
  await write("Second change")
  await press("v", "s", "ArrowLeft", "Shift+ArrowDown")
  await page.getByRole("toolbar", { name: "Selection" }).waitFor()
  await press("Enter")
  await write("Old lines")
  await press("N", "f")
  await write("Last file")

  // The first comment is in a file that was folded by marking it.
  await press("j")
  await inView(thread(page, 1))
  await press("Control+Shift+Enter")
  expect(entriesIn(await opened.done)).toEqual([
    "src/a.ts",
    "1. Comment (line 60) | Side: new | const value60 = compute(61) | > Second change",
    "src/b.ts",
    "2. Comment (lines 5–6) | Side: old | const value5 = compute(5) | const value6 = compute(6) | > Old lines",
    "z.txt",
    "3. Comment | On the file as a whole. | > Last file"
  ])
})

test("comments and viewed marks outlive a reload, another diff type and a change on disk", async () => {
  const repo = changed()
  repo.git("add", "z.txt")
  const { page } = await reviewed(repo)
  const viewed = (path: string) => file(page, path).getByRole("checkbox", { name: "Viewed" })
  const a = file(page, "src/a.ts")

  await button(a, "42 unchanged lines").click()
  await line(a, "new", 30).locator(".sign").click()
  await writeComment(page, "In context")
  await viewed("src/b.ts").check()
  await viewed("z.txt").check()
  await page.getByText("2 of 3 viewed").waitFor()
  await line(a, "new", 60).locator(".sign").click()
  await commentBox(page).fill("Half typ")

  await page.reload()
  await a.locator(".row:has([data-new='30']) + .threads").getByText("In context").waitFor()
  expect(await commentBox(page).inputValue()).toBe("Half typ")
  await button(page, "Cancel").click()
  expect(await file(page, "z.txt").locator(".row").count()).toBe(0)

  await page.getByLabel("Diff type").selectOption("staged")
  await a.waitFor({ state: "detached" })
  await button(page, "1 comment").click()
  await page.getByText("src/a.ts is not in this comparison").waitFor()
  await page.getByLabel("Diff type").selectOption("since-base")
  await a.getByText("In context").waitFor()

  await page.getByLabel("Base", { exact: true }).fill("HEAD~0")
  await page.keyboard.press("Enter")
  await page.locator("article:focus").getByText("HEAD~0").waitFor()
  await a.getByText("In context").waitFor()
  expect(await button(page, "Between revisions").count()).toBe(0)

  await page.getByLabel("Base", { exact: true }).fill("nowhere")
  await page.keyboard.press("Enter")
  await page.getByRole("alert").getByText("Base ref not found: nowhere").waitFor()

  repo.change({ "z.txt": "three\n" })
  await button(page, "Show it").click()
  await file(page, "z.txt").getByText("three").waitFor()
  expect([await viewed("src/b.ts").isChecked(), await viewed("z.txt").isChecked()]).toEqual([true, false])
})
