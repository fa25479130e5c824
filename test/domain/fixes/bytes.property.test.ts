import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js"
import { windows1252fromString } from "@exodus/bytes/single-byte.js"
import * as Either from "effect/Either"
import { describe, expect, it } from "vitest"
import { rewritten } from "../../../src/domain/fixes/bytes.lazy.ts"
import { replaced, replacementFor } from "../../../src/domain/fixes/replacement.ts"
import { blockAround } from "../../../src/domain/markdown/blockAround.ts"
import { decodeText } from "../../../src/domain/targets/decode.ts"
import { randomFrom } from "../../support/random.ts"

const UNICODE = ["é", "暗", "😀", "e\u0301", "\u00a0", "\u2028"]
const utf8 = (text: string) => Buffer.from(text)
const utf16 = (text: string) => Buffer.from(text, "utf16le")

const ENCODINGS = [
  { head: "", letters: UNICODE, encode: utf8 },
  { head: "\ufeff", letters: UNICODE, encode: utf8 },
  { head: "\ufeff", letters: UNICODE, encode: utf16 },
  { head: "\ufeff", letters: UNICODE, encode: (text: string) => utf16(text).swap16() },
  { head: "<meta charset=windows-1252>", letters: ["é", "“", "€"], encode: windows1252fromString },
  { head: "<meta charset=shift_jis>", letters: ["暗", "ソ", "ｱ"], encode: createMultibyteEncoder("shift_jis") }
]
const LINE_ENDS = [["\n"], ["\r\n"], ["\r"], ["\n", "\r\n"], ["\n", "\r\n", "\r"]]

const hex = (...parts: Array<Uint8Array>) => Buffer.concat(parts).toString("hex")

it("an edit changes its own bytes and no others, and undoing it gives back the very file", () => {
  for (let seed = 1; seed <= 3000; seed++) {
    const { below } = randomFrom(seed * 7919)
    const oneOf = <A>(items: ReadonlyArray<A>): A => items[below(items.length)]
    const { head, letters, encode } = oneOf(ENCODINGS)
    const ends = oneOf(LINE_ENDS)
    const isHtml = head.startsWith("<")
    const some = (most: number, lineEnds: Array<string>) =>
      Array.from({ length: below(most) }, () => oneOf(["a", "b", " ", "\t", ...letters, ...lineEnds, ...lineEnds]))
        // A lone CR before an LF would be one line end.
        .map((part) => (part === "\r" ? "\rc" : part))
        .join("")
    const [before, old, after, now] = [head + some(9, ends), some(9, ends), some(9, ends), some(9, ["\n"])]
    const bytes = encode(before + old + after)
    const read = (content: Uint8Array) => Either.getOrThrow(decodeText(content, "file", { isHtml }))
    const shown = read(bytes)
    const start = read(encode(before)).length
    const edit = { start, was: shown.slice(start, read(encode(before + old)).length), now }

    const done = rewritten(bytes, { ...edit, shown, isHtml })
    const story = JSON.stringify({ seed, before, old, after, now, done: "reason" in done && done })
    if ("reason" in done) {
      // Only a lone CR that meets an LF may stand in the way.
      expect(done.reason === "notKept" && ends.length === 3, story).toBe(true)
      continue
    }
    const [first, last] = [encode(before), encode(after)]
    const middle = done.bytes.subarray(first.length, done.bytes.length - last.length)
    expect(hex(done.bytes), story).toBe(hex(first, middle, last))
    expect(read(done.bytes), story).toBe(replaced(shown, edit))
    const usual = /[\r\n]/.test(before + old + after) ? ends[0] : "\n"
    if (ends.length === 1) expect(hex(middle), story).toBe(hex(encode(now.replaceAll("\n", usual))))

    const back = { start, was: now, now: edit.was, verbatim: done.asWritten, shown: read(done.bytes), isHtml }
    const undone = rewritten(done.bytes, back)
    expect("bytes" in undone && hex(undone.bytes), story).toBe(hex(bytes))
    expect(rewritten(encode(`${before + old + after}.`), { ...edit, shown, isHtml })).toEqual({ reason: "changed" })
  }
})

/** The file after `quote` gives way to `body`. With `isDiff` the text is shown as a diff shows it. */
const edited = (file: string | Uint8Array, quote: string, body: string, { isDiff = false, isHtml = false } = {}) => {
  const bytes = Buffer.from(file)
  const shown = isDiff ? String(bytes).replaceAll("\r\n", "\n") : Either.getOrThrow(decodeText(bytes, "", { isHtml }))
  const span = { start: shown.indexOf(quote), end: shown.indexOf(quote) + quote.length }
  const done = rewritten(bytes, { ...replacementFor({ kind: "replace", body }, shown, span), shown, isHtml })
  return "bytes" in done ? Buffer.from(done.bytes).toString() : done
}

describe("an edit", () => {
  it("leaves each line of a block the end that it had", () => {
    expect(edited("a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "A\nb\nnew\nc\nD")).toBe("A\r\nb\nnew\r\nc\r\nD\n")
  })

  it.each([
    ["a word", "a b c\n", "b ", "a c\n"],
    ["a line, with its end", "a\r\n  b\r\nc\n", "b", "a\r\nc\n"],
    ["the last line, where the file has no final line end", "a\r\nb", "b", "a"],
    ["everything", "a\n", "a", ""]
  ])("deletes %s", (_, file, quote, expected) => expect(edited(file, quote, "")).toBe(expected))

  it("keeps the byte order mark that a diff shows in its first line", () => {
    expect(edited("\ufeffa\r\nb\r\n", "\ufeffa", "", { isDiff: true })).toBe("\ufeffb\r\n")
    expect(edited("\ufeffa\rz\n", "\ufeffa", "\ufeffc", { isDiff: true })).toBe("\ufeffc\rz\n")
  })

  it("is refused where the file could not hold it, or would be read differently", () => {
    const page = Buffer.from("<meta charset=latin1>caf\xe9", "latin1")
    const isHtml = { isHtml: true }
    expect(edited(page, "caf", "暗", isHtml)).toEqual({
      reason: "character",
      encoding: "windows-1252",
      character: "暗"
    })
    expect(edited(page, "latin1", "koi8-r", isHtml)).toMatchObject({ reason: "notKept" })
    expect(edited(page, "caf", "th", { isDiff: true })).toMatchObject({ reason: "notText" })
    for (const character of ["\0", "\ud83d"]) expect(edited("a", "a", character)).toMatchObject({ character })
  })
})

it.each([
  ["a paragraph", "# H\n\none\ntwo *X*\nthree\n\nend\n", "one\ntwo *X*\nthree"],
  ["a list's item", "- a\n- b X\n  more\n  - c\n", "- b X\n  more"],
  ["a table's row", "a|b\n-|-\nc|X\ne|f\n", "c|X"],
  ["a fence", "a\n\n```js\nb\n\nX\n```\nc", "```js\nb\n\nX\n```"],
  ["an underlined heading", "X\n===\ntext", "X\n==="]
])("the block to edit is %s", (_, text, block) => {
  const { start, end } = blockAround(text, { start: text.indexOf("X"), end: text.indexOf("X") + 1 }, true)
  expect(text.slice(start, end)).toBe(block)
})
