import { lineStarts, type Span } from "./lines.ts"

const CHUNK_CHARACTERS = 48_000
const CHUNK_LINES = 1000
const PIECE_CHARACTERS = 12_000
const SEAM_SEARCH = 200

export interface SourceChunk extends Span {
  /** Each with its line feed. */
  readonly lines: ReadonlyArray<Span>
}

/** Cuts a text between lines, into parts that are quick to lay out. A line over `longLine` is a part by itself. */
export function* sourceChunksOf(text: string, longLine: number): Generator<SourceChunk, undefined> {
  const starts = lineStarts(text)
  const lineSpan = (index: number): Span => ({
    start: starts[index] ?? text.length,
    end: starts[index + 1] ?? text.length
  })
  const isLong = ({ start, end }: Span): boolean => end - start > longLine
  let lines: Array<Span> = []
  for (let index = 0; lineSpan(index).start < text.length; index++) {
    const [line, next] = [lineSpan(index), lineSpan(index + 1)]
    lines.push(line)
    const { start } = lines[0] ?? line
    const isFull = lines.length === CHUNK_LINES || next.end - start > CHUNK_CHARACTERS
    if (isFull || isLong(line) || isLong(next) || line.end === text.length) {
      yield { start, end: line.end, lines }
      lines = []
    }
  }
}

/** A place shortly before `limit`: after a space or comma, or else between two characters as a reader counts them. */
const seamBefore = (text: string, limit: number): number => {
  const from = limit - SEAM_SEARCH
  const near = text.slice(from, limit + 2)
  const afterWord = Math.max(near.lastIndexOf(" ", SEAM_SEARCH), near.lastIndexOf(",", SEAM_SEARCH)) + 1
  return from + (new Intl.Segmenter().segment(near).containing(afterWord || SEAM_SEARCH)?.index ?? SEAM_SEARCH)
}

/** Cuts a line that is too long to lay out at once, such as a minified file. */
export const piecesOf = (text: string, { start, end }: Span): ReadonlyArray<Span> => {
  const pieces: Array<Span> = []
  let at = start
  while (end - at > PIECE_CHARACTERS + SEAM_SEARCH) {
    const seam = seamBefore(text, at + PIECE_CHARACTERS)
    pieces.push({ start: at, end: seam })
    at = seam
  }
  return [...pieces, { start: at, end }]
}
