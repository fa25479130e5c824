import { sourceSpan, verbatimExcerpt } from "../markdown/excerpt.ts"
import type { Span } from "../text/lines.ts"
import { hasFileExtension, isConventionalName, isProduct } from "./fileNames.ts"
import { type Passage, passagesOf } from "./passages.ts"
import { type Lines, LONGEST_PATH, linesOf, type PathWord, pathWordsIn, wholePath } from "./words.ts"

/** A place where a text may name a file. The span is the source of what the page shows for it. */
export interface Mention extends Span {
  /** As it is written, without its lines. */
  readonly path: string
  readonly lines: Lines | undefined
  /** A `command` is one word among several in a code span, and a `note` is written `[[note]]`. */
  readonly form: "prose" | "code" | "command" | "link" | "note"
}

const placed = (passage: Passage, form: Mention["form"], { start, end, path, lines }: PathWord): Mention => {
  const span = sourceSpan(passage, start, end)
  return { start: span.start, end: span.end, path, lines, form }
}

const NOTE = /\[\[([^[\]|#\n]{1,200})(?:[|#][^[\]\n]{0,200})?\]\](?![/.]\w)/g

const inProse = (passage: Passage): ReadonlyArray<Mention> => {
  const notes: Array<Mention> = []
  const rest = passage.content.replace(NOTE, (written, name: string, start: number) => {
    // `[[ -f x ]]` and `[[1, 2]]` are code.
    if (!/^[\p{L}\d_.][^,"'$=]*(?<! )$/u.test(name) || !/\p{L}/u.test(name)) return written
    notes.push(placed(passage, "note", { start, end: start + written.length, path: name, lines: undefined }))
    return " ".repeat(written.length)
  })
  const words = Array.from(pathWordsIn(rest), (word) => placed(passage, "prose", word))
  return notes.length === 0 ? words : [...notes, ...words].sort((one, other) => one.start - other.start)
}

// A name with spaces in it, unlike a command, has no flags, quotes or second path.
const SPACED_PATH = /^(?:[^\s/]+\/)*[\p{Lu}\d][\p{L}\d_-]*(?: [\p{L}\d_-]+)+(?:\/[\p{L}\d_ -]+)*\.[a-z]{1,8}$/u

const inCode = (passage: Passage): ReadonlyArray<Mention> => {
  const { content } = passage
  const whole = { ...wholePath(content.slice(0, LONGEST_PATH)), start: 0, end: content.length }
  if (content.length < LONGEST_PATH && (SPACED_PATH.test(whole.path) || /^[\w-]+$/.test(whole.path)))
    return [placed(passage, "code", whole)]
  const isAlone = !/[\s(=]/.test(content.replace(/\([\w.-]*\)\/|(?<=[:#])\w+\(.*|(?<=\d), \d.*/g, ""))
  return Array.from(pathWordsIn(content))
    .filter(({ end }) => content[end] !== "(")
    .map((word) => placed(passage, isAlone ? "code" : "command", word))
}

const inCaption = (passage: Passage): ReadonlyArray<Mention> => {
  // Cursor cites code as `12:14:src/a.ts`.
  const [written, first, last, path] = /^(\d{1,7}):(\d{1,7}):(\S{1,400})/.exec(passage.content) ?? []
  const words =
    written && path
      ? [{ start: 0, end: written.length, path, lines: linesOf(first, last) }]
      : pathWordsIn(passage.content)
  return Array.from(words, (word) => placed(passage, "code", word))
}

const HEADING_COMMENT = /^(?:\/\/|#|--|\/\*|<!--) ?(?:(?:file|path|filename|filepath|in):? )?(?=\S)/i

/** Code is left alone, except for a first line such as `// src/a.ts`, which serves as its caption. */
const inFence = (passage: Passage): ReadonlyArray<Mention> => {
  const start = HEADING_COMMENT.exec(passage.content)?.[0].length
  const words = start === undefined ? [] : [...pathWordsIn(passage.content.slice(0, LONGEST_PATH))]
  const named = words.find((word) => word.start === start)
  return named?.path.includes(".") ? [placed(passage, "prose", named)] : []
}

const percentDecoded = (target: string): string =>
  new URLSearchParams(`p=${target.replace(/[+&]/g, encodeURIComponent)}`).get("p") ?? ""

/** A link is one mention, whatever its text. The lines may stand in the text alone, as in `[a.ts:4](src/a.ts)`. */
const inLink = (parts: ReadonlyArray<Passage>, target: string): ReadonlyArray<Mention> => {
  const [first, last] = [parts[0], parts.at(-1)]
  const isLocal = !/^(?:#|\/\/|(?!file:)[a-z][a-z\d+-]+:(?!\d))/i.test(target) && target.length < 3 * LONGEST_PATH
  if (!first || !last || !isLocal) return []
  const { path, lines } = wholePath(percentDecoded(target.replace(/\?[^#]*|#(?!L\d).*/g, "")))
  const span = { start: sourceSpan(first, 0, 1).start, end: sourceSpan(last, 0, last.content.length).end }
  const text = last.content.slice(-LONGEST_PATH)
  return path === "" ? [] : [{ ...span, path, lines: lines ?? wholePath(text).lines, form: "link" }]
}

/** A plain word such as `build` or `Test` is prose, even if a file has that name. */
const mayBePath = ({ path, form }: Mention): boolean =>
  form === "link" ||
  form === "note" ||
  (/[./\\]/.test(path)
    ? /[\p{L}]/u.test(path) && !(form === "prose" && isProduct(path))
    : isConventionalName(path) || (form !== "prose" && /^[A-Z_]{4,}$|^\w+(?:-\w+)+$/.test(path)))

const READERS = { prose: inProse, code: inCode, caption: inCaption, fence: inFence }

/** A code span such as `:42-60` goes with the file before it. A lone number could be a port, unless that file had lines too. */
const continuing = (passage: Passage, before: Mention | undefined): ReadonlyArray<Mention> | undefined => {
  if (passage.form !== "code" || !before || !/^[:#]L?\d[\d,:L–-]{0,40}$/.test(passage.content)) return undefined
  const { path, lines } = wholePath(passage.content)
  const isLines = path === "" && lines && (before.lines || /[L–-]/.test(passage.content))
  return isLines ? [{ ...before, ...sourceSpan(passage, 0, passage.content.length), lines }] : undefined
}

const LINES_IN_WORDS =
  /[`*]{0,3},? \(?(?:(?:at|around|on) )?(?:[Ll]ines? ~?|L)(\d{1,7})(?:(?: ?[-–] ?| to )L?(\d{1,7}))?\b/y

/** Takes in the lines of "`a.ts` (lines 42-60)". */
const withLinesAfter = (source: string, mention: Mention): Mention => {
  LINES_IN_WORDS.lastIndex = mention.end
  const [, first, last] = (mention.lines ? undefined : LINES_IN_WORDS.exec(source)) ?? []
  return first ? { ...mention, lines: linesOf(first, last) } : mention
}

function* inBlock(source: string, passages: ReadonlyArray<Passage>): Generator<Mention> {
  let lastFile: Mention | undefined
  for (let index = 0, next = 1; index < passages.length; index = next++) {
    const passage = passages[index] as Passage
    const { link, form } = passage
    while (link && passages[next]?.link === link) next++
    const found = link
      ? inLink(passages.slice(index, next), link.target)
      : (continuing(passage, lastFile) ?? READERS[form](passage))
    for (const each of found.filter(mayBePath)) {
      const mention = withLinesAfter(source, each)
      if (mention.lines || hasFileExtension(mention.path)) lastFile = mention
      yield mention
    }
  }
}

function* plainLines(source: string): Generator<ReadonlyArray<Passage>> {
  for (const { 0: line, index } of source.matchAll(/.+/g))
    yield [{ ...verbatimExcerpt(line, index), form: "prose", link: undefined }]
}

export type SourceFormat = "markdown" | "plain"

/** The mentions of one block at a time, for a caller that must not stall on a long text. */
export function* mentionsByBlock(source: string, format: SourceFormat): Generator<ReadonlyArray<Mention>, undefined> {
  for (const passages of format === "markdown" ? passagesOf(source) : plainLines(source))
    yield [...inBlock(source, passages)]
}

/** Every place where a text may name a file, in order. `resolveMentions` says which of them do. */
export const findMentions = (source: string, format: SourceFormat = "markdown"): ReadonlyArray<Mention> =>
  [...mentionsByBlock(source, format)].flat()
