import { afterAll, expect, test } from "vitest"
import { materialOfMessages } from "../../../src/domain/agents/agentMessages.ts"
import { expectFailure, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import { sandbox } from "../../support/sandbox.ts"

const project = sharingOneServer(afterAll)
const stdin = "\uFEFF## **Route**\r\n\r\nSail at dawn."

test("last --stdin ignores words, prints Message Feedback, and is a new review each time", async () => {
  const box = project()
  const review = await box.open(["last", "plan.md", "please", "--stdin"], { stdin })
  const again = await box.open(["annotate-last", "--stdin", "--no-wait"], { stdin })
  expect(again.id).not.toBe(review.id)
  const reader = await person(review)
  await reader.comment("Too early.", { quote: "dawn" })
  await reader.send()
  expect((await review.done).stdout).toContain(
    `# Message Feedback\n\nMessage: Route\nReview ${review.id}, round 1: 1 comment.\n\n## 1. Comment (line 3)\n\nSection: Route\n\n\`\`\`\ndawn\n\`\`\`\n\n> Too early.\n`
  )
})

test.each([
  ["--gate", "approved", /^The user approved\.\n$/],
  ["--hook", "approved", /^$/],
  ["--hook", "annotated", /^\{"decision":"block","reason":"# Message Feedback.*"\}\n$/],
  ["--json", "dismissed", /^\{"decision":"dismissed","id":"pn-\w{6}"\}\n$/]
] as const)("last %s, when %s", async (flag, decision, stdout) => {
  const review = await project().open(["last", "--stdin", flag], { stdin })
  const reader = await person(review)
  if (decision === "annotated") await reader.comment("No.")
  await reader.decide(decision)
  expect(await review.done).toMatchObject({ exit: 0, stdout: expect.stringMatching(stdout) })
})

test("a message has its own wrapper in the config", async () => {
  const box = sandbox()
  const annotate = { fileFeedback: "File", messageFeedback: "On your answer: {{feedback}}" }
  box.write(`${box.dataDir}/config.json`, JSON.stringify({ prompts: { annotate } }))
  const review = await box.open(["last", "--stdin"], { stdin })
  const reader = await person(review)
  await reader.comment("No.")
  await reader.send()
  expect((await review.done).stdout).toMatch(/^On your answer: # Message Feedback/)
})

test.each([
  ["No message content received on stdin.", ["--stdin"], " \r\n"],
  ["Not UTF-8 text: stdin", ["--stdin"], Buffer.from("Sail", "utf16le")],
  ["max 2MB", ["--stdin"], "é".repeat(1024 * 1024 + 1)],
  ["--args-stdin", ["--stdin", "--args-stdin"], "Sail"],
  ["plannotator last --stdin", [], ""]
])("last fails with %s, and starts no server", async (message, flags, stdin) => {
  const box = sandbox()
  expectFailure(await box.run(["last", ...flags], { stdin }), 1, message)
  expect(box.hasServer()).toBe(false)
})

test("a review holds the latest message and 25 before it, and no blank one", () => {
  const messages = [...Array.from({ length: 40 }, (_, n) => `Step ${n + 1}\n\nMore.`), " "]
  const { contents } = materialOfMessages(messages, "conversation").right
  expect(contents).toHaveLength(26)
  expect(contents[0]).toMatchObject({ path: "Latest message", title: "Step 40" })
  expect(contents[25]).toMatchObject({ path: "25 messages earlier", title: "Step 15" })
})
