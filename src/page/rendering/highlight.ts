import core from "highlight.js/lib/core"
import { type Grammar, LONGEST_COLOURED_LINE } from "./languages.ts"
import { keepingSelection, textNodesIn } from "./textNodes.ts"

// Highlighting blocks the page, and some grammars are slower than linear.
const LONGEST = 50_000

export interface Stretch {
  readonly end: number
  readonly className: string
}

const stretchesOf = (source: string, language: string): ReadonlyArray<Stretch> => {
  const template = document.createElement("template")
  template.innerHTML = core.highlight(source, { language, ignoreIllegals: true }).value
  let end = 0
  return textNodesIn(template.content).map((node) => {
    end += node.length
    return { end, className: node.parentElement?.className ?? "" }
  })
}

const coloured = (text: string, className: string): Node | string =>
  className === "" ? text : Object.assign(document.createElement("span"), { className, textContent: text })

/** Only splits and wraps text nodes, so the elements that carry positions stay as they are. */
const colour = (code: Element, stretches: ReadonlyArray<Stretch>): void => {
  let at = 0
  let index = 0
  for (const node of textNodesIn(code)) {
    const parts = new DocumentFragment()
    const start = at
    while (at < start + node.length) {
      const { end, className } = stretches[index] ?? { end: Number.POSITIVE_INFINITY, className: "" }
      const next = Math.min(end, start + node.length)
      parts.append(coloured(node.data.slice(at - start, next - start), className))
      if (next === end) index++
      at = next
    }
    node.replaceWith(parts)
  }
}

/** Nothing if the source is too long to colour. */
export const stretchesIn = async (source: string, { name, load }: Grammar): Promise<ReadonlyArray<Stretch>> => {
  if (source.length > LONGEST || source.split("\n").some((line) => line.length > LONGEST_COLOURED_LINE)) return []
  const { default: definition } = await load()
  if (!core.listLanguages().includes(name)) core.registerLanguage(name, definition)
  return stretchesOf(source, name)
}

export const highlight = async (code: Element, grammar: Grammar): Promise<void> => {
  const stretches = await stretchesIn(code.textContent ?? "", grammar)
  if (stretches.length > 0) keepingSelection(code, () => colour(code, stretches))
}
