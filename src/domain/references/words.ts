import type { Span } from "../text/lines.ts"
import { hasFileExtension } from "./fileNames.ts"

/** Counted from 1, and both included. */
export interface Lines {
  readonly first: number
  readonly last: number
}

/** A stretch of some text that has the form of a path, perhaps with lines. */
export interface PathWord extends Span {
  readonly path: string
  readonly lines: Lines | undefined
}

export const LONGEST_PATH = 400

export const linesOf = (first: string | undefined, last = first): Lines | undefined =>
  Number(first) > 0 ? { first: Number(first), last: Math.max(Number(first), Number(last)) } : undefined

// `:42`, `:42-60`, `:42:7`, `:10,20-30`, `:L42`, `#L42-L60`. Of a list, the first range counts.
const LINES = String.raw`(?::~?L?|#L)(\d{1,7})(?:[:C]\d{1,4})?(?:[-–]L?(\d{1,7})(?:[:C]\d{1,4})?)?(?:,\d{1,7}(?:-\d{1,7})?)*(?!\w)`
const LINES_HERE = new RegExp(LINES, "y")
const WITH_LINES = new RegExp(`^(.*?)(?:${LINES})?$`, "s")

/** Reads a text that is one path as a whole, spaces and all. The path is empty for lines alone. */
export const wholePath = (text: string): Pick<PathWord, "path" | "lines"> => {
  const [, path = "", first, last] = WITH_LINES.exec(text) ?? []
  return { path, lines: linesOf(first, last) }
}

// Brackets belong to a path as a route's folder or file does: `app/(shop)/[id]/page.tsx`, `[...slug].astro`.
const BRACKETED = String.raw`\([\w.-]{1,40}\)(?=/)|\[{1,2}[\w.-]{1,40}\]{1,2}(?=[/.]\S)`
// Patterns and placeholders are taken in whole, so that no part of `src/*.ts` or `<name>/a.ts` passes for a path.
const PLACEHOLDER = String.raw`\*|\{(?:[^\s{}]|(?<=,) ){1,200}\}|<[\w-]{1,40}>`
const WORD = new RegExp(
  String.raw`[a-z]{2,12}://[^\s<>"'）]+|(?:\b[A-Za-z]:(?=[\\/]))?(?:[\p{L}\p{M}\w@$+~%./\\-]|${BRACKETED}|${PLACEHOLDER}){1,2000}`,
  "gu"
)

// These scripts put no space between a word and a path.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`
const ATTACHED_WORDS = new RegExp(
  String.raw`(?<=^|\.\w+)${UNSPACED}+(?=[\w@]|\.\w+[/.]|$)|(?<=\.\w+)${UNSPACED}+`,
  "gu"
)

const IS_PATTERN = /[*{<]|(?:^|\/)(?:\.\.\.|…)(?:\/|$)/

const ALTERNATIVES = /^([^{]*)\{([\w./-]+(?:, ?[\w./-]+)+)\}([^{]*?)[.,]*$/

/** Each name in `src/{a,b}.ts` stands for a whole path. */
const alternativesIn = (run: string, start: number): ReadonlyArray<PathWord> => {
  const [, before = "", list = "", after = ""] = ALTERNATIVES.exec(run) ?? []
  return Array.from(list.matchAll(/[^, ]+/g), ({ 0: name, index }) => {
    const at = start + before.length + "{".length + index
    return { start: at, end: at + name.length, path: before + name + after, lines: undefined }
  }).filter(({ path }) => /[./]/.test(before + after) && !IS_PATTERN.test(path))
}

/** Blanks out what joins a path to its neighbours: words with no space, and the slash of `a.ts/b.ts`. */
const parted = (run: string): string => {
  const spaced = /[^ -~]/.test(run) ? run.replace(ATTACHED_WORDS, (words) => " ".repeat(words.length)) : run
  const names = spaced.split("/")
  return names.every(hasFileExtension) ? names.join(" ") : spaced
}

/** Every word that may be a path. Whether it is one depends on the project's files. */
export function* pathWordsIn(text: string): Generator<PathWord> {
  for (const { 0: run, index } of text.matchAll(WORD)) {
    if (run.length > LONGEST_PATH || !/[./\\]|file$|^[A-Z]{6}|\w-\w/.test(run) || /(?<!file):\/\//.test(run)) continue
    if (IS_PATTERN.test(run)) yield* alternativesIn(run, index)
    else
      for (const { 0: word, index: at } of parted(run).matchAll(/\S+/g)) {
        const { path } = wholePath(word.replace(/[.,;)\]-]+$/, ""))
        const start = index + at
        LINES_HERE.lastIndex = start + path.length
        const [suffix = "", first, last] = LINES_HERE.exec(text) ?? []
        if (path !== "") yield { start, end: start + path.length + suffix.length, path, lines: linesOf(first, last) }
      }
  }
}
