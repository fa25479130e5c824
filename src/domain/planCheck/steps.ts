import { inlineTokens, parseDocument, plainText } from "../markdown/document.ts"
import { lastAtMost, lineAt } from "../text/lines.ts"

const LONGEST_TITLE = 80

/** A part of a plan: a numbered item, else what stands under a heading. Lines are counted from 1. */
export interface Step {
  readonly title: string
  readonly line: number
}

const shortened = (title: string): string => {
  const letters = [...title.trim()]
  return letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE - 1).join("")}…` : letters.join("")
}

/** Gives the step that an offset is in. Above the first heading, each line is a step. */
export const stepsOf = (markdown: string): ((offset: number) => Step) => {
  const document = parseDocument(markdown)
  const { tokens, lineStarts } = document
  const headings: Array<Step> = []
  const items: Array<Step & { readonly lastLine: number }> = []
  for (const [index, { type, map, info }] of tokens.entries()) {
    const [line, lastLine] = [(map?.[0] ?? 0) + 1, map?.[1] ?? 0]
    const isOutermostItem = type === "list_item_open" && info !== "" && line > (items.at(-1)?.lastLine ?? 0)
    if (type !== "heading_open" && !isOutermostItem) continue
    const opening = tokens.slice(index + 1, index + 3).find((token) => token.type === "inline")
    const words = plainText(inlineTokens(document, opening?.content ?? ""))
    if (isOutermostItem) items.push({ title: shortened(`${info}. ${words}`), line, lastLine })
    else headings.push({ title: shortened(words), line })
  }
  return (offset) => {
    const line = lineAt(lineStarts, offset)
    const above = <A extends Step>(steps: ReadonlyArray<A>): A | undefined =>
      steps[lastAtMost(steps, line, (step) => step.line)]
    const item = above(items)
    const step = item && line <= item.lastLine ? item : above(headings)
    return step?.title ? { title: step.title, line: step.line } : { title: `Line ${line}`, line }
  }
}
