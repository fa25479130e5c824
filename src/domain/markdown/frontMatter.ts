import type { StateBlock } from "markdown-it"
import type { HtmlWriter } from "./writer.ts"

interface Dialect {
  /** Captures the opening line and the body. */
  readonly block: RegExp
  /** Matches an entry's first line up to its value, and captures the key. */
  readonly key: RegExp
  readonly betweenEntries: RegExp
}

const YAML: Dialect = {
  block: /^(---[ \t]*\n)([\s\S]*?)\n(?:---|\.\.\.)[ \t]*(?=\n|$)/,
  key: /^([\p{L}\p{N}_$"'][^:\n]*):(?:[ \t]+|$)/u,
  betweenEntries: /\n(?=[^\s#-])/
}

const TOML: Dialect = {
  block: /^(\+\+\+[ \t]*\n)([\s\S]*?)\n\+\+\+[ \t]*(?=\n|$)/,
  key: /^(\[\[?[^\]\n]+\]\]?|[\p{L}\p{M}\p{N}_.-]+(?=[ \t]*=)|"[^"\n]*"(?=[ \t]*=))[ \t]*(?:=[ \t]*|$)/u,
  betweenEntries: /\n(?=\[|[^\s#=]+[ \t]*=|"[^"\n]*"[ \t]*=)/
}

const dialectOf = (opening: string): Dialect => (opening.startsWith("+") ? TOML : YAML)

const firstStatement = (body: string): string =>
  body.split("\n").find((line) => line.trim() !== "" && !line.startsWith("#")) ?? ""

/** A leading `---` or `+++` opens front matter only if a key follows and the block is closed. */
export const frontMatterRule = (state: StateBlock, line: number): boolean => {
  if (line !== 0 || state.level !== 0) return false
  const { block, key } = dialectOf(state.src)
  const [whole, opening = "", body = ""] = block.exec(state.src) ?? []
  if (whole === undefined || !key.test(firstStatement(body))) return false
  state.line = whole.split("\n").length
  const token = state.push("front_matter", "dl", 0)
  token.markup = opening
  token.content = body
  return true
}

/** Each top-level key with its value as written: a reviewer comments on the source, so nothing is interpreted. */
export const writeFrontMatter = (out: HtmlWriter, opening: string, body: string): void => {
  const dialect = dialectOf(opening)
  out.markup('<dl class="front-matter">')
  let at = opening.length
  for (const entry of body.split(dialect.betweenEntries)) {
    const [head = "", key = ""] = dialect.key.exec(entry.split("\n", 1)[0] ?? "") ?? []
    const value = entry.slice(head.length).replace(/^\n+/, "")
    out.markup("<dt>")
    out.text(key, at)
    out.markup("</dt>\n<dd>")
    out.text(value.replace(/(?<![ \t\n])[ \t\n]+$/, ""), at + entry.length - value.length)
    out.markup("</dd>\n")
    at += entry.length + 1
  }
  out.markup("</dl>\n")
}
