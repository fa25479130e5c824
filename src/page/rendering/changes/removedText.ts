import { chunksOf } from "../../../domain/markdown/chunks.ts"
import { parseDocument } from "../../../domain/markdown/document.ts"
import { spelledOut } from "../../../domain/text/invisible.ts"
import { plural } from "../../../domain/text/text.ts"
import { chunkElement } from "../chunkElement.ts"
import { textNodesIn } from "../textNodes.ts"

// Text that is not in the document is drawn by CSS. So it is never selected, copied, found, or part of a quote.

const FOLD_AT_LINES = 24
const LINES_WHEN_FOLDED = 12
const MOST_INLINE = 2000

export const ghost = (tag: string, text: string, className = ""): HTMLElement => {
  const element = Object.assign(document.createElement(tag), { className })
  element.dataset.ghost = spelledOut(
    text.length > MOST_INLINE && tag === "del" ? `${text.slice(0, MOST_INLINE)}…` : text
  )
  return element
}

const button = (label: string, className: string, onclick: () => void): HTMLElement =>
  Object.assign(ghost("button", label, className), { type: "button", ariaLabel: label, onclick })

/** Rendered as it was, but with no text, positions, links or pictures. */
const rendered = (markdown: string): ReadonlyArray<Element> =>
  [...chunksOf(parseDocument(markdown), [], Number.POSITIVE_INFINITY)].flatMap((chunk) => {
    const root = chunkElement(chunk)
    for (const image of root.querySelectorAll("img")) image.replaceWith("[image]")
    for (const node of textNodesIn(root))
      if (node.parentElement?.closest("[data-s]")) node.replaceWith(ghost("s", node.data))
      else node.remove()
    for (const element of root.querySelectorAll("*"))
      for (const name of ["id", "href", "tabindex", "data-s", "data-e"]) element.removeAttribute(name)
    for (const details of root.querySelectorAll("details")) details.open = true
    return [...root.children]
  })

/** A long removal shows its start, and the rest on a click. */
const removal = (className: string, text: string, contentOf: (text: string) => ReadonlyArray<Element>): HTMLElement => {
  const element = Object.assign(document.createElement("del"), { className: `mark ${className}` })
  const lines = text.split("\n")
  const show = (part: string, ...more: ReadonlyArray<Element>): void => {
    // A screen reader hears it in one piece, and does not count its headings among the document's.
    const picture = Object.assign(document.createElement("span"), { role: "img", ariaLabel: `Removed: ${part}` })
    const content = picture.appendChild(Object.assign(document.createElement("span"), { inert: true }))
    content.append(...contentOf(part))
    element.replaceChildren(picture, ...more)
  }
  const rest = `Show ${plural(lines.length - LINES_WHEN_FOLDED, "more removed line")}`
  if (lines.length <= FOLD_AT_LINES) show(text)
  else
    show(
      lines.slice(0, LINES_WHEN_FOLDED).join("\n"),
      button(rest, "more", () => show(text))
    )
  return element
}

export const removedBlocks = (markdown: string): HTMLElement => removal("blocks", markdown, rendered)

export const removedLines = (code: string): HTMLElement => removal("lines", code, (part) => [ghost("s", part)])

/** `markdown` is a table of those rows. */
export const removedRows = (markdown: string): Array<HTMLElement> =>
  rendered(markdown)
    .flatMap((table) => [...table.querySelectorAll<HTMLElement>("tbody > tr")])
    .map((row) => Object.assign(row, { className: "mark row" }))

export const departure = (gist: string, goThere: () => void): HTMLElement =>
  button(`Moved from here: “${gist}”`, "mark left", goThere)

export const unshown = (was: string, now: string): HTMLElement => {
  const title = "A change in the source that the document does not show"
  const element = Object.assign(document.createElement("span"), { className: "mark unshown", title })
  element.append(...(was ? [ghost("del", was)] : []), ...(now ? [ghost("ins", now)] : []))
  return element
}
