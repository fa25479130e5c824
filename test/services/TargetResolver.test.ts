import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { readSlashText } from "../../src/domain/targets/slash.ts"
import { TargetResolver } from "../../src/services/TargetResolver.ts"
import { caller } from "../layers/caller.ts"
import { Disk } from "../layers/memoryFileSystem.ts"

const NAMES = ["plan.md", "notes.md", "my notes.md", "script.py", "@scope/x.md", "docs/Cafe\u0301.md", "docs/page.html"]
const ELSEWHERE = ["a/twin.md", "b/twin.md", "node_modules/kept-out.md", "../home/p.md", "../outside/linked.md"]
const files = Object.fromEntries([...NAMES, ...ELSEWHERE].map((name) => [`/project/${name}`, "Text\n"]))

const inProject = Effect.provide(TargetResolver.Default.pipe(Layer.provideMerge(caller(files))))
const OPTIONS = { root: "/project", strict: false, contentFlags: [] }

/** What was found, or the failure. */
const outcome = (words: ReadonlyArray<string>, options = {}) =>
  Effect.merge(Effect.flatMap(TargetResolver, ({ resolve }) => resolve(words, { ...OPTIONS, ...options })))

const opens = (...names) => ({ kind: "files", paths: names.map((name) => `/project/${name}`) })

const table = (cases, find) =>
  it.effect.each(cases)("%j", ([typed, expected]) =>
    Effect.map(find(typed), (found) => expect({ ...found }).toMatchObject(expected)).pipe(inProject)
  )

describe("one word", () =>
  table(
    [
      [' "@plan.md" ', opens("plan.md")],
      ["@scope/x.md", opens("@scope/x.md")],
      ["~/p.md", { paths: ["/home/p.md"] }],
      ["CAFÉ.md", opens("docs/Cafe\u0301.md")],
      ["docs", { kind: "folder", location: "/project/docs" }],
      ["https://example.test/a", { kind: "url" }],
      ["https://example.test/a --no-jna", { _tag: "FileNotFound" }],
      ["twin.md", { _tag: "AmbiguousName", matches: ["a/twin.md", "b/twin.md"] }],
      ["paln.md", { _tag: "FileNotFound", near: ["plan.md"] }],
      ["your notes.md", { _tag: "FileNotFound", words: ["your notes.md"] }],
      ["kept-out.md", { _tag: "FileNotFound" }],
      ["page.html", { _tag: "FileNotFound" }],
      ["please", { _tag: "FileNotFound" }],
      ["", { _tag: "FileNotFound" }]
    ],
    (word) => outcome([word])
  ))

describe("several words", () =>
  table(
    [
      ["look at plan.md please", opens("plan.md")],
      ["the docs about plan.md", opens("plan.md")],
      ["notes.md plan.md notes.md", opens("notes.md", "plan.md")],
      ["plan.md gone.md lost.md", { _tag: "FileNotFound", words: ["gone.md", "lost.md"] }],
      ["compare plan.md and notes.md", { _tag: "Ambiguous" }],
      ["docs/ plan.md", { _tag: "Ambiguous" }],
      ["plan.md café.md", { _tag: "Ambiguous" }],
      ["the Node.js v2.0 notes", { _tag: "Handoff", words: ["the", "Node.js", "v2.0", "notes"] }],
      ["please please", { _tag: "FileNotFound" }]
    ],
    (words) => outcome(words.split(" "))
  ))

describe("under a strict flag", () =>
  table(
    [
      ["plan.md notes.md", opens("plan.md", "notes.md")],
      ["look at plan.md", { _tag: "FileNotFound", words: ["look"] }],
      ["plan.md please", { _tag: "OneTargetOnly" }],
      ["the last plan", { _tag: "FileNotFound", words: ["the"] }]
    ],
    (words) => outcome(words.split(" "), { strict: true })
  ))

describe("a slash command's text", () =>
  table(
    [
      ["my notes.md --gate", opens("my notes.md")],
      ["what's in plan.md", opens("plan.md")],
      ["plan.md --no-jna", { _tag: "FileNotFound", strayFlag: { flag: "--no-jna", nearest: "--no-jina" } }]
    ],
    (text) =>
      Effect.merge(Effect.flatMap(TargetResolver, ({ resolveText }) => resolveText(readSlashText(text), OPTIONS)))
  ))

it.effect("the search follows no link, and a path does", () =>
  Effect.gen(function* () {
    ;(yield* Disk).symlinkSync("/outside", "/project/link")
    expect(yield* outcome(["linked.md"])).toMatchObject({ _tag: "FileNotFound" })
    expect(yield* outcome(["link/linked.md"])).toEqual(opens("link/linked.md"))
  }).pipe(inProject)
)

it.effect("a path among prose lists no folder", () =>
  Effect.gen(function* () {
    ;(yield* Disk).readdirSync = () => expect.fail("A folder was listed")
    expect(yield* outcome(["open", "plan.md", "now"])).toEqual(opens("plan.md"))
  }).pipe(inProject)
)
