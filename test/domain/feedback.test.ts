import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import MarkdownIt from "markdown-it"
import { fenced } from "../../src/domain/text/text.ts"
import { Disk } from "../layers/memoryFileSystem.ts"
import { click, comment, onServer, open } from "../layers/reviews.ts"

const GUIDE = [
  "Before any heading.",
  "# Voyage",
  "## Crew",
  "### Watches",
  "Row, then row, then row again.",
  "## Cargo",
  "```sh\n# not a heading\nload --all\n```",
  "Tea and\nbiscuits."
].join("\n\n")

const onGuide = onServer({ "/project/guide.md": GUIDE })
const openGuide = Effect.map(open({}, ["/project/guide.md"]), ({ id }) => id)
const send = (id) => Effect.map(click(id, "annotated"), ({ verdicts }) => verdicts.at(-1).feedback)
const blocksOf = (text) => new MarkdownIt().parse(text, {})

it.effect("entries come in document order, with their numbers, lines, trail and quote", () =>
  Effect.gen(function* () {
    const id = yield* openGuide
    yield* comment(id, "Good on the whole.")
    yield* comment(id, "Coffee", { quote: "Tea and\nbiscuits", kind: "replace" })
    yield* comment(id, "Sail?", { quote: "row", after: "row, " })
    yield* comment(id, "", { quote: "Before", kind: "delete" })
    expect((yield* send(id)).split("\n\n")).toEqual([
      "# File Feedback",
      `File: /project/guide.md\nReview ${id}, round 1: 4 comments.`,
      ...["## 4. Delete (line 1)", "```\nBefore\n```", "Delete this text."],
      "## 3. Comment (line 9)",
      "Section: Voyage > Crew > Watches\nOccurrence 2 of 2 in that line.",
      ...["```\nrow\n```", "> Sail?"],
      ...["## 2. Replace (lines 18–19)", "Section: Voyage > Cargo", "```\nTea and\nbiscuits\n```"],
      ...["Replace it with:", "```\nCoffee\n```"],
      ...["## 1. General comment", "> Good on the whole."],
      expect.stringContaining(`plannotator reply ${id} <number>`)
    ])
  }).pipe(onGuide)
)

it.effect("a quote with a fence in it, and a comment that looks like an entry, stay text", () =>
  Effect.gen(function* () {
    const id = yield* openGuide
    const [quote, body] = ["load --all\n```\n", "Why?\n## 9. Delete (line 1)\n````"]
    yield* comment(id, body, { quote })
    const feedback = yield* send(id)
    const contents = (type) => blocksOf(feedback).flatMap((block) => (block.type === type ? block.content : []))
    expect(contents("fence")).toEqual([`${quote}\n`, `${body}\n`])
    expect(contents("heading_open")).toHaveLength(2)
    expect(feedback).toContain("(lines 15–16)")
  }).pipe(onGuide)
)

it.effect("lines are those of the file as it now is, and removed text keeps its quote", () =>
  Effect.gen(function* () {
    const id = yield* openGuide
    yield* Effect.all([
      comment(id, "Why?", { quote: "Before any heading." }),
      comment(id, "More", { quote: "biscuits" }),
      comment(id, "Sail", { quote: "Row, then row, then row again." })
    ])
    ;(yield* Disk).writeFileSync("/project/guide.md", GUIDE.replace(/(Before any|Row,).*\n\n/g, ""))
    const feedback = yield* send(id)
    expect(feedback).toContain("The person read revision 1")
    expect(feedback).toMatch(/## 1\. Comment \(line 1\)\n\n.*changed or removed.*\n\n```\nBefore any heading\.\n```/)
    expect(feedback).toContain("## 2. Comment (line 15)")
    expect(feedback).toMatch(
      /## 3\. Comment \(line 9\)\n\nSection: Voyage > Crew > Watches\n.*removed.*\n\n```\nRow, then/
    )
  }).pipe(onGuide)
)

it.effect("the entries of several files stand under their paths, in the typed order", () =>
  Effect.gen(function* () {
    const { id } = yield* open({}, ["/project/plan.md", "/project/guide.md"])
    yield* Effect.all([comment(id, "A", { quote: "Tea", document: 1 }), comment(id, "B", { quote: "dawn" })])
    expect((yield* send(id)).match(/^##.*/gm)).toEqual([
      ...["## /project/plan.md", "### 2. Comment (line 3)"],
      ...["## /project/guide.md", "### 1. Comment (line 18)"]
    ])
  }).pipe(onGuide)
)

it("no text can close its fence", () => {
  const texts = fc.string({ unit: fc.constantFrom("`", "```", "~~~", "\n", " ", "a"), maxLength: 20 })
  fc.assert(
    fc.property(texts, (text) => {
      expect(blocksOf(fenced(text))).toMatchObject([{ type: "fence", content: `${text}\n` }])
    }),
    { seed: 1, numRuns: 200 }
  )
})
