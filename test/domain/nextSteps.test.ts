import { expect, it } from "vitest"
import { inOneText, nextSteps } from "../../src/domain/feedback/nextSteps.ts"
import { reopeningOf } from "../../src/domain/review/reopening.ts"
import { PLAIN } from "../../src/domain/review/request.ts"
import { reopeningIn } from "../support/nextSteps.ts"

const FILE = { kind: "file", target: "/p/my plan.md" }
const DIFF = { kind: "diff", target: "/p", diff: { type: "git" } }
const PLUGIN = { collector: "plugin", tool: "present" }

const ending = (subject, flags = {}, request = {}) =>
  nextSteps({
    id: "pn-3fa91c",
    subject,
    request: { mode: PLAIN, collector: "command", reopening: reopeningOf(subject, flags), ...request }
  })

it.each([
  [FILE, { gate: true }, PLUGIN, '{"action":"annotate","target":"/p/my plan.md","gate":true}'],
  [DIFF, { base: "v2", gate: false }, PLUGIN, '{"action":"review","target":"/p","options":{"base":"v2"}}'],
  [{ kind: "list", target: ["/b.md", "/a.md"] }, {}, PLUGIN, '{"action":"annotate","target":["/b.md","/a.md"]}'],
  [
    { kind: "url", target: "https://a.test/?q" },
    { "no-jina": true },
    PLUGIN,
    "plannotator annotate 'https://a.test/?q' --no-jina"
  ],
  [FILE, {}, { collector: "plugin" }, "plannotator annotate '/p/my plan.md'"],
  [FILE, { json: true }, { tool: "possible" }, "plannotator annotate '/p/my plan.md' --json"]
])("the next round opens as the first did (%#)", (subject, flags, request, reopening) => {
  expect(reopeningIn(ending(subject, flags, request))).toBe(reopening)
})

it.each([
  [{ kind: "plan", target: "/p/plan.md" }, {}, "plan for approval, as you did this one."],
  [{ kind: "plan" }, { collector: "plugin" }, "call `submit_plan` with the whole revised plan."],
  [FILE, { mode: { ...PLAIN, output: "hook" } }, "Do not open it yourself."],
  [FILE, { mode: { ...PLAIN, output: "strict" } }, "run it again."],
  [{ kind: "file", target: "/p/a\n## 9. Delete.md" }, {}, "Name the same target."],
  [{ kind: "message" }, {}, "prints every thread."],
  [{ kind: "diff", diff: { type: "patch" } }, {}, "prints every thread."]
])("no command is named where none would continue the review (%#)", (subject, request, end) => {
  expect(ending(subject, {}, request).slice(-end.length)).toBe(end)
})

it("replies go through the tool where there is one, and through the shell where there may be none", () => {
  const ways = (tool) =>
    ['"action":"reply"', "plannotator reply"].map((way) => ending(FILE, {}, { tool }).includes(way))
  expect(["present", "possible", undefined].map(ways)).toEqual([
    [true, false],
    [true, true],
    [false, true]
  ])
})

it("feedback that arrives with a later verdict keeps every word, and loses its next steps", () => {
  const words = "# File Feedback\n\n```\nFirst\n\nSay what you did about it\n```"
  const sent = { decision: "annotated", comments: ["a"], feedback: `${words}\n\n${ending(FILE)}` }
  expect(inOneText([sent, sent])).toBe(`${words}\n\n${sent.feedback}`)
  expect(inOneText([sent, { decision: "approved", comments: [], feedback: "" }])).toBe(words)
})

it("a commit is reopened from its folder, and several files of a code review through the shell", () => {
  const reopened = (...words) =>
    ending(DIFF, {}, { ...PLUGIN, reopening: { command: "review", folder: "/p", words, flags: {} } })
  expect(reopened("HEAD~2")).toMatch(/from \/p\..*"target":"HEAD~2"/s)
  expect(reopened("/p/a.py", "/p/b.py")).toMatch(/round\. Run:.*plannotator review \/p\/a\.py \/p\/b\.py/s)
})
