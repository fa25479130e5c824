import fc from "fast-check"
import MarkdownIt from "markdown-it"
import { describe, expect, test } from "vitest"
import { answerIn } from "../../src/domain/forge/answers.ts"
import { marksIn, withMarks, withoutMarks } from "../../src/domain/forge/conversation.ts"
import { QUERIES } from "../../src/domain/forge/githubThreads.ts"
import { linesOfRange, rangeInHunks } from "../../src/domain/forge/placement.ts"
import { asPlainPost, codeSpan, suggestion } from "../../src/domain/posting/postText.ts"

test("GitHub's published schema takes every query", async () => {
  const { validate } = await import("@octokit/graphql-schema")
  expect(Object.values(QUERIES).flatMap(validate)).toEqual([])
})

describe("a post's text", () => {
  const markdown = new MarkdownIt()

  test("runs no quick action, reads as it was written, and cannot swallow the next comment", () => {
    const prose = ["/merge", "/APPROVE now", " /close", "", "words", "- item", "> quote", "// code", "\tx", "/api/x"]
    const line = fc.constantFrom(...prose, "```", "````", "~~~", "```ts", "    /merge")
    fc.assert(
      fc.property(fc.array(line, { maxLength: 8 }), fc.constantFrom("\n", "\r\n", "\r"), (lines, end) => {
        const typed = lines.join(end)
        const post = withMarks(["a1"], `${asPlainPost(typed)}\n\nNext`)
        expect(post).not.toMatch(/^\/(merge|approve|close)/im)
        expect(markdown.render(post)).toMatch(/<p>Next<\/p>\n$/)
        expect(markdown.render(asPlainPost(typed))).toBe(markdown.render(`${typed}${end}`))
      }),
      { seed: 17, numRuns: 2000 }
    )
  })

  test("names a file as code, and leaves people and code as they are", () => {
    const typed = 'See @a/b.ts, (@"c d") and @ann, not `x @a/b.ts`\n```\n@a/b.ts\n```'
    expect(asPlainPost(typed, ["a/b.ts", "c d"])).toBe(
      "See `a/b.ts`, (`c d`) and @ann, not `x @a/b.ts`\n```\n@a/b.ts\n```"
    )
  })

  test("carries its ids, and takes none from a text that only quotes them", () => {
    const post = withMarks(["a1", "b2"], "Words")
    expect([marksIn(post), withoutMarks(post), marksIn(`> ${post}`)]).toEqual([["a1", "b2"], "Words", []])
  })

  test("keeps a path and a suggestion whole, whatever ticks they hold", () => {
    expect(markdown.renderInline(codeSpan("`@a`*b*"))).toBe("<code>`@a`*b*</code>")
    expect(suggestion("suggestion", "a ", "```", " b\n")).toBe("````suggestion\na ``` b\n````")
    expect(suggestion("suggestion", "  ", "", "\n")).toBe("```suggestion\n```")
    expect(suggestion("suggestion", "a", "", "c\n")).toBe("```suggestion\nac\n```")
  })
})

test.each([
  ["new", 3, 5, { side: "new", first: 3, last: 5 }],
  ["old", 2, 4, { side: "old", first: 3, last: 3 }],
  ["old", 4, 4, { side: "new", first: 5, last: 5 }],
  ["new", 1, 2, undefined],
  ["new", 5, 6, undefined],
  ["old", 6, 6, undefined]
] as const)("%s lines %i to %i are placed within one hunk, or not at all", (side, first, last, lines) => {
  const range = rangeInHunks(
    "@@ -2,3 +2,4 @@\n b\n-c\n+C\n+D\n d\n@@ -5 +6 @@\n-e\n+E\n\\ No newline\n",
    side,
    first,
    last
  )
  expect(range && linesOfRange(range)).toEqual(lines)
})

test.each([
  [201, '{"id":1,"body":"errors"}', { outcome: "done" }],
  [200, '{"data":{"result":{"errors":[]}}}', { outcome: "done" }],
  [200, '{"data":{"result":{"errors":["No"]}}}', { outcome: "refused", said: "No" }],
  [200, '{"errors":[{"message":"No","path":["x"]}]}', { outcome: "refused", said: "No" }],
  [400, '{"message":{"note":["is blank"]}}', { outcome: "refused", said: "HTTP 400 note is blank" }],
  [422, '{"message":"Failed","errors":[{"message":"Why"}]}', { outcome: "refused", said: "HTTP 422 Failed: Why" }],
  [200, "[]", { outcome: "unclear" }],
  [201, '{"id"', { outcome: "unclear" }],
  [504, "<h1>", { outcome: "unclear" }]
])("an answer of %i %s is understood", (status, body, answer) => {
  expect(answerIn(`HTTP/2.0 ${status} Words\nA: b\r\n\r\n${body}`)).toMatchObject(answer)
})
