import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

/** A text as ranges of other texts, in UTF-16 code units. Those are stored whole, so pieces never lead to more pieces. */
export const Pieces = Schema.Array(Schema.Struct({ hash: Hash, start: Schema.Int, end: Schema.Int }))
export type Pieces = typeof Pieces.Type
type Piece = Pieces[number]

/** Reading a snapshot takes no more earlier texts than this, however many rounds came before it. */
export const MOST_SOURCES = 16

/** Cuts a snapshot's JSON before each file and each commit. */
const entriesOf = (text: string): ReadonlyArray<string> => text.split(/(?=,\{")/)

/** Where each entry of a text is stored. */
const placesIn = (text: string, pieces: Pieces): ReadonlyMap<string, Piece> => {
  const places = new Map<string, Piece>()
  let at = 0
  for (const piece of pieces) {
    let { hash, start } = piece
    for (const entry of entriesOf(text.slice(at, at + piece.end - start))) {
      places.set(entry, { hash, start, end: start + entry.length })
      start += entry.length
      at += entry.length
    }
  }
  return places
}

/** The texts that hold the most of these pieces. */
const mainSources = (pieces: Pieces): ReadonlySet<string> => {
  const sizes = new Map<string, number>()
  for (const { hash, start, end } of pieces) sizes.set(hash, (sizes.get(hash) ?? 0) + end - start)
  const largestFirst = [...sizes].sort(([, a], [, b]) => b - a)
  return new Set(largestFirst.slice(0, MOST_SOURCES).map(([hash]) => hash))
}

/** A snapshot's text as pieces of what an earlier one is made from, and of an `added` text that holds the rest. */
export const inPieces = (
  text: string,
  earlier: { readonly text: string; readonly pieces: Pieces },
  digest: (text: string) => string
): { readonly added: string; readonly pieces: Pieces } => {
  const places = placesIn(earlier.text, earlier.pieces)
  const entries = entriesOf(text).map((entry) => ({ entry, place: places.get(entry) }))
  const sources = mainSources(entries.flatMap(({ place }) => place ?? []))
  const isKept = (place?: Piece): place is Piece => place !== undefined && sources.has(place.hash)
  const added = entries.map(({ entry, place }) => (isKept(place) ? "" : entry)).join("")
  const hash = digest(added)
  const pieces: Array<Piece> = []
  let at = 0
  for (const { entry, place } of entries) {
    const piece = isKept(place) ? place : { hash, start: at, end: at + entry.length }
    if (piece !== place) at = piece.end
    const last = pieces.at(-1)
    if (last?.hash === piece.hash && last.end === piece.start) pieces[pieces.length - 1] = { ...last, end: piece.end }
    else pieces.push(piece)
  }
  return { added, pieces }
}

export const joined = (pieces: Pieces, texts: ReadonlyMap<string, string>): string =>
  pieces.map(({ hash, start, end }) => texts.get(hash)?.slice(start, end)).join("")
