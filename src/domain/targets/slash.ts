interface Piece {
  /** As typed, with the white space before it. */
  readonly raw: string
  readonly word: string
  readonly quoted: boolean
}

// A quote groups only from a word's start to a word's end, so apostrophes and unclosed quotes stay prose.
const PIECE = /\s*(?:(@?)(["'])((?:(?!\2(?:\s|$)).)*)\2(?=\s|$)|(\S+))/gsy

const piecesOf = (text: string): ReadonlyArray<Piece> =>
  [...text.matchAll(PIECE)].map(([raw, at, , inside, bare]) => ({
    raw,
    word: bare ?? `${at}${inside}`,
    quoted: bare === undefined
  }))

export const splitSlashText = (text: string): ReadonlyArray<string> => piecesOf(text).map(({ word }) => word)

const APPLIED = ["--gate", "--markdown", "--render-html", "--jina", "--no-jina", "--app", "--static", "--tailscale"]
const IGNORED = ["--json", "--hook"]

/** Those of the flags that bear on how a review opens, and not on what is loaded. Absent unless given. */
export const openingSwitches = (flags: ReadonlyArray<string>): { readonly gate?: true; readonly tailscale?: true } => ({
  ...(flags.includes("--gate") && { gate: true }),
  ...(flags.includes("--tailscale") && { tailscale: true })
})

export interface SlashText {
  readonly flags: ReadonlyArray<string>
  /** What is left without the known flags, as one word and as several. */
  readonly whole: string
  readonly words: ReadonlyArray<string>
  /** A word that looks like a flag. It keeps the text whole, so that it is never dropped as prose. */
  readonly strayFlag: string | undefined
}

/** Reads the raw text after `/plannotator-annotate`. */
export const readSlashText = (text: string): SlashText => {
  const pieces = piecesOf(text)
  const isFlag = ({ word, quoted }: Piece): boolean => !quoted && (APPLIED.includes(word) || IGNORED.includes(word))
  const rest = pieces.filter((piece) => !isFlag(piece))
  return {
    flags: APPLIED.filter((flag) => pieces.some((piece) => isFlag(piece) && piece.word === flag)),
    whole: rest
      .map(({ raw }) => raw)
      .join("")
      .trim(),
    words: rest.map(({ word }) => word),
    strayFlag: rest.find(({ word }) => word.startsWith("-"))?.word
  }
}
