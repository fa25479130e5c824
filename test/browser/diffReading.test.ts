import { chmodSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, PHONE, send, visit, writeComment } from "../support/browser.ts"
import { repository } from "../support/sharedServer.ts"
import { code, file, inView, line, reviewed } from "./diffSupport.ts"

test("views, colours, context and whitespace, accessible in light, dark and on a phone", async () => {
  const repo = repository({ "a.ts": code(100), "b.ts": code(3) })
  repo.change({
    "a.ts": code(100, { 50: "const value50 = guess(50) // `why`" }),
    "b.ts": code(3, { 2: "  const value2 = compute(2)" })
  })
  const { page, opened } = await reviewed(repo)
  const a = file(page, "a.ts")
  await line(a, "new", 50).locator(".hljs-keyword").waitFor()
  expect(await line(a, "old", 50).locator(".word").allTextContents()).toEqual(["compute"])
  expect(await a.locator(".row").count()).toBe(7)

  await button(a, "Show 20 lines above").click()
  await line(a, "new", 27).waitFor()
  await button(a, "26 unchanged lines").waitFor()
  await button(page, "Hide whitespace changes").click()
  await file(page, "b.ts").getByText("Only whitespace has changed").waitFor()

  await line(a, "new", 50).locator(".sign").click()
  await writeComment(page, "A card")
  await page.keyboard.press("r")
  await writeComment(page, "suggested()")
  await expectAccessible(page)
  await Promise.all([page.waitForResponse(/preferences/), button(page, "Unified").click()])
  await expectAccessible(page)

  await page.reload()
  await file(page, "b.ts").getByText("Only whitespace has changed").waitFor()
  await line(a, "new", 27).waitFor()
  expect(await a.locator(".row").count()).toBe(28)

  const phone = await visit(opened, PHONE)
  await line(file(phone, "a.ts"), "old", 50).locator(".line-number").first().tap()
  await button(phone, "Comment").tap()
  await expectAccessible(phone)
  await writeComment(phone, "By touch")
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
}, 60_000)

test("what is special about a file can be seen", async () => {
  const repo = repository({
    ".gitattributes": "gen/** linguist-generated\n",
    "before.ts": code(9),
    "run.sh": "true\n",
    "dos.txt": "one\n",
    "tail.txt": "end\n"
  })
  repo.git("mv", "before.ts", "after.ts")
  repo.change({
    "dos.txt": "one\r\n",
    "tail.txt": "end",
    link: { symlink: "run.sh" },
    "gen/out.js": "made()\n",
    "yarn.lock": "locked\n",
    "huge.log": "line\n".repeat(1_300_000),
    "large.txt": code(6000),
    "image.png": new Uint8Array([137, 80, 0, 0, 1]),
    "min.js": `${"a();".repeat(20_000)}\n`,
    "<i>\u202egnp.sh": "true\n",
    "<b>.txt": "admin\u202e<img src=x>\n"
  })
  chmodSync(join(repo.root, "run.sh"), 0o755)
  const { page } = await reviewed(repo, [], { viewport: { width: 1440, height: 2400 } })
  const shows = (path: string, text: string) => file(page, path).getByText(text).first().waitFor()
  await shows("after.ts", "before.ts → after.ts")
  await shows("run.sh", "Plain file → executable")
  await shows("link", "Symbolic link")
  await shows("image.png", "Binary file")
  await shows("<b>.txt", "<img src=x>")
  await file(page, "<b>.txt").locator("[data-label='U+202E']").waitFor()
  for (const place of [page.getByRole("navigation"), page.getByRole("article")])
    await place.getByText("<i>\\u202egnp.sh").waitFor()
  await line(file(page, "dos.txt"), "new", 1).locator("[data-ending=crlf]").waitFor()
  await line(file(page, "tail.txt"), "new", 1).locator("[data-ending=none]").waitFor()

  await shows("huge.log", "Too large to show · 6.2 MB")
  expect(await button(file(page, "huge.log"), "Load the diff").count()).toBe(0)

  await page.getByText("13 files · 2 generated").waitFor()
  await shows("yarn.lock", "Generated")
  expect(await page.getByText(/made\(\)|locked/).count()).toBe(0)
  await expectAccessible(page)
  await button(file(page, "gen/out.js"), "Unfold").click()
  await shows("gen/out.js", "made()")
  await button(file(page, "min.js"), "Load the diff").click()
  await shows("min.js", "a();a();")
  await button(file(page, "large.txt"), "Load the diff").click()
  await shows("large.txt", "compute(1)")
})

test("only what is near is drawn, and the tree and the search reach the rest", async () => {
  const repo = repository({})
  const names = Array.from({ length: 150 }, (_, at) => `src/file${at}.ts`)
  repo.change({
    ...Object.fromEntries(names.map((name) => [name, code(30)])),
    "src/file70.ts": code(3000, { 2500: "findThe(needle)" }),
    "src/file140.ts": code(30, { 7: "anotherNeedle()" })
  })
  const { page } = await reviewed(repo)
  await page.keyboard.press("/")
  await page.keyboard.type("needle")
  await page.getByText("1 of 2", { exact: true }).waitFor()
  await inView(line(file(page, "src/file70.ts"), "new", 2500).locator(".match.current"))
  expect(await page.locator(".row").count()).toBeLessThan(600)
  await page.keyboard.press("Enter")
  await inView(file(page, "src/file140.ts").locator(".match.current"))
  await expectAccessible(page)

  const entry = (name: string) => page.getByRole("navigation").getByTitle(`src/${name}`)
  await page.locator("nav [aria-current]").getByText("file140.ts").waitFor()
  expect(await entry("file140.ts").locator(".line-counts").innerText()).toBe("+30")
  await entry("file149.ts").click()
  await inView(line(file(page, "src/file149.ts"), "new", 1))

  await page.getByLabel("Filter files").fill("file33")
  await page.keyboard.press("Enter")
  await inView(line(file(page, "src/file33.ts"), "new", 1))
})

test("an empty diff says so, and offers the worktree that has changes", async () => {
  const repo = repository({ "a.txt": "one\n" })
  const other = join(repo.parent, "the other")
  repo.git("worktree", "add", "--quiet", "-b", "work", other)
  repo.write(join(other, "a.txt"), "two\n")
  const { page } = await reviewed(repo)
  await page.getByText("There are no changes to show.").waitFor()
  await page.getByRole("banner").getByText(repo.root).waitFor()
  await page.getByText(`plannotator review '${other}'`).waitFor()
  await expectAccessible(page)
})

test("a bare patch offers no context or scope, and its lines take comments", async () => {
  const repo = repository({ "a.ts": code(100) })
  repo.change({ "a.ts": code(100, { 50: "patched()" }) })
  repo.write(join(repo.parent, "change.patch"), `${repo.git("diff").trimEnd()}\n`)
  const { page, opened } = await reviewed(repo, ["--patch-file", join(repo.parent, "change.patch")])
  await page.getByText("46 unchanged lines").waitFor()
  expect(await page.locator(".gap button, .scope").count()).toBe(0)
  await line(file(page, "a.ts"), "new", 50).locator(".sign").click()
  await writeComment(page, "In a patch")
  await send(page)
  expect((await opened.done).stdout).toMatch(/\(line 50\).*patched\(\).*In a patch/s)
})
