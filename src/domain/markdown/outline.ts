import { inlineTokens, type MarkdownDocument, parseDocument, plainText } from "./document.ts"

export interface Heading {
  readonly level: number
  readonly text: string
  /** Counted from 1. */
  readonly line: number
  readonly offset: number
}

export const headingsOf = (document: MarkdownDocument): ReadonlyArray<Heading> => {
  const headings: Array<Heading> = []
  document.tokens.forEach((token, index) => {
    if (token.type !== "heading_open") return
    headings.push({
      level: Number(token.tag.slice(1)),
      text: plainText(inlineTokens(document, document.tokens[index + 1]?.content ?? "")).trim(),
      line: (token.map?.[0] ?? 0) + 1,
      offset: document.blockStarts.get(index) ?? 0
    })
  })
  return headings
}

export const outlineOf = (text: string): ReadonlyArray<Heading> =>
  headingsOf(
    parseDocument(text, {
      keeps: (type, { tokens }) => type === "heading_open" || tokens.at(-1)?.type === "heading_open"
    })
  )
