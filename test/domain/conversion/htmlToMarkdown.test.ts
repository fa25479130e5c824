import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { htmlToMarkdown } from "../../../src/domain/html/conversion/htmlToMarkdown.lazy.ts"

const ARTICLE = readFileSync("test/fixtures/article.html", "utf8")
const URL = "https://harbour.example/guide/tides"

test("a fetched page keeps its table, code and links, and loses its furniture", () => {
  const { title, markdown } = htmlToMarkdown(ARTICLE, URL)
  expect(title).toBe("Tide tables")
  expect(markdown).toContain("[reef chart](https://harbour.example/charts/reef.html)")
  expect(markdown).toContain("| Day | High water |\n| --- | --- |\n| Monday | 06:10 \\| 18:35 |")
  expect(markdown).toContain("```js\n// metres\nconst depth = tide(6) < 2\n```")
  expect(markdown).toContain("Write \\<b> for a buoy. ![A buoy](https://harbour.example/guide/buoy.png)")
  expect(markdown).not.toMatch(/Shop|rights|track|navy/)
})

test("a file is kept whole, with its references as written", () => {
  const { markdown } = htmlToMarkdown(ARTICLE)
  expect(markdown).toMatch(/^\[Home\]\(\/\).*# Tide tables.*\(buoy\.png\).*All rights reserved\.$/s)
  expect(markdown).not.toMatch(/track|navy/)
})

test.each([
  ["a base element", '<base href="/v2/"><p><a href="a">A</a>', "[A](https://harbour.example/v2/a)"],
  ["a heading with a permalink", '<h2>Reef<a href="#reef">¶</a></h2><p>Mind it.', "## Reef\n"],
  ["two versions of some code", "<pre><code>a</code><code>b</code></pre>", "```\na\nb\n```"],
  [
    "merged cells",
    "<table><tr><th colspan=2>a<th>b<tr><td rowspan=2>c<td>d<td>e<tr><td>f<td>g</table>",
    "| a |  | b |\n| --- | --- | --- |\n| c | d | e |\n|  | f | g |"
  ],
  ["code in a table", "<table><tr><td>Run<td><pre>a\nb</pre></table>", "Run\n\n```\na\nb\n```"],
  ["a fence in code", "<pre>```\nx\n```</pre>", "````\n```\nx\n```\n````"],
  ["code with a line in each element", "<pre><div>a</div><div>b</div>c<br>d</pre>", "```\na\nb\nc\nd\n```"],
  ["code that the extractor would drop", '<p>Run:</p><div class="share"><pre>ls</pre></div>', "```\nls\n```"],
  ["a table with no heading", "<table><tr><td>one<td>two<tr><td>six<td>ten</table>", "| one | two |\n| six | ten |"]
])("converts %s", (_, html, expected) => {
  expect(htmlToMarkdown(html, URL).markdown).toContain(expected)
})

test("refuses pathological nesting", () => {
  expect(() => htmlToMarkdown("<div>".repeat(2000), URL)).toThrow("nested more than 500 deep")
})
