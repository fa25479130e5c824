import {
  type DefaultTreeAdapterMap,
  defaultTreeAdapter,
  Parser,
  Tokenizer,
  type DefaultTreeAdapterTypes as Tree
} from "parse5"

// Browsers nest no deeper either, and the parser's time grows with the square of the depth.
const MOST_DEPTH = 512
const MOST_ELEMENTS = 500_000
const MOST_MILLIS = 60_000
const CHUNK = 64 * 1024
// A long token, such as an embedded image, is copied with each chunk.
const MOST_CHUNKS = 100

class PastLimit extends Error {}

/** What a template holds is not part of the page until a script copies it. */
export type Region = "outside" | "body" | "template"

/** Stands for elements that were let go, so that the texts on their two sides stay apart. */
const GONE = defaultTreeAdapter.createCommentNode("")

/** The parser adds to a string by the character, at 32 bytes each, until a search makes V8 join them. */
const compact = (text: unknown): void => void (typeof text === "string" && /^/.test(text))

class CompactingTokenizer extends Tokenizer {
  compact(): void {
    compact(this.currentAttr.value)
    compact(this.currentCharacterToken?.chars)
    if (this.currentToken && "data" in this.currentToken) compact(this.currentToken.data)
  }
}

/**
 * Shows `visit` each element once it is complete, with its own texts and comments. The tree of a large page takes fifty
 * times the room of its source, so what was shown is let go. Past a limit it stops at what it has read.
 */
export const eachElement = (source: string, visit: (element: Tree.Element, region: Region) => void): Tree.Document => {
  const deadline = Date.now() + MOST_MILLIS
  let [depth, elements] = [0, 0]
  const parser = new Parser<DefaultTreeAdapterMap>({
    sourceCodeLocationInfo: true,
    treeAdapter: {
      ...defaultTreeAdapter,
      onItemPush: () => {
        if (++depth > MOST_DEPTH || ++elements > MOST_ELEMENTS) throw new PastLimit()
      },
      onItemPop: () => void depth--
    }
  })
  const tokenizer = new CompactingTokenizer(parser.options, parser)
  parser.tokenizer = tokenizer

  const release = (parent: Tree.ParentNode, region: Region, open: ReadonlySet<Tree.Node>): void => {
    const kept: Array<Tree.ChildNode> = []
    for (const child of parent.childNodes) {
      if (defaultTreeAdapter.isTextNode(child)) compact(child.value)
      if (!defaultTreeAdapter.isElementNode(child)) {
        kept.push(child)
        continue
      }
      if (open.has(child)) kept.push(child)
      else {
        visit(child, region)
        if (kept.at(-1) !== GONE) kept.push(GONE)
      }
      if ("content" in child) release((child as Tree.Template).content, "template", open)
      else release(child, region === "outside" && child.tagName === "body" ? "body" : region, open)
    }
    parent.childNodes = kept
  }

  /** The elements that may yet get more, and those around them. The head can be opened again. */
  const openNodes = (): ReadonlySet<Tree.Node> => {
    const { items, stackTop } = parser.openElements
    const open = new Set<Tree.Node>()
    for (const item of [...items.slice(0, stackTop + 1), parser.headElement])
      for (let node = item; node && !open.has(node); node = "parentNode" in node ? node.parentNode : null)
        open.add(node)
    return open
  }

  const size = Math.max(CHUNK, Math.ceil(source.length / MOST_CHUNKS))
  try {
    for (let at = 0; at <= source.length && Date.now() < deadline; at += size) {
      if (at > 0) release(parser.document, "outside", openNodes())
      tokenizer.write(source.slice(at, at + size), at + size > source.length)
      tokenizer.compact()
    }
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error
  }
  release(parser.document, "outside", new Set())
  return parser.document
}

export const textsIn = ({ childNodes }: Tree.Element): ReadonlyArray<Tree.TextNode> =>
  childNodes.filter(defaultTreeAdapter.isTextNode)

export const attributeOf = ({ attrs }: Tree.Element, wanted: string): string | undefined =>
  attrs.find(({ name }) => name === wanted)?.value
