import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { diagramHidesWords, formulaHidesWords } from "../../../src/domain/markdown/undrawn.ts"
import { documents, soups } from "./documents.ts"
import { chunksFor, htmlOf, misplaced, unescaped, unseenWords, withoutPositions } from "./runs.ts"

const rendered = (text: string): string => withoutPositions(htmlOf(text)).trim()

/** What a person reads, with a line feed only where the page breaks the line. */
const read = (text: string): string =>
  unescaped(
    rendered(text)
      .replace(/(?<!<br \/>)\n/g, " ")
      .replace(/<[^>]*>/g, "")
  ).trim()

describe("every word of the source is on the page, or behind a sign", () => {
  it.each([
    ["generated documents", documents, 400],
    ["any soup of punctuation", soups, 3000]
  ])("in %s", (_name, texts, numRuns) => {
    const property = fc.property(texts, (text) => void expect(unseenWords(text)).toEqual([]))
    fc.assert(property, { seed: 20_240_229, numRuns })
  })
})

describe("what other renderers drop or alter", () => {
  it.each([
    "<!-- also drop the audit table -->",
    "Keep it <!-- or not --> safe",
    "Run DROP TABLE <table name> at <time of day>.",
    "<table name> goes, ORDER BY <col>, and so does </div>",
    "<details> of the change",
    '<Code code="rm -rf build" />',
    '<Table rows="2">a</Table>',
    '[unused]: https://a.example "then drop it"',
    "Edit pkg/__init__.py, __main__.py, self.__dict__, __tests__/a and __init__",
    String.raw`C:\Users\dev\.cache, \\host\share\_a_\*.txt and .\.venv`,
    "move _version.py and _a out of __init__.py, self.__slots__ and __main__",
    "rm -rf build/*.o src/*.o",
    "src/**/*.ts, **/*.js, **/dist/** and lib/**/test_*.py or *.env*",
    "us-*, eu-*, and 2*3*4"
  ])("shows %j as written", (text) => {
    expect(read(text)).toBe(text)
    expect(misplaced(text)).toEqual([])
  })

  it.each([
    ["a|b\n-|-\nc|`ls old | xargs rm -rf`", "<td><code>ls old | xargs rm -rf</code></td>"],
    ["a|b\n-|-\n|`c | d`|e|", "<td><code>c | d</code></td>\n<td>e</td>"],
    ["a|b\n-|-\n|c|d|e \\| f||", "<td>d|e | f</td>"],
    ["- [BLOCKER]: credentials\n- [BLOCKER]: a b", "<li>[BLOCKER]: credentials</li>\n<li>[BLOCKER]: a b</li>"],
    ['```ts title="a.ts"\n```', '"caption">ts title=&quot;a.ts&quot;</div>\n<pre><code class="language-ts">'],
    ["```ts:a.ts\n```", '"caption">ts:a.ts</div>\n<pre><code class="language-ts">'],
    ["[a](b 'c d')", `a</a><span class="aside">'c d'</span>`],
    ["[a](<drop the table>)", '<span class="aside">(&lt;drop the table&gt;)</span>'],
    ["![a b](c.png)", '<span class="aside">a b</span>'],
    ['<p align="center" hidden>a</p>', '<p align="center"><span class="aside">hidden</span>a</p>'],
    ["1. a\n2. b\n5. c\n6. d", '<li>b</li>\n<li value="5">c</li>\n<li>d</li>'],
    ["1. a\n1. b\n1. c", "<li>a</li>\n<li>b</li>\n<li>c</li>"],
    ["<task>\n- a\n</task>", "<li>a</li>\n</ul>\n<p>&lt;/task&gt;</p>"],
    ["**注意：**先备份。", "<strong>注意：</strong>先备份。"],
    ["**src/** and **a**/**b**", "<strong>src/</strong> and <strong>a</strong>/<strong>b</strong>"],
    ["**.env**, **/api/v1**, *and/or*", "<strong>.env</strong>, <strong>/api/v1</strong>, <em>and/or</em>"],
    ["**src/*.ts** _a/b_ non-**stop**", "<strong>src/*.ts</strong> <em>a/b</em> non-<strong>stop</strong>"],
    [String.raw`a\_b and C:\\dir`, String.raw`a_b and C:\dir`]
  ])("renders %j", (text, html) => {
    expect(rendered(text)).toContain(html)
    expect(misplaced(text)).toEqual([])
  })
})

describe("a line's end", () => {
  it.each([
    "**Status**: Draft\n**Owner**: ops",
    "**Status:** Draft\n**Owner:** ops",
    "Status: Draft\nLast updated: May",
    "状态：草稿\n负责人：运维",
    "<task>\n    - one\n        - two\n</task>",
    "<name>a</name>\n<goal>b</goal>",
    "**Risks**\nNone are known.",
    "✅ built\n❌ shipped",
    "PORT=1\nHOST=a",
    "a\n    <!-- c -->",
    "<div>\n- one\n- two\n</div>"
  ])("is kept in %j", (text) => {
    expect(read(text)).toBe(
      text
        .replaceAll("**", "")
        .replace(/<\/?div>/g, "")
        .trim()
    )
    expect(misplaced(text)).toEqual([])
  })

  it.each([
    "A sentence that was wrapped\nby an editor.\nAnd one on a line of its own.",
    "There is one reason, and it is\nthis: nobody asked.",
    "**Note**: a long remark that goes\non, and is **very**\n**bold** in places.",
    "[Ann](a) and\n[Bo](b) wrote it.",
    "The answer is\n42. It always was.",
    '<a href="a">one</a>\n<a href="b">two</a>'
  ])("flows in %j", (text) => {
    expect(read(text)).not.toContain("\n")
  })
})

it("knows the diagrams and formulas whose source says more than their picture", () => {
  const diagrams = ["graph TD\n%% drop it\nA-->B", "digraph { a -> b /* c */ }", 'graph TD\nA["https://a"]-->B']
  expect(diagrams.map(diagramHidesWords)).toEqual([true, true, false])
  const formulas = ["x % drop it", String.raw`x\phantom{y}`, String.raw`x\label{drop}`, String.raw`\mathbf{ab}x 5\%`]
  expect(formulas.map((tex) => formulaHidesWords(tex, "𝐚𝐛x5%"))).toEqual([true, true, true, false])
})

describe("a comment", () => {
  it("loses no word, and none of its HTML becomes an element", () => {
    const property = fc.property(fc.oneof(documents, soups), (text) => {
      expect(unseenWords(text, true)).toEqual([])
      expect(chunksFor(text, Number.POSITIVE_INFINITY, true)[0]?.hasRawHtml).toBe(false)
    })
    fc.assert(property, { seed: 16, numRuns: 1000 })
  })

  it.each([
    "Use <b>this</b>, not <strong>that</strong><br>",
    '<div class="row">\n<img src="a.png">\n</div>',
    "Write &nbsp; or &#160;",
    "Call handlers[name](event) and ![a](b.png), or <urn:x>",
    ":::question\nSail?\n:::"
  ])("shows %j as typed", (text) => {
    const shown = withoutPositions(htmlOf(text, true)).replace(/<\/?p>|<br \/>/g, "")
    expect(unescaped(shown).trim()).toBe(text)
  })
})
