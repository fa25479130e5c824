import MarkdownIt, { type StateBlock, type StateInline, type Token } from "markdown-it"
import cjkFriendly from "markdown-it-cjk-friendly"
import footnotes from "markdown-it-footnote"
import { contentStart, lineOf } from "./blockLines.ts"
import { frontMatterRule } from "./frontMatter.ts"
import { LONE_TAG } from "./lineBreaks.ts"
import { blockMathRule, inlineMathRule } from "./math.ts"
import { backslashRule, rolesInWord } from "./paths.ts"
import { questionRule } from "./question.ts"
import { placeCells } from "./tables.ts"
import { type LastClosers, opensHtmlBlock } from "./tags.ts"

/** Where each block starts in the source, by the index of its first token. */
export const BLOCK_STARTS = Symbol("block starts")
export const LAST_CLOSERS = Symbol("last closers")
/** Set for a comment. Its writer talks about HTML and a document's own blocks, and does not use them. */
export const IS_COMMENT = Symbol("is a comment")

/** Set to a `TokenFilter` by a reader that needs few tokens. They take a hundred times the room of their source. */
export const KEEPS = Symbol("keeps")
export type TokenFilter = (type: string, state: StateBlock) => boolean

// markdown-it drops whatever lies deeper than its own limit of 100.
const DEEPEST_BLOCK = 60
// Each bracket scans ahead once for every bracket that it is nested in.
const DEEPEST_BRACKETS = 16

// The package exports no rules, so they are borrowed from a parser that has only the wanted one.
const stockRules = new MarkdownIt.ParserBlock().ruler
const stockRule = (name: string) => {
  stockRules.enableOnly(name)
  const [rule] = stockRules.getRules("")
  if (!rule) throw new Error(`markdown-it has no block rule named ${name}`)
  return rule
}
const paragraph = stockRule("paragraph")
const htmlBlock = stockRule("html_block")
const reference = stockRule("reference")
const table = stockRule("table")

const noteBlockStart = (state: StateBlock, line: number): boolean => {
  const starts = state.env[BLOCK_STARTS] as Map<number, number>
  starts.set(state.tokens.length, contentStart(state, line))
  return false
}

const LOOKS_AHEAD = Symbol("looks ahead")

/** A quote looks ahead through the unmarked lines after it, once at each level and again for each quote among them. */
const countLookAhead = ({ env }: StateBlock): boolean => {
  env[LOOKS_AHEAD] = Number(env[LOOKS_AHEAD] ?? 0) + 1
  return false
}

/** Past these limits, which no written document comes near, containers show as text and parsing stays linear. */
const isTooCostly = (state: StateBlock, line: number): boolean =>
  state.level >= DEEPEST_BLOCK ||
  // A wide table fills in the missing cells of every short row.
  state.tokens.length > 300_000 + contentStart(state, line) ||
  (state.src[contentStart(state, line)] === ">" && Number(state.env[LOOKS_AHEAD]) > 100_000 + 2 * state.bMarks.length)

/** An item such as `- [BLOCKER]: credentials` is prose, unless what follows the colon looks like an address. */
const isLabelledItem = (state: StateBlock, line: number): boolean =>
  state.listIndent >= 0 &&
  state.src[contentStart(state, line)] === "[" &&
  !/\]:\s*(?:$|\S*(?:[/#]|\.\w))/.test(lineOf(state, line).slice(0, 2000))

/** The `</task>` after a list belongs to what is around the list, and not to its last item. */
const isTagAfterList = (state: StateBlock, line: number): boolean =>
  (state.sCount[line] ?? 0) < state.blkIndent && LONE_TAG.test(lineOf(state, line))

const VARIABLE_WIDTH = new Set(["link_close", "image", "code_inline"])

/** Runs between any two inline tokens, to record the ends that cannot be worked out from a token alone. */
const noteInlineEnd = (state: StateInline): boolean => {
  const last = state.tokens.at(-1)
  if (last && VARIABLE_WIDTH.has(last.type) && last.meta?.end === undefined) last.meta = { end: state.pos }
  return false
}

const FOOTNOTE_REFERENCE = /\[\^([^ \n\]]{1,100})\]/y

/** Replaces the plugin's rule, which scans to the end of the paragraph for each unclosed `[^`. */
const footnoteReference = (state: StateInline, silent: boolean): boolean => {
  const defined = (state.env.footnotes as { readonly refs?: object } | undefined)?.refs
  FOOTNOTE_REFERENCE.lastIndex = state.pos
  const [written, label] = (defined && FOOTNOTE_REFERENCE.exec(state.src)) ?? []
  if (!written || !defined || !(`:${label}` in defined) || state.pos + written.length > state.posMax) return false
  if (!silent) state.push("footnote_ref", "", 0).meta = { label }
  state.pos += written.length
  return true
}

class NotingInlineParser extends MarkdownIt.ParserInline {
  override skipToken(state: StateInline): void {
    if (state.level >= DEEPEST_BRACKETS) state.cache[state.pos] ??= state.posMax
    super.skipToken(state)
  }

  override tokenize(state: StateInline): void {
    super.tokenize(state)
    noteInlineEnd(state)
  }
}

export const parser = new MarkdownIt({ html: true, linkify: true, xhtmlOut: true })
parser.inline = new NotingInlineParser()
parser.use(footnotes).use(cjkFriendly)

parser.inline.State = class extends parser.inline.State {
  override scanDelims(start: number, canSplitWord: boolean) {
    const run = super.scanDelims(start, canSplitWord)
    if (this.src[start] === "~") return run
    const { mayOpen, mayClose } = rolesInWord(this.src, start, start + run.length)
    return { length: run.length, can_open: run.can_open && mayOpen, can_close: run.can_close && mayClose }
  }
}

parser.block.State = class extends parser.block.State {
  /** Stands in the place of every token that is not kept. */
  private readonly skipped = new this.Token("skipped", "", 0)
  private readonly keeps = this.env[KEEPS] as TokenFilter | undefined

  override push(type: string, tag: string, nesting: Token["nesting"]): Token {
    if (!this.keeps || this.keeps(type, this)) return super.push(type, tag, nesting)
    this.level += nesting
    this.tokens.push(this.skipped)
    return this.skipped
  }
}

// What is left of the core chain parses inline content, which `inlineTokens` does one block at a time.
parser.core.ruler.enableOnly(["inline", "linkify"])
parser.inline.ruler.disable("footnote_inline")
parser.inline.ruler.at("footnote_ref", footnoteReference)
parser.inline.ruler.before("text", "note_end", (state, silent) => !silent && noteInlineEnd(state))

parser.inline.ruler.before("escape", "math", inlineMathRule)
parser.inline.ruler.before("escape", "backslash", backslashRule)

parser.block.ruler.before("table", "note_start", noteBlockStart)
parser.block.ruler.before("table", "front_matter", frontMatterRule)
parser.block.ruler.before(
  "table",
  "too_costly",
  (state, line, end) => isTooCostly(state, line) && paragraph(state, line, end, false)
)
parser.block.ruler.before("table", "count", (state, _line, _end, silent) => silent && countLookAhead(state), {
  alt: ["blockquote"]
})
parser.block.ruler.before("table", "math", blockMathRule, { alt: ["paragraph"] })
parser.block.ruler.before(
  "table",
  "question",
  (state, line, end, silent) => !state.env[IS_COMMENT] && questionRule(state, line, end, silent),
  { alt: ["paragraph", "reference", "blockquote", "list"] }
)
parser.block.ruler.at(
  "html_block",
  (state, line, end, silent) =>
    !state.env[IS_COMMENT] &&
    opensHtmlBlock(
      state.src,
      contentStart(state, line),
      state.eMarks[line] ?? 0,
      state.env[LAST_CLOSERS] as LastClosers
    ) &&
    htmlBlock(state, line, end, silent),
  { alt: ["paragraph", "reference", "blockquote"] }
)
parser.block.ruler.after("html_block", "tag", (state, line, _end, silent) => silent && isTagAfterList(state, line), {
  alt: ["paragraph"]
})
parser.block.ruler.at("reference", (state, line, end, silent) => {
  if (isLabelledItem(state, line) || !reference(state, line, end, silent)) return false
  const definition = state.tokens.at(-1)
  // Unlike the stock one, this definition is shown.
  if (definition && !silent)
    Object.assign(definition, { hidden: false, content: state.getLines(line, state.line, state.blkIndent, false) })
  return true
})
parser.block.ruler.at(
  "table",
  (state, line, end, silent) => {
    const from = state.tokens.length
    const isTable = table(state, line, end, silent)
    if (isTable && !silent) placeCells(state, from)
    return isTable
  },
  { alt: ["paragraph", "reference"] }
)

// The text of a link has to stay what the source says.
parser.normalizeLinkText = (text) => text

// As on GitHub, `www.example.com` is a link and `README.md` is not.
parser.linkify.set({ fuzzyLink: false })
parser.linkify.add("//", null)
parser.linkify.add("www.", {
  validate: (text, at, linkify) =>
    text[at - ".www.".length] === "."
      ? 0
      : Math.max(0, linkify.testSchemaAt(`//${text.slice(at, at + 2048)}`, "http:", 0) - "//".length),
  normalize: (match) => {
    match.url = `http://${match.url}`
  }
})
