import type { Page } from "playwright-core"
import { expect, it } from "vitest"
import { expectAccessible } from "../support/accessibility.ts"
import { button, commentOn, highlighted, send, visit, writeComment } from "../support/browser.ts"
import { sandbox } from "../support/sharedServer.ts"

const review = async (name: string, text: string, others: Record<string, string> = {}) => {
  const opened = await sandbox({ [name]: text, ...others }).open(["annotate", name])
  const page = await visit(opened)
  const feedback = () => send(page).then(async () => (await opened.done).stdout)
  return { page, feedback }
}

const fence = (language: string, source: string) => `\`\`\`${language}\n${source}\n\`\`\`\n\n`

const commentOnPicture = async (page: Page, selector: string, text: string) => {
  await page.locator(selector).click()
  await button(page, "Comment").click()
  await writeComment(page, text)
}

const widthOf = (page: Page, name: string) =>
  page.getByRole("img", { name }).evaluate((image: HTMLImageElement) => image.naturalWidth)

it("takes comments on front matter, details and callouts, and finds an image beside its document", async () => {
  const text =
    "---\nname: tidy\ndescription: Tidies the deck\n---\n\n<details><summary>More</summary>\n\nHidden rum\n\n</details>\n\n> [!WARNING]\n> Mind the reef\n\n![chart](img/x.svg)\n"
  const svg = (width: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`
  const { page, feedback } = await review("docs/p.md", text, { "docs/img/x.svg": svg(40), "img/x.svg": svg(7) })
  await expect.poll(() => widthOf(page, "chart")).toBe(40)
  expect(await page.locator(".callout.warning").innerText()).toMatch(/WARNING\s+Mind the reef/)
  await commentOn(page, "Tidies the deck", "When?")
  await page.getByText("More", { exact: true }).click()
  await commentOn(page, "Hidden rum", "Where?")
  await commentOn(page, "the reef", "Which?")
  await expectAccessible(page)
  expect(await feedback()).toMatch(/line 3\).*\nTidies the deck\n.*line 8\).*\nHidden rum\n.*line 13\).*\nthe reef\n/s)
})

it("maps right-to-left text, tabs, emoji and decomposed accents, rendered and as source", async () => {
  const { page, feedback } = await review(
    "a.md",
    '\ufeff+++\r\ntitle = "שלום עולם"\r\n+++\r\n\r\n-\t👩‍👩‍👧 cafe\u0301\tمرحبا **بك** end'
  )
  await commentOn(page, "עולם", "one")
  await commentOn(page, "cafe\u0301\tمرحبا", "two")
  await button(page, "Source").click()
  await commentOn(page, "👩‍👩‍👧", "three")
  await commentOn(page, "**بك**", "four")
  await expectAccessible(page)
  await expect.poll(() => highlighted(page)).toEqual(["עולם", "cafe\u0301\tمرحبا", "👩‍👩‍👧", "**بك**"].sort())
  expect(await feedback()).toMatch(/line 2\).*\nעולם\n.*line 5\).*\n👩‍👩‍👧\n.*\ncafe\u0301\tمرحبا\n.*\n\*\*بك\*\*\n/s)
})

it("draws diagrams, shows a broken one's source and error, and quotes a picture by its source", async () => {
  const text =
    fence("mermaid", "flowchart LR\n  A --> B") +
    fence("mermaid", "flowchart LR\n  A --> [") +
    fence("dot", "digraph { a -> b }")
  const { page, feedback } = await review("a.md", text)
  expect(await widthOf(page, "Mermaid diagram")).toBeGreaterThan(0)
  expect(await widthOf(page, "Graphviz diagram")).toBeGreaterThan(0)
  expect(await page.getByRole("note").innerText()).toMatch(/could not be drawn.*line 2/is)
  expect(await page.locator("pre:visible").allInnerTexts()).toEqual(["flowchart LR\n  A --> [\n"])
  await commentOnPicture(page, "img[alt^=Mermaid]", "Add C")
  await page.locator(".picture[data-marked]").waitFor()
  await page.getByLabel("Source", { exact: true }).last().click()
  await commentOn(page, "a -> b", "Reverse")
  await expectAccessible(page)
  expect(await feedback()).toMatch(/lines 2–3\).*\nflowchart LR\n {2}A --> B\n.*Add C.*line 12\).*\na -> b\n/s)
})

it("loads a drawing program only on use, and lets no diagram fetch or run anything", async () => {
  const { page } = await review("a.md", "# Plain\n\n[next](b.md)", {
    "b.md":
      fence(
        "mermaid",
        `%%{init: {"securityLevel": "loose"}}%%\nflowchart LR\n  A["<img src='/bait' onerror='document.title=1'>"] --> B@{ img: "/bait" }\n  click A "/bait"`
      ) +
      fence("dot", 'digraph { a [URL="/bait", image="/bait"]; stylesheet="/bait" }') +
      fence("math", "\\includegraphics{/bait}")
  })
  await page.getByRole("link", { name: "next" }).waitFor()
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name))
  expect(loaded.join()).not.toMatch(/mermaid|viz|math|diagrams|worker/)
  const requests: Array<string> = []
  page.context().on("request", (request) => requests.push(request.url()))
  await page.getByRole("link", { name: "next" }).click()
  await expect.poll(() => page.locator(".picture, .drawing-error").count(), { timeout: 20_000 }).toBe(3)
  expect(await page.locator("article :is(svg, a, script)").count()).toBe(0)
  expect(requests.filter((url) => url.endsWith("/bait"))).toEqual([])
  expect(await page.title()).toContain("Plannotator")
})

it("draws math but not prices, and quotes a formula by its source", async () => {
  const text = `From $5 and $10 we get $x^2$ here, not $\\nope$.\n\n$$\n\\frac{a}{b}\n$$\n\n${fence("math", "\\sqrt{2}")}`
  const { page, feedback } = await review("a.md", text)
  await expect.poll(() => page.locator("math").count(), { timeout: 20_000 }).toBe(3)
  expect(await page.locator("article").innerText()).toMatch(/From \$5 and \$10 we get.*\$\\nope\$.*could not be drawn/s)
  await commentOnPicture(page, "msup", "Cube it")
  await commentOnPicture(page, "mfrac", "Flip it")
  await commentOnPicture(page, "msqrt", "Why two?")
  await expectAccessible(page)
  expect(await feedback()).toMatch(
    /\n\$x\^2\$\n.*lines 3–5\).*\n\$\$\n\\frac\{a\}\{b\}\n\$\$\n.*line 8\).*\n\\sqrt\{2\}\n/s
  )
})

it("shows a diagram file as a picture above its source, or the error", async () => {
  const { page, feedback } = await review("g.DOT", "digraph {\n  a -> b\n}\n")
  expect(await widthOf(page, "Graphviz diagram")).toBeGreaterThan(0)
  await commentOn(page, "a -> b", "Reverse")
  await commentOnPicture(page, "article img", "Too small")
  await expectAccessible(page)
  expect(await feedback()).toMatch(/lines 1–3\).*Too small.*line 2\).*Reverse/s)
  const broken = await review("g.gv", "digraph {\n  a -> \n}\n")
  expect(await broken.page.getByRole("note").innerText()).toContain("syntax error in line 3")
})

it("shows and takes comments on a document of pathological nesting", async () => {
  const nests = [">", "[", "*a ", "- ", "<li><dd>", "<b>"].map((unit) => `${unit.repeat(5000)}x`)
  const { page, feedback } = await review(
    "a.md",
    `# Top\n\n${nests.join("\n\n")}\n\n${"<div>".repeat(5000)}\n\nThe end`
  )
  await commentOn(page, "The end", "Reached")
  await page.keyboard.press("v")
  await page.locator("article.source:not([aria-busy])").waitFor()
  expect(await feedback()).toMatch(/line 17\).*Top.*The end/s)
})
