import { withLineFeeds } from "../text/lines.ts"
import { fenced, joined } from "../text/text.ts"
import type { Block } from "./blocks.ts"

/** An underscore inside a word means nothing, and paths are full of them. */
const MARKUP = /[\\`*[\]<>#|~&$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu

const literal = (text: string): string => text.replace(MARKUP, "\\$&")

/** What a reader's renderer might run, fetch or hide: a tag, an image, a definition, or a link that is not to the web. */
const ACTIVE = /<|!\[|\]:|\]\((?!https?:)/

const prefixed = (prefix: string, text: string): string =>
  withLineFeeds(text)
    .split("\n")
    .map((line) => (prefix + line).trimEnd())
    .join("\n")

const textOf = (block: Block): string | undefined => {
  const { text } = block
  switch (block.type) {
    case "heading":
      return `${"#".repeat(block.level)} ${literal(text)}`
    case "facts":
      return prefixed("- ", literal(text))
    case "code":
      return fenced(text)
    case "speaker":
      return `**${literal(text)}**`
    case "words":
      return ACTIVE.test(text) ? fenced(text) : prefixed("> ", text)
    case "picture":
      return undefined
  }
}

export const asMarkdown = (blocks: ReadonlyArray<Block>): string =>
  joined("\n\n", [
    ...blocks.map(textOf),
    blocks.some(({ type }) => type === "picture") && "The attached images are in the HTML export."
  ])
