import type { Env, Token } from "markdown-it"
import { lineStarts } from "../text/lines.ts"
import { BLOCK_STARTS, IS_COMMENT, KEEPS, LAST_CLOSERS, parser, type TokenFilter } from "./parser.ts"
import { demoteLiteralTags, type LastClosers, lastClosersIn } from "./tags.ts"

/** A document parsed into blocks. Inline content, the costly part, is parsed when it is needed. */
export interface MarkdownDocument {
  readonly text: string
  readonly lineStarts: ReadonlyArray<number>
  readonly tokens: Array<Token>
  /** Where each block starts in the text, by the index of its first token. */
  readonly blockStarts: ReadonlyMap<number, number>
  readonly lastClosers: LastClosers
  readonly env: Env
}

export const parseDocument = (
  source: string,
  { isComment = false, keeps }: { readonly isComment?: boolean; readonly keeps?: TokenFilter } = {}
): MarkdownDocument => {
  // An HTML parser would drop these two, and so shift every offset after them.
  const text = source.replaceAll("\0", "\ufffd").replaceAll("\r", " ")
  const blockStarts = new Map<number, number>()
  const lastClosers = lastClosersIn(text)
  const env: Env = { [BLOCK_STARTS]: blockStarts, [LAST_CLOSERS]: lastClosers, [IS_COMMENT]: isComment, [KEEPS]: keeps }
  const tokens: Array<Token> = []
  parser.block.parse(text, parser, env, tokens)
  return { text, lineStarts: lineStarts(text), tokens, blockStarts, lastClosers, env }
}

const TARGET_CHARACTERS = Symbol("characters of link targets")

/** A long link definition that is used thousands of times would outgrow the memory, so later uses lose their target. */
const limitTargets = ({ env, text }: MarkdownDocument, tokens: ReadonlyArray<Token>): void => {
  for (const token of tokens) {
    if (!token.attrs) continue
    const spent = token.attrs.reduce(
      (sum, [, value]) => sum + String(value).length,
      Number(env[TARGET_CHARACTERS] ?? 0)
    )
    if (spent > 1_000_000 + 10 * text.length) token.attrs = token.attrs.map(([name]) => [name, ""])
    else env[TARGET_CHARACTERS] = spent
  }
}

export const inlineTokens = (document: MarkdownDocument, content: string): Array<Token> => {
  const state = new parser.core.State(content, parser, document.env)
  const inline = new state.Token("inline", "", 0)
  inline.content = content
  inline.children = []
  state.tokens.push(inline)
  parser.core.process(state)
  demoteLiteralTags(inline.children)
  limitTargets(document, inline.children)
  return inline.children
}

const plainTextOf = (token: Token): string => {
  if (token.type === "image") return plainText(token.children ?? [])
  if (token.type === "softbreak" || token.type === "hardbreak") return " "
  return token.type === "html_inline" ? "" : token.content
}

export const plainText = (tokens: ReadonlyArray<Token>): string => tokens.map(plainTextOf).join("")
