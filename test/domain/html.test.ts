import { decodeHTML } from "entities/decode"
import fc from "fast-check"
import { expect, it } from "vitest"
import { framePage } from "../../src/domain/html/htmlPage.lazy.ts"
import { withFirstInHead } from "../../src/domain/html/inject.ts"
import { shownOffset, sourceOffset } from "../../src/domain/html/sourceMap.ts"

const mark = async (source: string) => {
  const page = Buffer.concat(framePage(source, "/f/", "bridge").body).toString()
  const [injected, map] = /<script type="application\/json">([^<]*)<\/script><script src="bridge"><\/script>/.exec(page)
  return { html: page.replace(injected, ""), map: JSON.parse(map) }
}

const PARTS = [
  "a",
  "é",
  "😀",
  " ",
  "\n",
  "\t",
  "&amp;",
  "&lt;",
  "&#x1F600;",
  "&nbsp;",
  "& ",
  "< ",
  "<!-- c -->",
  "</x>"
]

it("maps every visible character to the source that makes it, and back", () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom("", "<p>", "<pre>", "<table><td>", "<svg><text>"),
      fc.array(fc.constantFrom(...PARTS), { maxLength: 8 }),
      fc.constantFrom("", "</body>\n</html>\n"),
      async (opening, parts, closing) => {
        const source = opening + parts.join("") + closing
        for (const entry of (await mark(source)).map) {
          const text = entry[2]
          for (const { 0: letter, index } of text.matchAll(/\S/gu)) {
            const start = sourceOffset(entry, text, index, "start")
            const end = sourceOffset(entry, text, index + letter.length, "end")
            expect(decodeHTML(source.slice(start, end))).toBe(letter)
            expect(shownOffset(entry, text, start, "start")).toBe(index)
          }
        }
      }
    ),
    { seed: 1, numRuns: 500 }
  ))

it("gives no source for what a script wrote into a text", async () => {
  const [, entry] = (await mark("<p>Count: 0 boats</p>")).map
  expect([0, 7, 10].map((at) => sourceOffset(entry, "Count: 57 boats", at, "start"))).toEqual([3, undefined, 12])
})

it("names a long element by its start tag", async () => {
  const source = `<section id="a">${"word ".repeat(500)}</section>`
  const [, [start, end]] = (await mark(source)).map
  expect(source.slice(start, end)).toBe('<section id="a">')
})

it("marks a long page as it marks each of its parts", async () => {
  const part = '<p>a<br>b &amp; <b>c<i>d</b>e</i></p> <table><td><img src="/x.png">f</table><template><p>g</template>'
  const texts = async (times: number) => {
    const { html, map } = await mark(`<main>${part.repeat(times)}</main>`)
    const marked = [...html.matchAll(/<(\w+) data-plannotator="(\d+)"/g)].slice(1)
    expect(html.split('src="/f/site/x.png"')).toHaveLength(times + 1)
    return marked.map(([, tag, index]) => `${tag} ${map[index][2]}, `).join("")
  }
  expect(await texts(3000)).toBe((await texts(1)).repeat(3000))
})

it("stops marking at a pathological depth, and keeps the whole page", async () => {
  const source = `${"<div>".repeat(200_000)}The end`
  const { html, map } = await mark(source)
  expect(map.length).toBeLessThan(520)
  expect(html.replace(/ data-plannotator="\d+"/g, "")).toBe(source)
})

it.each([
  ["<!-- a --><!DOCTYPE html>\n<html a='>'><head>", "<title>"],
  ["", "<header>"],
  ["<!doctype html>", "<script>'<head>'</script>"]
])("puts the frame's script after %j", (before, after) => {
  expect(withFirstInHead(before + after, "X")).toBe(`${before}X${after}`)
})
