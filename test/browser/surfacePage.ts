import { mountMarkdown } from "../../src/page/rendering/markdown.ts"
import "../../src/page/rendering/prose.css"
import type { Surface } from "../../src/page/rendering/surface.ts"
import { textNodesIn } from "../../src/page/rendering/textNodes.ts"

const article = document.querySelector("article") as HTMLElement

/** What the tests of the surface reach inside the browser. */
const harness = {
  article,
  text: "",
  surface: undefined as unknown as Surface,
  links: [] as Array<string>,
  changes: 0,

  mount(text: string): void {
    harness.surface?.dispose()
    Object.assign(harness, { text, links: [], changes: 0 })
    harness.surface = mountMarkdown(article, text, {
      assetUrl: (reference) => `/asset/${reference}`,
      onLink: (reference) => harness.links.push(reference),
      onChange: () => harness.changes++
    })
  },

  /** The range between two shares, from 0 to 1, of the article's characters. */
  rangeBetween(shares: ReadonlyArray<number>): Range {
    const points = textNodesIn(article).flatMap((node) =>
      Array.from({ length: node.length + 1 }, (_, offset) => [node, offset] as const)
    )
    const [start, end] = shares
      .toSorted((a, b) => a - b)
      .map((share) => points[Math.floor(share * (points.length - 1))])
    const range = new Range()
    if (start) range.setStart(...start)
    if (end) range.setEnd(...end)
    return range
  },

  quoteOf(range: Range | undefined = getSelection()?.getRangeAt(0)): string | undefined {
    const span = range && harness.surface.spanOf(range)
    return span && harness.text.slice(span.start, span.end)
  },

  rangeOfQuote(quote: string): Range | undefined {
    const start = harness.text.indexOf(quote)
    return harness.surface.rangeOf({ start, end: start + quote.length })
  }
}

declare global {
  var surfaceTest: typeof harness
}
globalThis.surfaceTest = harness
