import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { referencesOf } from "../../src/domain/markdown/references.ts"
import { type OpenSurface, ORIGIN, openSurface } from "./surfaceBrowser.ts"

let browser: OpenSurface
beforeAll(async () => {
  browser = await openSurface()
}, 60_000)
afterAll(() => browser.close())

const REMOTE = "https://remote.test"

const UNWELCOME = [
  "<script>document.title = 'ran'</script>",
  `<style>@import "${REMOTE}/a.css"</style><link rel=stylesheet href="${REMOTE}/b.css">`,
  `<iframe src="${REMOTE}/c"></iframe><object data="${REMOTE}/d"></object><base href="${REMOTE}">`,
  `<video poster="${REMOTE}/e"></video><svg onload="document.title = 'ran'"><image href="${REMOTE}/f"/></svg>`,
  `<picture><source srcset="${REMOTE}/g"><img srcset="${REMOTE}/h" onerror="document.title = 'ran'"></picture>`,
  `<table background="${REMOTE}/i"><tr><td>cell</td></tr></table>`,
  '<form><input type="checkbox"><button>Approve</button></form>',
  '<div class="callout" role="button" style="position:fixed" aria-label="Approve" tabindex="0" hidden>Approve</div>',
  '<a href="java&#9;script:alert(1)" target="_top" ping="/ping">a</a> <a href=" JAVASCRIPT:alert(1)">b</a>',
  "[c](vscode://file/x)"
]

describe("raw HTML", { timeout: 30_000 }, () => {
  it.each([
    ["as blocks", UNWELCOME.join("\n\n")],
    ["inside a block", `<div>\n${UNWELCOME.join("\n")}\n</div>`],
    ["inside a paragraph", `text ${UNWELCOME.join(" ")}`]
  ])("%s cannot run, fetch, style or pose as a control", async (name, text) => {
    const { page, mount, requests } = browser
    // Its own name for each case, since a cached image makes no request.
    const last = `${name.replaceAll(" ", "-")}.png`
    await mount(`${text}\n\n![last](${last})`)
    await page.waitForFunction(() => [...document.images].every((image) => image.complete))
    const found = await page.locator("article .chunk *").evaluateAll((elements) => ({
      tags: elements.map((element) => element.localName),
      attributes: elements.flatMap((element) => element.getAttributeNames()),
      protocols: elements.flatMap((element) =>
        element.matches("a[href]") ? (element as HTMLAnchorElement).protocol : []
      )
    }))
    const outside = (names: Array<string>, allowed: string) =>
      names.filter((name) => !allowed.split(" ").includes(name))
    expect(outside(found.tags, "a br code div img p picture pre span table tbody td tr")).toEqual([])
    expect(
      outside(
        found.attributes,
        "alt class data-e data-s data-src dir draggable href referrerpolicy rel src tabindex target title"
      )
    ).toEqual([])
    expect(outside(found.protocols, "http: https:")).toEqual([])
    expect(await page.locator('.callout, [target="_top"], div[tabindex]:not(.table-scroller)').count()).toBe(0)
    expect(await page.title()).toBe("")
    expect(requests.map(({ url }) => url)).toEqual([`${ORIGIN}/asset/${last}`])
  })

  it("cannot forge a position or take one of the page's ids", async () => {
    await browser.mount('real\n\n<p id="app"><span data-s="0" DATA-E=4>fake</span></p>')
    const quote = await browser.page
      .locator("#user-content-app")
      .getByText("fake")
      .evaluate((element) => {
        getSelection()?.selectAllChildren(element)
        return surfaceTest.quoteOf()
      })
    expect(quote).toBe('<span data-s="0" DATA-E=4>fake</span>')
    expect(await browser.page.locator("#app").count()).toBe(0)
  })

  it("leaves the Markdown around it whole", async () => {
    await browser.mount("<details open>\n\n- [x] a\n\n> [!TIP]\n> b\n\n3. c\n\n</details>")
    const kept = browser.page.locator("details[open] :is(.task :checked:disabled, .callout.tip, ol[start='3'])")
    expect(await kept.count()).toBe(3)
  })
})

describe("images and links", { timeout: 30_000 }, () => {
  it("fetches a remote image only after a click, with no referrer", async () => {
    const { page, mount, requests } = browser
    await mount(`[![Approve](${REMOTE}/a.png)](b.md) <img src="//remote.test/c.png">`)
    expect(await page.getByRole("button").allTextContents()).toEqual(Array(2).fill("Load image from remote.test"))
    await page.getByRole("button").first().click()
    await page.waitForFunction(() => document.images[0]?.naturalWidth === 40)
    expect(requests).toEqual([{ url: `${REMOTE}/a.png`, referrer: undefined }])
    expect(await page.evaluate(() => surfaceTest.links)).toEqual([])
  })

  it("passes on local references exactly as referencesOf lists them", async () => {
    const { page, mount } = browser
    const text = '![a](<img/a é.png>) <img src="b&amp;c.png"> [d](../d.md#e) <a href="f g.md">f</a>'
    await mount(text)
    for (const link of await page.getByRole("link").all()) await link.click()
    const passed = await page.evaluate(() => [
      ...[...document.images].map((image) => image.getAttribute("src")?.replace("/asset/", "")),
      ...surfaceTest.links
    ])
    expect(passed).toEqual(referencesOf(text))
    expect(page.url()).toBe(`${ORIGIN}/`)
  })

  it("opens an external link in a new tab with no referrer or opener", async () => {
    const { page, mount, requests } = browser
    await mount(`[a](${REMOTE}/a)`)
    const [tab] = await Promise.all([page.context().waitForEvent("page"), page.getByRole("link").click()])
    await tab.waitForLoadState()
    expect(requests[0]).toEqual({ url: `${REMOTE}/a`, referrer: undefined })
    expect(await tab.evaluate(() => window.opener)).toBeNull()
    await tab.close()
  })
})
