/** A line on which an identifier stands as a whole word. */
export interface Hit {
  readonly path: string
  readonly line: number
  readonly text: string
}

export interface Occurrences {
  readonly hits: ReadonlyArray<Hit & { readonly isDefinition: boolean }>
  readonly hasMore: boolean
}

export const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$-]{0,99}$/u

const MOST_HITS = 100
const LONGEST_EXCERPT = 200

const DECLARES =
  "class|interface|type|enum|struct|trait|union|module|namespace|object|record|protocol|" +
  "function\\*?|func|fun|fn|def|defp|sub|macro_rules!|define|const|let|var|val|static"
const USES = "return|await|yield|new|throw|else|if|while|for|in|of|and|or|not|case|import|from|assert|raise|print"
const PROSE = /\.(md|mdx|markdown|txt|rst|adoc)$/i
const TEST = /(^|[/._-])(tests?|specs?)([/._-]|$)/i

const wholeWord = (word: string): string => `(?<![\\p{L}\\p{N}_])${word.replaceAll("$", "\\$")}(?![\\p{L}\\p{N}_])`

/** Goes by the shapes that most languages share, so it is a guess, and the page calls it one. */
const definitionsOf = (word: string): RegExp => {
  const name = wholeWord(word)
  const shapes = [
    `^(?!\\s*(import\\b|//|# |\\*))(.*[\\s#(])?(${DECLARES})\\s+(mut\\s+|\\([^)]*\\)\\s*)?${name}`,
    `^${name}\\s*(:[^=]*)?=(?!=)`,
    // A method, or a function that begins with its type.
    `^\\s*(?!\\s|(${USES})\\b)([\\w:<>,*&\\[\\]]+\\s+)*[*&]?${name}\\s*\\([^()]*\\)[^;(){}=]*\\{\\s*$`
  ]
  return new RegExp(shapes.join("|"), "u")
}

export const hitsIn = (path: string, text: string, word: string): ReadonlyArray<Hit> => {
  if (!text.includes(word)) return []
  const pattern = new RegExp(wholeWord(word), "u")
  return text.split("\n").flatMap((line, at) => (pattern.test(line) ? { path, line: at + 1, text: line } : []))
}

const excerptOf = (line: string, word: string): string => {
  const text = line.trim()
  const start = text.length > LONGEST_EXCERPT ? Math.max(0, text.indexOf(word) - LONGEST_EXCERPT / 4) : 0
  return text.slice(start, start + LONGEST_EXCERPT)
}

/** Likely definitions first, then other code, then tests and prose. */
export const ranked = (hits: ReadonlyArray<Hit>, word: string): Occurrences => {
  const definition = definitionsOf(word)
  const judged = hits.map((hit) => {
    const isProse = PROSE.test(hit.path)
    const isDefinition = !isProse && definition.test(hit.text.slice(0, LONGEST_EXCERPT))
    return { ...hit, isDefinition, rank: (isDefinition ? 0 : 2) + (isProse ? 2 : Number(TEST.test(hit.path))) }
  })
  judged.sort((a, b) => a.rank - b.rank || Number(a.path > b.path) - Number(a.path < b.path) || a.line - b.line)
  return {
    hits: judged.slice(0, MOST_HITS).map(({ rank: _, ...hit }) => ({ ...hit, text: excerptOf(hit.text, word) })),
    hasMore: judged.length > MOST_HITS
  }
}
