import type { Token } from "markdown-it"
import { referenceOf } from "./attributes.ts"
import { inlineTokens, type MarkdownDocument, parseDocument } from "./document.ts"
import { htmlParts, isShownAsCode } from "./tags.ts"

const referencesIn = (document: MarkdownDocument, token: Token): ReadonlyArray<string | undefined> => {
  switch (token.type) {
    case "inline":
      return /[[<]|:\/\/|www\.|@/i.test(token.content)
        ? inlineTokens(document, token.content).flatMap((child) => referencesIn(document, child))
        : []
    case "link_open":
      return [token.attrGet("href")?.toString()]
    case "image":
      return [token.attrGet("src")?.toString()]
    case "html_block":
    case "html_inline":
      return isShownAsCode(token.content)
        ? []
        : [...htmlParts(token.content)].map((part) => (part.kind === "tag" ? referenceOf(part) : undefined))
    default:
      return []
  }
}

// A cell gets its text by way of its row and the heads of the columns.
const NEEDED = new Set(["inline", "html_block", "tr_open", "th_open"])

/** Every image source and link target, once each. They are URL references: percent-encoded, with any `?` and `#`. */
export const referencesOf = (text: string): ReadonlyArray<string> => {
  const document = parseDocument(text, { keeps: (type) => NEEDED.has(type) })
  const references = document.tokens.flatMap((token) => referencesIn(document, token))
  return [...new Set(references.filter((reference): reference is string => Boolean(reference)))]
}
