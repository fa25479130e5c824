import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { findMentions } from "../../../src/domain/references/mentions.ts"
import { nearPaths, projectOf } from "../../../src/domain/references/project.ts"
import { type Origin, resolveMentions } from "../../../src/domain/references/resolve.ts"
import { isPastEnd, summaryOf } from "../../../src/domain/references/tally.ts"

const project = projectOf(
  [
    ..."README.md Makefile .gitignore src/review.ts src/a/index.ts src/b/index.ts src/__init__.py src/my_file.py".split(
      " "
    ),
    ..."app/(shop)/[id]/page.tsx docs/README.md docs/note.md docs/计划.md scripts/build scripts/run-all".split(" "),
    "docs/Design notes.md"
  ],
  "/home/dev/shop"
)

const referencesIn = (text: string, origin?: Origin) => resolveMentions(findMentions(text), project, origin)

/** What is written, where it leads, and the lines. */
const read = (text: string, origin?: Origin): string =>
  referencesIn(text, origin)
    .map(
      ({ start, end, matches, lines }) =>
        `${text.slice(start, end)} > ${matches.join(" | ") || "?"}${lines ? ` ${lines.first}-${lines.last}` : ""}`
    )
    .join("; ")

describe("what a text names", () => {
  it.each([
    ["See src/review.ts.", "src/review.ts > src/review.ts"],
    ["(`review.ts:42`)", "review.ts:42 > src/review.ts 42-42"],
    ["**src/review.ts:42-60**", "src/review.ts:42-60 > src/review.ts 42-60"],
    ["src/review.ts#L42-L44, then", "src/review.ts#L42-L44 > src/review.ts 42-44"],
    ["`review.ts:4:17`", "review.ts:4:17 > src/review.ts 4-4"],
    ["`review.ts` (lines 4–6)", "review.ts > src/review.ts 4-6"],
    ["`review.ts` and `:42-60`", "review.ts > src/review.ts; :42-60 > src/review.ts 42-60"],
    ["`review.ts` listens on `:3000`", "review.ts > src/review.ts"],
    ["@src/review.ts and `@/review`", "@src/review.ts > src/review.ts"],
    ["/home/dev/shop/src/review.ts:3", "/home/dev/shop/src/review.ts:3 > src/review.ts 3-3"],
    ["`src\\review.ts`", "src\\review.ts > src/review.ts"],
    ["`index.ts`", "index.ts > src/a/index.ts | src/b/index.ts"],
    ["`b/index.ts`", "b/index.ts > src/b/index.ts"],
    ["[[note]] [[Design notes|it]]", "[[note]] > docs/note.md; [[Design notes|it]] > docs/Design notes.md"],
    ["[the **review**](src/review.ts#L7)", "the **review > src/review.ts 7-7"],
    ["[`review.ts:9`](/home/dev/shop/src/review.ts)", "review.ts:9 > src/review.ts 9-9"],
    ["(file:///home/dev/shop/Makefile)", "file:///home/dev/shop/Makefile > Makefile"],
    ["[notes](docs/Design%20notes.md#top)", "notes > docs/Design notes.md"],
    ["`docs/Design notes.md`", "docs/Design notes.md > docs/Design notes.md"],
    ['```ts title="src/review.ts"\nimport "src/a/index.ts"\n```', "src/review.ts > src/review.ts"],
    ["```3:5:src/review.ts\nx\n```", "3:5:src/review.ts > src/review.ts 3-5"],
    ["```ts\n// src/review.ts\nx\n```", "src/review.ts > src/review.ts"],
    ["| a | b |\n|-|-|\n| x \\| y | Makefile |", "Makefile > Makefile"],
    [
      "> - a\n>   src/__init__.py, src/my\\_file.py",
      "src/__init__.py > src/__init__.py; src/my\\_file.py > src/my_file.py"
    ],
    ["(app/(shop)/[id]/page.tsx)", "app/(shop)/[id]/page.tsx > app/(shop)/[id]/page.tsx"],
    ["修改src/review.ts文件，和 docs/计划.md。", "src/review.ts > src/review.ts; docs/计划.md > docs/计划.md"],
    ["`pytest src/my_file.py::test_a -v`", "src/my_file.py > src/my_file.py"],
    ["`src/{a,b}/index.ts`", "a > src/a/index.ts; b > src/b/index.ts"],
    ["review.ts/my_file.py", "review.ts > src/review.ts; my_file.py > src/my_file.py"],
    ["`src/a`, docs/ and `run-all`", "src/a > src/a/; docs/ > docs/; run-all > scripts/run-all"],
    ["Add src/new.ts, `b.go:3` and [[idea]]", "src/new.ts > ?; b.go:3 > ? 3-3; [[idea]] > ?"]
  ])("%j", (text, expected) => expect(read(text)).toBe(expected))

  it.each([
    "and/or, Node.js, v2.0, e.g. I/O, 1/2, React/Next.js, TCP/IP, a/b",
    "`console.log`, `response.json()`, `res.json`, `process.env`, `build`, `application/json`, `.ts`, `.d.ts`",
    "https://example.com/src/review.ts, [review.ts](https://example.com), example.com/a.html, dev@example.com",
    "`src/*.ts`, `src/<name>/index.ts`, `/api/users`, `/etc/app.yaml`, `~/.config/a.json`, `@scope/package`, `[[ -f x ]]`",
    "`.env`, `dist/main.js`, `node_modules/a/index.js`, [up](../../a.md), [down](#part)"
  ])("leaves %j alone", (text) => expect(read(text)).toBe(""))

  it("leads a link from the document, and offers both readings of a name", () => {
    expect(read("[a](README.md) [b](../src/review.ts) `README.md`", { document: "docs/" })).toBe(
      "a > docs/README.md; b > src/review.ts; README.md > docs/README.md | README.md"
    )
    expect(read("`index.ts`", { agent: "src/a/" })).toBe("index.ts > src/a/index.ts")
  })

  it("reads plain text as it stands", () => {
    const text = "    *src/review.ts:2\n\n    src/review.ts:3"
    expect(resolveMentions(findMentions(text, "plain"), project).at(-1)).toMatchObject({ start: 26, end: text.length })
  })

  it("gives a path its exact range whatever stands around it", () => {
    const noise = fc.array(
      fc.constantFrom("> ", "- ", "\n", "\n\n", "\t", "**", "&amp;", "\\|", "😀", "<b>", "word ", "# "),
      { maxLength: 8 }
    )
    fc.assert(
      fc.property(noise, noise, (before, after) => {
        const text = `${before.join("")} src/review.ts:4 ${after.join("")}`
        for (const { start, end } of referencesIn(text)) expect(text.slice(start, end)).toBe("src/review.ts:4")
        if (!text.includes("\t")) expect(referencesIn(text)).toHaveLength(1)
      }),
      { seed: 1, numRuns: 300 }
    )
  })
})

describe("what is not found", () => {
  it("has near names", () => {
    expect(nearPaths(project, "src/reveiw.ts")).toEqual(["src/review.ts"])
    expect(nearPaths(project, "src/review.js")).toEqual(["src/review.ts"])
    expect(nearPaths(project, "lib/b/index.ts")).toEqual(["src/b/index.ts", "src/a/index.ts"])
    expect(nearPaths(project, "lib/retries.ts")).toEqual([])
    expect(nearPaths(project, "src/payments.ts")).toEqual([])
  })

  it("is counted once for each file, a line past the end included", () => {
    const counts = new Map([["src/review.ts", 2]])
    const references = referencesIn("review.ts:2-9 src/review.ts:3 Makefile src/new.ts new.ts docs/")
    expect(references.map((reference) => isPastEnd(reference, counts))).toEqual([
      false,
      true,
      false,
      false,
      false,
      false
    ])
    expect(summaryOf(references, counts)).toBe("3 files named, 2 not found")
    expect(summaryOf(referencesIn("Makefile"), counts)).toBe("1 file named")
  })
})
