import MarkdownIt from "markdown-it"
import { spelledOut } from "../text/invisible.ts"
import type { Block } from "./blocks.ts"

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"

const STYLE = `
:root { color-scheme: light dark; --line: light-dark(#e3e4e8, #32343d) }
body { margin: 0; background: light-dark(#fff, #16171b); color: light-dark(#1f2229, #e4e5ea); font: 15px/1.55 system-ui, sans-serif }
main { max-width: 46rem; margin: 0 auto; padding: 32px 18px 64px; overflow-wrap: anywhere }
h1 { margin: 0 0 8px; font-size: 1.6rem }
h2 { margin: 40px 0 0; padding-bottom: 6px; border-bottom: 1px solid var(--line); font-size: 1.2rem }
h3 { margin: 28px 0 4px; font-size: 1rem }
a { color: light-dark(#4f46e5, #a5a6ff) }
pre, code { font: 0.85rem/1.5 ui-monospace, Menlo, Consolas, monospace }
pre { margin: 8px 0; padding: 8px 12px; border-radius: 8px; background: light-dark(#f4f4f6, #24262d); white-space: pre-wrap }
blockquote { margin: 4px 0; padding-inline-start: 12px; border-inline-start: 3px solid var(--line) }
blockquote p { margin: 4px 0 }
table { border-collapse: collapse }
th, td { padding: 2px 8px; border: 1px solid var(--line) }
img { display: block; max-width: 100%; margin: 8px 0 }
.facts { margin: 4px 0; color: light-dark(#5f6470, #a2a7b4); font-size: 0.85rem; white-space: pre-line }
.speaker { margin: 14px 0 0; font-size: 0.85rem; font-weight: 600 }
`

// Tags stay text. So does what would load from elsewhere, vanish, or pose as a heading of the export.
const renderer = new MarkdownIt({ html: false, breaks: true }).disable(["image", "reference", "heading", "lheading"])
renderer.validateLink = (address) => /^https?:/i.test(address)

/** `pictures` holds each picture's `data:` address, by its name. The file runs nothing and loads nothing. */
export const asHtml = (blocks: ReadonlyArray<Block>, pictures: ReadonlyMap<string, string>): string => {
  const literal = (text: string): string => renderer.utils.escapeHtml(spelledOut(text))
  const htmlOf = (block: Block): string => {
    const { type, text } = block
    if (type === "heading") return `<h${block.level}>${literal(text)}</h${block.level}>`
    // A parser drops the first line feed of a `pre`.
    if (type === "code") return `<pre>\n${literal(text)}</pre>`
    if (type === "words") return `<blockquote dir="auto">${renderer.render(spelledOut(text))}</blockquote>`
    if (type !== "picture") return `<p class="${type}">${literal(text)}</p>`
    const address = pictures.get(text)
    return address ? `<img src="${address}" alt="An attached image">` : '<p class="facts">The image cannot be read.</p>'
  }
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${literal(blocks[0]?.text ?? "")}</title>
<style>${STYLE}</style>
<main>
${blocks.map(htmlOf).join("\n")}
</main>
</html>`
}
