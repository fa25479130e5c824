import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { adjust } from "effect/TestClock"
import fc from "fast-check"
import { parseHTML } from "linkedom"
import MarkdownIt from "markdown-it"
import { asHtml } from "../../../src/domain/export/html.lazy.ts"
import { asMarkdown } from "../../../src/domain/export/markdown.ts"
import { GATE } from "../../../src/domain/review/request.ts"
import { AgentActions } from "../../../src/services/review/AgentActions.ts"
import { exportReview } from "../../../src/services/review/exportReview.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { click, comment, onServer, open, stored } from "../../layers/reviews.ts"

const exported = (id, format) => Effect.flatMap(stored(id), (review) => exportReview(review, format))

it.effect("an export has every round's threads, replies and verdicts, and no draft or link", () =>
  Effect.gen(function* () {
    const opening = open({ mode: GATE, collector: "wait" })
    const { id, pagePath } = yield* opening
    yield* comment(id, "Why `dawn`?", { quote: "dawn" })
    yield* click(id, "annotated")
    const text = `See http://localhost${pagePath} and /all/${"x".repeat(24)}/`
    yield* (yield* AgentActions).reply({ id, replies: [{ key: "k", thread: 1, text }] })
    yield* Effect.all([adjust("1 hour"), opening, comment(id, "A secret thought")])
    expect(yield* exported(id, "markdown")).toMatch(/Left out: 1 draft.*## Round 2\n\n### No verdict yet$/s)
    expect(yield* exported(id, "html")).not.toContain("A secret thought")

    yield* click(id, "approved")
    const markdown = yield* exported(id, "markdown")
    expect(markdown.match(/^(#|>|\*\*|dawn).*/gm)).toEqual([
      "# Review of plan.md",
      "## Round 1",
      "### 1. Comment (open)",
      "dawn",
      "**Reviewer, round 1**",
      "> Why `dawn`?",
      "**Agent, round 1**",
      `> See http://localhost/r/${id}/…/ and /all/…/`,
      "### Verdict: sent 1 comment",
      "## Round 2",
      "### 2. General comment (open)",
      "**Reviewer, round 2**",
      "> A secret thought",
      "### Verdict: approved with 1 note"
    ])
    const html = yield* exported(id, "html")
    expect(html).toContain("Why <code>dawn</code>?")
    expect(html).not.toContain((yield* stored(id)).secret)
  }).pipe(onServer())
)

it.effect("a reply that blocks makes its thread blocking, once it is sent", () =>
  Effect.gen(function* () {
    const { id } = yield* open({ collector: "wait" })
    yield* Effect.all([comment(id, "Maybe"), click(id, "annotated")])
    const replyTo = (yield* stored(id)).threads[0].key
    const reply = { key: "reply", kind: "reply", replyTo, body: "Must", weight: "blocking" } as const
    yield* (yield* ReviewerActions).edit(id, { type: "saved", comment: reply })
    expect(yield* exported(id, "markdown")).toContain("General comment (open)")
    yield* click(id, "annotated")
    expect(yield* exported(id, "markdown")).toContain("General comment (open, blocking)")
  }).pipe(onServer())
)

it.effect("a file that may hold secrets is not quoted", () =>
  Effect.gen(function* () {
    const { id } = yield* open({}, ["/project/key.txt"])
    yield* Effect.all([comment(id, "Rotate it", { quote: "MIIEvQ" }), click(id, "annotated")])
    const markdown = yield* exported(id, "markdown")
    expect([markdown.includes("Rotate it"), markdown.includes("MIIEvQ")]).toEqual([true, false])
  }).pipe(onServer({ "/project/key.txt": `-----BEGIN PRIVATE KEY-----\n${"MIIEvQ".repeat(11)}\n` }))
)

const PIECES = [
  ...["<script>", "</pre>", "<!--", "<img src=x>", "![a](http://x.test/a)", "[a](javascript:a)", "[a]: b", "&lt;"],
  ...["```", "~~~", "# ", "\n", "\r", "\n\n", "===", "> ", "\\", "*", "word "]
]

it("whatever was written stays text in both formats, and leaves the next part whole", () => {
  const lenient = new MarkdownIt({ html: true })
  lenient.validateLink = () => true
  const texts = fc.array(fc.constantFrom(...PIECES), { minLength: 1 }).map((pieces) => pieces.join(""))
  const property = fc.property(texts, (text) => {
    const line = text.replace(/[\n\r]/g, "")
    const blocks = [
      { type: "heading", level: 1, text: line },
      ...(["facts", "code", "words"] as const).map((type) => ({ type, text })),
      { type: "heading", level: 2, text: "End" }
    ] as const
    for (const html of [asHtml(blocks, new Map()), `<main>${lenient.render(asMarkdown(blocks))}</main>`]) {
      const main = parseHTML(html).document.querySelector("main")
      expect(main.querySelector("script, img, a:not([href^=http])")).toBeNull()
      const headings = [...main.children].filter(({ tagName }) => /^H\d/.test(tagName))
      expect(headings.map(({ textContent }) => textContent.trim())).toEqual([line.trim(), "End"])
    }
  })
  fc.assert(property, { seed: 16, numRuns: 200 })
})
