import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import fc from "fast-check"
import { expect, it } from "vitest"
import { entriesOf, visibleMessages } from "../../src/domain/agents/transcripts/claudeCode.ts"
import { parseCall } from "../../src/domain/cli/parse.ts"
import { portsLabel, readPorts } from "../../src/domain/machine/network.ts"
import { logLine, readLog } from "../../src/domain/review/log.ts"
import { PLAIN } from "../../src/domain/review/request.ts"
import { decodeText } from "../../src/domain/targets/decode.ts"
import { formatOf } from "../../src/domain/targets/fileTypes.ts"
import { readSlashText, splitSlashText } from "../../src/domain/targets/slash.ts"
import { inert, oneLine } from "../../src/domain/text/text.ts"

// Markdown, HTML, patches, git's output, shell words and settings files have their properties beside their other tests.

const holds = (...property) => fc.assert(fc.property(...property), { seed: 9, numRuns: 300 })

const madeOf = (...units: Array<string>) => fc.string({ unit: fc.constantFrom(...units), maxLength: 12 })
const anyText = fc.oneof(fc.string({ unit: "binary" }), madeOf("\n", "\r", "\u001b", "\u2028", '"', "\\", "a"))

it("argv: every word is kept in order or refused, and no flag swallows one", () => {
  const word = fc.constantFrom("no", "true", "on", "a b.md", "annotate", "", "--gate", "--json", "--GATE", "-x", "--")
  holds(fc.array(word, { maxLength: 6 }), (typed) => {
    const end = typed.includes("--") ? typed.indexOf("--") : typed.length
    const flags = typed.slice(0, end).filter((one) => one.startsWith("-"))
    const read = Effect.runSync(Effect.either(parseCall("annotate", typed)))
    const isSound = flags.every((flag, at) => /^--[a-z]/.test(flag) && flags.indexOf(flag) === at)
    expect(Either.isRight(read)).toBe(isSound)
    if (Either.isLeft(read)) return
    expect(read.right).toMatchObject({ gate: flags.includes("--gate"), json: flags.includes("--json"), hook: false })
    expect(read.right.words).toEqual(typed.filter((one, at) => at > end || !one.startsWith("-")))
  })
})

it("slash text: quoted words come back as they were, and never as flags", () => {
  holds(fc.array(madeOf("a", " ", "'", "\\", "--gate", "é", "$(x)")), (words) => {
    const text = words.map((word) => `"${word}"`).join(" ")
    expect(readSlashText(text)).toMatchObject({ words, flags: [] })
  })
})

it("slash text: splitting drops nothing but white space and grouping quotes", () => {
  const letters = (text: string) => text.replace(/[\s"']/g, "")
  holds(madeOf("a", "b", " ", "\n", '"', "'", "@", "\\", "-"), (text) => {
    expect(letters(splitSlashText(text).join(""))).toBe(letters(text))
  })
})

it("ports: a range is read as written if it is one, and refused if not", () => {
  holds(fc.integer({ min: 1, max: 70_000 }), fc.integer({ min: 1, max: 70_000 }), (first, last) => {
    const read = Either.getOrUndefined(readPorts(portsLabel({ first, last })))
    expect(read).toEqual(first <= last && last <= 65_535 ? { first, last } : undefined)
  })
})

it("text: line ends and a byte order mark change nothing", () => {
  const lines = fc.array(madeOf("a", " ", "\t", "설", "👩‍👧", "e\u0301"))
  holds(lines, fc.constantFrom("\n", "\r\n", "\r"), fc.constantFrom("", "\ufeff"), (all, end, mark) => {
    expect(decodeText(Buffer.from(mark + all.join(end)), "p.md")).toEqual(Either.right(all.join("\n")))
  })
})

it("text: a byte order mark or a page's own declaration names its encoding, and nothing is guessed", () => {
  const read = (bytes: Uint8Array, isHtml = false) => Either.getOrUndefined(decodeText(bytes, "p", { isHtml }))
  const wide = Buffer.from("\ufeff潮 🌊", "utf16le")
  expect([read(wide), read(Buffer.from(wide).swap16())]).toEqual(["潮 🌊", "潮 🌊"])
  const western = Buffer.from('<meta charset="iso-8859-1">\x93caf\xe9\x94', "latin1")
  expect([read(western, true), read(western)]).toEqual(['<meta charset="iso-8859-1">“café”', undefined])
  const japanese = '<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">'
  expect(read(Buffer.from(`${japanese}\x92\xaa`, "latin1"), true)).toBe(`${japanese}潮`)
})

it("a .txt file is plain text, unless the config makes it Markdown", () => {
  expect([formatOf("a.TXT", [".qmd"]), formatOf("a.txt", [".txt"])]).toEqual(["source", "markdown"])
})

it("the log gives back any comment", () => {
  const request = { id: "r", mode: PLAIN, collector: "wait", prompts: {}, hostNames: [] }
  holds(anyText, (body) => {
    const events = [
      { type: "requested", request, subject: { kind: "message", title: body } },
      { type: "saved", comment: { key: "k", kind: "general", body } }
    ]
    const log = logLine({ format: 1, id: "pn-000000", secret: "s" }) + logLine({ at: 1, events })
    const stored = new TextDecoder().decode(Buffer.from(log))
    expect(Either.getOrThrow(readLog("pn-000000", "log", stored)).threads).toMatchObject([{ body }])
  })
})

it("a transcript gives back any messages, in order, even with its last line half written", () => {
  holds(fc.array(anyText.map((text) => `x${text}`)), fc.nat(40), (texts, cut) => {
    const lines = [...texts, "torn"].map((text, n) =>
      JSON.stringify({
        type: "assistant",
        uuid: `u${n}`,
        parentUuid: n ? `u${n - 1}` : null,
        message: { content: text }
      })
    )
    const transcript = [...lines.slice(0, -1), lines.at(-1).slice(0, cut)].join("\n")
    expect(visibleMessages(entriesOf(transcript))).toEqual(texts)
  })
})

it("no text can steer a terminal, and no name can start a line", () => {
  holds(anyText, (text) => {
    expect(inert(text).replace(/[\t\n]/g, "")).not.toMatch(/\p{Cc}/u)
    expect(oneLine(text)).not.toMatch(/[\n\r]/)
  })
})
