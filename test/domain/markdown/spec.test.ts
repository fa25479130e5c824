import { tests } from "commonmark-spec"
import { describe, expect, it } from "vitest"
import { htmlOf, misplaced, unseenWords, withoutPositions } from "./runs.ts"

interface Example {
  readonly number: number
  readonly markdown: string
  readonly html: string
}

const examples = (tests as ReadonlyArray<Example>).map(({ number, markdown, html }) => ({
  number,
  markdown: markdown.replaceAll("→", "\t"),
  html: html.replaceAll("→", "\t")
}))

const DELIBERATE: Record<string, ReadonlyArray<number>> = {
  "bare addresses are links, as in GFM": [602, 608, 611, 612],
  "unknown, malformed and unpaired tags are text": [
    150, 151, 155, 156, 157, 158, 163, 165, 174, 175, 184, 201, 491, 494, 524, 536, 613, 614, 615, 617, 623
  ],
  "declarations, processing instructions and CDATA are text": [180, 181, 182, 627, 628, 629],
  "script, style and textarea blocks are code": [170, 171, 172, 173, 176, 178],
  "comments are shown": [177, 179, 183, 308, 309, 625, 626],
  "tags are rebuilt from allowed attributes": [152, 153, 154, 164, 169, 475, 616],
  "addresses in raw HTML are percent-encoded": [21, 31, 344, 630, 631, 642, 643],
  "a line that looks like an item keeps its break": [238, 312],
  "an asterisk between digits is no emphasis": [356]
}

/** Takes out what every document gets: positions, heading ids, and image sources that wait for the page. */
const rendered = (markdown: string): string =>
  withoutPositions(htmlOf(markdown))
    .replace(/(<h\d) id="[^"]*"/g, "$1")
    .replaceAll("<img data-src=", "<img src=")

/** What is shown in addition: titles, descriptions, attributes, definitions, and the words after a fence. */
const ADDED = /<span class="aside">.*?<\/span>|<div class="(definition|caption)">.*?<\/div>\n| data-label="[^"]*"/gs

const tidied = (html: string): string => html.replaceAll("<blockquote>\n</", "<blockquote></")

describe("CommonMark", () => {
  const deliberate = Object.values(DELIBERATE).flat()

  it("is followed in every example but the deliberate differences", () => {
    const differing = examples.filter(
      ({ markdown, html }) => tidied(rendered(markdown).replace(ADDED, "")) !== tidied(html)
    )
    expect(examples).toHaveLength(652)
    expect(differing.map(({ number }) => number)).toEqual(deliberate.toSorted((one, other) => one - other))
  })

  it.each(Object.entries(DELIBERATE))("differs in that %s", (_reason, numbers) => {
    const chosen = examples.filter(({ number }) => numbers.includes(number))
    expect(chosen.map(({ number, markdown }) => `${number}: ${JSON.stringify(rendered(markdown))}`)).toMatchSnapshot()
  })

  it("shows every word of every example, or a sign for it", () => {
    const unseen = examples.flatMap(({ number, markdown }) => unseenWords(markdown).map((word) => `${number}: ${word}`))
    expect(unseen).toEqual([])
  })

  it("has a position for all the text of every example", () => {
    expect(examples.flatMap(({ markdown }) => misplaced(markdown))).toEqual([])
  })
})
