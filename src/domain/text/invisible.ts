import type { Span } from "./lines.ts"

/** Characters that draw nothing, or that reorder what follows, so that a text could read as what it is not. */
const INVISIBLE = String.raw`(?![\t\n]|\r\n)[\p{Cc}\p{Default_Ignorable_Code_Point}\u2028\u2029\ufff9-\ufffb]`

const scripts = (names: string): string => `[${names.replace(/\w+ ?/g, (name) => `\\p{scx=${name.trim()}}`)}]`

const JOINING = scripts("Arab Syrc Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr")
const RIGHT_TO_LEFT = scripts("Arab Hebr")
const PICTURE = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]`
const TAG_BLOCK = 0xe0000

const asTags = (text: string): string =>
  String.fromCodePoint(...Array.from(text, (letter) => TAG_BLOCK + letter.charCodeAt(0)))

/** The places where one such character shapes what is drawn: in an emoji, or in a script that is written with it. */
const SPELLING = [
  String.raw`(?<=${PICTURE})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f(?=\u20e3)`,
  String.raw`(?<=${PICTURE}\ufe0f?)\u200d(?=${PICTURE})`,
  String.raw`(?<=\u{1f3f4})(?:${["gbeng", "gbsct", "gbwls"].map(asTags).join("|")})\u{e007f}`,
  String.raw`(?<=${JOINING})[\u200c\u200d]`,
  String.raw`(?<=${RIGHT_TO_LEFT}\p{P}?)[\u200e\u200f]`,
  String.raw`(?<=\p{sc=Han})[\ufe00-\ufe02\u{e0100}-\u{e010f}]`
].join("|")

const ANY = new RegExp(INVISIBLE, "u")
const RUNS = new RegExp(`(?=${INVISIBLE})(?:${SPELLING}|((?:${INVISIBLE}){1,2000}))`, "gu")

export interface InvisibleRun extends Span {
  readonly label: string
}

const MOST_NAMED = 3

const pointOf = (character: string): number => character.codePointAt(0) ?? 0

const nameOf = (character: string): string => `U+${pointOf(character).toString(16).toUpperCase().padStart(4, "0")}`

/** Tag characters mirror ASCII, and a model reads them as such, so the label gives what they spell. */
const labelOf = (run: string): string => {
  const characters = [...run]
  const spelt = characters
    .map((character) => pointOf(character) - TAG_BLOCK)
    .filter((code) => code >= 0x20 && code < 0x7f)
  if (spelt.length > 1) return `Hidden text: ${String.fromCharCode(...spelt)}`
  const kinds = [...new Set(characters)]
  const names = kinds.slice(0, MOST_NAMED).map(nameOf).join(" ") + (kinds.length > MOST_NAMED ? " …" : "")
  return characters.length > Math.min(kinds.length, MOST_NAMED) ? `${names} ×${characters.length}` : names
}

export const invisibleRuns = (text: string): ReadonlyArray<InvisibleRun> =>
  ANY.test(text)
    ? [...text.matchAll(RUNS)].flatMap(({ index, 1: run }) =>
        run ? { start: index, end: index + run.length, label: labelOf(run) } : []
      )
    : []

export const hasInvisible = (text: string): boolean => invisibleRuns(text).length > 0

/** Cuts a text into its visible stretches, and what `labelled` makes of each run between them. */
export const withLabels = <A>(text: string, labelled: (label: string, run: string) => A): Array<string | A> => {
  const parts: Array<string | A> = []
  let at = 0
  for (const { start, end, label } of invisibleRuns(text)) {
    parts.push(text.slice(at, start), labelled(label, text.slice(start, end)))
    at = end
  }
  return [...parts, text.slice(at)].filter((part) => part !== "")
}

/** For a place that can hold only plain text. */
export const spelledOut = (text: string): string => withLabels(text, (label) => `⟨${label}⟩`).join("")
