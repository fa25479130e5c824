import { expect, test } from "vitest"
import { button, commentBox, PHONE, send, thread, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, lineNumber, reviewed } from "./diffSupport.ts"

const everyTenth = (count: number, word: string) =>
  code(count, Object.fromEntries(Array.from({ length: count / 10 }, (_, at) => [at * 10 + 5, `${word}(${at})`])))

test("the reader's line stays put through another layout and a new round, which waits for typing to end", async () => {
  const repo = repository({ "a.ts": code(300), "b.ts": code(300) })
  repo.change({ "a.ts": everyTenth(300, "first"), "b.ts": everyTenth(300, "second") })
  const { page } = await reviewed(repo)
  const read = line(file(page, "b.ts"), "new", 205)
  await page.keyboard.press("/")
  await page.keyboard.type("second(20)")
  await inView(read.locator(".match.current"))
  await page.keyboard.press("Escape")
  await page.locator("article:focus").waitFor()

  await page.keyboard.press("u")
  await page.locator(".split").first().waitFor({ state: "detached" })
  await inView(read)

  await page.keyboard.press("c")
  await commentBox(page).waitFor()
  await page.keyboard.type("Half ")
  repo.change({ "a.ts": code(300), "b.ts": everyTenth(300, "second").replace("second(21)", "third()") })
  await repo.run(["review", "--no-wait"])
  await button(page, "Show the newer version").waitFor()
  await page.keyboard.type("and whole")
  await page.keyboard.press("Control+Enter")
  await inView(line(file(page, "b.ts"), "new", 215).getByText("third"))
  await inView(thread(page, 1).getByText("Half and whole"))
})

test("keys choose what is compared, suggest code and approve", async () => {
  const repo = repository({ "a.ts": code(9), "b.ts": code(9) })
  repo.change({ "a.ts": code(9, { 2: "unstaged()" }), "b.ts": code(9, { 3: "staged()" }) })
  repo.git("add", "b.ts")
  const { page, opened } = await reviewed(repo, ["--diff-type", "uncommitted"])
  await page.keyboard.press("d")
  await page.keyboard.press("ArrowDown")
  await file(page, "a.ts").waitFor({ state: "detached" })
  await page.keyboard.press("Escape")
  await page.locator("article:focus").waitFor()

  await page.keyboard.press("r")
  await commentBox(page).waitFor()
  await page.keyboard.type("better()")
  await page.keyboard.press("Control+Enter")
  await thread(page, 1).locator(".quote").waitFor()
  expect(await thread(page, 1).locator(".quote, .body").allTextContents()).toEqual(["staged()", "better()"])
  await page.getByText("This view leaves out changes in 1 file. The agent asked for “Uncommitted”").waitFor()
  await button(page, "Approve with notes").click({ trial: true })
  await page.keyboard.press("A")
  await page.keyboard.press("Enter")
  expect((await opened.done).stdout).toMatch(/Not Approved as Asked.*- a\.ts.*Compared: [^\n]*staged.*better\(\)/is)
  await page.reload()
  await page.getByText("Approved only in part: changes in 1 file").waitFor()
})

test("a view that leaves out what was asked for leads back to it, and then a plain approval follows", async () => {
  const repo = repository({ "a.ts": code(9) })
  repo.change({ "a.ts": code(9, { 2: "unstaged()" }) })
  const { page, opened } = await reviewed(repo)
  await page.getByLabel("Diff type").selectOption("staged")
  await button(page, "Show what was asked for").click()
  await page.getByText("This view leaves out").waitFor({ state: "detached" })
  await file(page, "a.ts").waitFor()
  await button(page, "Approve").click()
  await page.getByText("Approved.", { exact: true }).waitFor()
  expect((await opened.done).stdout).toContain("no changes requested")
})

test("the last file stays the current one, and many changes on disk are counted", async () => {
  const repo = repository({})
  const files = (text: string) => Object.fromEntries([..."abcdefgh"].map((name) => [`${name}.ts`, text]))
  repo.change(files(code(4)))
  const { page } = await reviewed(repo)
  await page.getByRole("navigation").getByTitle("h.ts").click()
  await page.waitForFunction(
    () => (document.querySelector('.file[data-path="h.ts"]')?.getBoundingClientRect().top ?? 999) < 120
  )
  await page.keyboard.press("f")
  await file(page, "h.ts").getByRole("textbox").waitFor()
  repo.change(files(code(5)))
  await page.getByText("A newer version of 8 files is on disk.").waitFor()
})

test("two taps choose a range", async () => {
  const repo = repository({})
  repo.change({ "a.ts": code(12) })
  const { page, opened } = await reviewed(repo, [], PHONE)
  await lineNumber(file(page, "a.ts"), "new", 2).tap()
  await button(page, "Comment").waitFor()
  await lineNumber(file(page, "a.ts"), "new", 4).tap()
  await button(page, "Comment").tap()
  await writeComment(page, "By touch")
  await send(page)
  expect((await opened.done).stdout).toContain("Comment (lines 2–4)")
})
