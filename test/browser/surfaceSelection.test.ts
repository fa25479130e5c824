import fc from "fast-check"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { parser } from "../../src/domain/markdown/parser.ts"
import { documents } from "../domain/markdown/documents.ts"
import { type OpenSurface, openSurface } from "./surfaceBrowser.ts"

let browser: OpenSurface
beforeAll(async () => {
  browser = await openSurface()
}, 60_000)
afterAll(() => browser.close())

const squeezed = (text: string): string => text.replace(/\s/g, "")

const holdsInOrder = (whole: string, part: string): boolean => {
  let at = 0
  return part.split("").every((unit) => {
    at = whole.indexOf(unit, at) + 1
    return at > 0
  })
}

describe("selection", { timeout: 60_000 }, () => {
  it("maps to a source range that holds the selected text, and back to the same characters", async () => {
    const share = fc.nat(1000).map((count) => count / 1000)
    const selections = fc.array(fc.tuple(share, share), { minLength: 12, maxLength: 12 })
    // An entity for an emoji cannot be half selected by a person, and is all or nothing in the source.
    // So is a formula.
    const texts = documents.map((text) => text.replaceAll("&#x1F600;", "&#x263A;").replace(/\$|\\\(/g, "€"))
    const property = fc.asyncProperty(texts, selections, async (text, pairs) => {
      await browser.mount(text)
      const results = await browser.page.evaluate(
        (all) =>
          all.map((shares) => {
            const range = surfaceTest.rangeBetween(shares)
            const span = surfaceTest.surface.spanOf(range)
            const back = span && surfaceTest.surface.rangeOf(span)
            return {
              selected: String(range),
              span,
              back: String(back),
              again: back && surfaceTest.surface.spanOf(back)
            }
          }),
        pairs
      )
      for (const { selected, span, back, again } of results) {
        if (!span) {
          expect(selected.trim()).toBe("")
          continue
        }
        const quote = text.slice(span.start, span.end)
        expect(quote).toBe(quote.trim())
        expect(
          holdsInOrder(
            quote.replace(/&#?\w+;/g, (entity) => entity + parser.utils.unescapeAll(entity)),
            squeezed(selected)
          )
        ).toBe(true)
        // A whole link or picture brings its title along.
        if (/[[<]/.test(quote)) expect(holdsInOrder(squeezed(back), squeezed(selected))).toBe(true)
        else expect(squeezed(back)).toBe(squeezed(selected))
        expect(again).toEqual(span)
      }
    })
    await fc.assert(property, { seed: 20_240_229, numRuns: 120 })
  })

  it("can reach every word of a generated document, which is on the screen or a link's target", async () => {
    const property = fc.asyncProperty(documents, async (text) => {
      await browser.mount(text.replaceAll("$", "€"))
      const unseen = await browser.page.evaluate(() =>
        (surfaceTest.text.match(/w\d+w/g) ?? []).filter((word) => {
          const range = surfaceTest.rangeOfQuote(word)
          const { width = 0, height = 0 } = range?.getBoundingClientRect() ?? {}
          const isShown = String(range) === word && width > 10 && height > 8
          const link = surfaceTest.article.querySelector<HTMLElement>(`a[href*="${word}"]`)
          return !(isShown && surfaceTest.quoteOf(range)?.includes(word)) && !link?.offsetWidth
        })
      )
      expect(unseen).toEqual([])
    })
    await fc.assert(property, { seed: 20_240_229, numRuns: 80 })
  })

  it("takes all of a formula when it touches a part", async () => {
    await browser.mount("$a + b + c$")
    await browser.page.locator("math").waitFor()
    const quote = await browser.page.evaluate(() => surfaceTest.quoteOf(surfaceTest.rangeBetween([0.3, 0.7])))
    expect(quote).toBe("$a + b + c$")
  })

  it("tells identical phrases apart, and ends a triple click with its own block", async () => {
    await browser.mount("same phrase\n\n> same phrase\n\nsame phrase")
    await browser.page.getByText("same phrase").nth(1).click({ clickCount: 3 })
    const span = await browser.page.evaluate(() => surfaceTest.surface.spanOf(getSelection()?.getRangeAt(0) as Range))
    expect(span).toEqual({ start: 15, end: 26 })
  })

  it.each([
    ["an image alone", "a ![b](c.png) d", "img", "![b](c.png)"],
    ["an image's description", "![b c](d.png)", ".aside", "b c"],
    ["an invisible character", "a\ufeffb", ".invisible", "\ufeff"],
    ["a paragraph that ends in a link", "**Read** the [guide](a.md)", "p", "**Read** the [guide](a.md)"],
    ["a value in front matter", "---\ndescription: Does it\n---\ntext", "dd", "Does it"],
    ["a summary", "<details><summary>A &amp; B</summary>c</details>", "summary", "A &amp; B"],
    ["the whole article", "# a\n\n- b\n", "article", "a\n\n- b"],
    ["a rule, which has no text", "a\n\n***\n\nb", "hr", undefined]
  ])("of %s", async (_name, text, selector, quote) => {
    await browser.mount(text)
    const found = await browser.page.locator(selector).evaluate((element) => {
      const range = new Range()
      range.selectNode(element)
      return surfaceTest.quoteOf(range)
    })
    expect(found).toBe(quote)
  })

  it("survives the highlighting of the code that it is in", async () => {
    const { page } = browser
    await page.evaluate(() => {
      surfaceTest.mount('> ```py\n> def a():\n>     return "b"\n> ```')
      getSelection()?.removeAllRanges()
      getSelection()?.addRange(surfaceTest.rangeOfQuote("ef a():\n>     ret") as Range)
    })
    await page.waitForFunction(() => surfaceTest.changes > 0)
    expect(await page.locator(".hljs-keyword").allTextContents()).toEqual(["def", "return"])
    expect(await page.evaluate(() => surfaceTest.quoteOf())).toBe("ef a():\n>     ret")
    expect(await page.evaluate(() => String(surfaceTest.rangeOfQuote('urn "b')))).toBe('urn "b')
  })
})

describe("a long document", { timeout: 60_000 }, () => {
  const text = `[down](#end)\n\n${"Some *words* in a paragraph.\n\n".repeat(12_000)}<details>\n\n# End\n\nlast words\n\n</details>`

  it("shows its start at once, and can be searched when the rest has come", async () => {
    const { page } = browser
    const atFirst = await page.evaluate((source) => {
      surfaceTest.mount(`${source}\n\nneedle`)
      return [String(surfaceTest.rangeOfQuote("down")), surfaceTest.rangeOfQuote("needle"), surfaceTest.changes]
    }, text)
    expect(atFirst).toEqual(["down", undefined, 0])
    await page.waitForFunction(() => !surfaceTest.article.ariaBusy && surfaceTest.changes > 0)
    expect(await page.evaluate("window.find('needle') && surfaceTest.quoteOf()")).toBe("needle")
  })

  it("reveals an offset that is not yet rendered and lies in a closed details", async () => {
    const revealed = await browser.page.evaluate((source) => {
      surfaceTest.mount(source)
      const element = surfaceTest.surface.reveal(surfaceTest.surface.headings[0]?.offset ?? 0)
      return [element?.tagName, element?.closest("details")?.open]
    }, text)
    expect(revealed).toEqual(["H1", true])
  })

  it("follows a link to a heading that is not yet rendered, and keeps the page's address", async () => {
    const { page } = browser
    await page.evaluate((source) => {
      surfaceTest.mount(source)
      surfaceTest.article.querySelector("a")?.click()
    }, text)
    await page.waitForFunction(() => {
      const top = document.querySelector("h1")?.getBoundingClientRect().top ?? -1
      return top >= 0 && top < innerHeight
    })
    expect(page.url()).not.toContain("#")
  })
})
