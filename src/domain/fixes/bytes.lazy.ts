import { TextDecoder } from "@exodus/bytes/encoding.js"
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js"
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js"
import { utf8fromString } from "@exodus/bytes/utf8.js"
import { utf16fromString } from "@exodus/bytes/utf16.js"
import { diffArrays } from "diff"
import type { Hindrance } from "../errors/fix.ts"
import { encodingOf } from "../targets/encoding.ts"
import { type Replacement, replaced } from "./replacement.ts"

const MULTIBYTE = /^(big5|euc-|gb|iso-2022|shift_jis)/

const encoderFor = (encoding: string): ((text: string) => Uint8Array) => {
  if (encoding === "utf-8") return utf8fromString
  if (encoding === "utf-16le") return (text) => utf16fromString(text, "uint8-le")
  if (encoding === "utf-16be") return (text) => utf16fromString(text, "uint8-be")
  return MULTIBYTE.test(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding)
}

const orNothing = <A>(work: () => A): A | undefined => {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** A file's text with its byte order mark and its own line ends. */
const asWritten = (bytes: Uint8Array, isHtml: boolean) => {
  const name = encodingOf(bytes, { isHtml })
  const text = orNothing(() => new TextDecoder(name, { fatal: true, ignoreBOM: true }).decode(bytes))
  return { name, text, encode: (other: string) => orNothing(() => encoderFor(name.toLowerCase())(other)) }
}

/** Where an offset of the shown text is in the written one. Nothing unless the two are the same text throughout. */
const writtenOffset = (written: string, shown: string, offset: number): number | undefined => {
  let at = written.startsWith("\ufeff") && !shown.startsWith("\ufeff") ? 1 : 0
  let found = at
  for (let index = 0; index < shown.length; index++) {
    if (shown[index] === "\n" && written[at] === "\r") at += written[at + 1] === "\n" ? 2 : 1
    else if (shown[index] === written[at]) at++
    else return undefined
    if (index + 1 === offset) found = at
  }
  return at === written.length ? found : undefined
}

const LINE_END = /\r\n|\r|\n/g

/** A line that stays keeps its own end. Any other takes that of the line in whose place it comes, or else `usual`. */
const withEndsOf = (old: string, lines: string, usual: string): string => {
  const ends = old.match(LINE_END) ?? []
  const ended: Array<string> = []
  let [at, replacing] = [0, 0]
  for (const { value, added, removed } of diffArrays(old.split(LINE_END), lines.split("\n"))) {
    if (!removed) for (const line of value) ended.push(line, ends[added ? replacing++ : at++] ?? usual)
    if (!added) replacing = at
    if (removed) at += value.length
  }
  return ended.slice(0, -1).join("")
}

const isSame = (one: Uint8Array | undefined, other: Uint8Array): boolean =>
  one?.length === other.length && one.every((byte, at) => byte === other[at])

export const holds = (bytes: Uint8Array, shown: string, isHtml: boolean): boolean => {
  const { text } = asWritten(bytes, isHtml)
  return text !== undefined && writtenOffset(text, shown, 0) !== undefined
}

export interface Rewrite extends Replacement {
  /** The text that the file has to hold. */
  readonly shown: string
  readonly isHtml: boolean
  /** `now` with its line ends, where they are known. */
  readonly verbatim?: string | undefined
}

/** A file's bytes with one replacement made and no other byte touched, and what was replaced as it was written. */
export const rewritten = (
  bytes: Uint8Array,
  rewrite: Rewrite
): { readonly bytes: Uint8Array; readonly asWritten: string } | Hindrance => {
  const { shown, isHtml, now, verbatim } = rewrite
  const { name: encoding, text, encode } = asWritten(bytes, isHtml)
  if (text === undefined) return { reason: "notText", encoding }
  const [start, end] = [0, rewrite.was.length].map((length) => writtenOffset(text, shown, rewrite.start + length))
  if (start === undefined || end === undefined) return { reason: "changed" }
  // Some encodings have two spellings of one character.
  if (!isSame(encode(text), bytes)) return { reason: "notKept", encoding }

  const was = text.slice(start, end)
  const usual = text.slice(end).match(/\r\n|\r|\n/)?.[0] ?? text.match(LINE_END)?.at(-1) ?? "\n"
  const next = encode(replaced(text, { start, was, now: verbatim ?? withEndsOf(was, now, usual) }))
  const character = [...now].find((one) => one === "\0" || !encode(one))
  if (character !== undefined) return { reason: "character", encoding, character }
  // An edit can change how the rest is read: in a `meta` tag, or by bringing a lone CR and an LF together.
  if (!next || !holds(next, replaced(shown, rewrite), isHtml)) return { reason: "notKept", encoding }
  return { bytes: next, asWritten: was }
}
