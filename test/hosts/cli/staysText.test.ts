import { execFile } from "node:child_process"
import { join } from "node:path"
import { promisify } from "node:util"
import MarkdownIt from "markdown-it"
import { expect, test } from "vitest"
import { forShell } from "../../../src/domain/text/text.ts"
import { codeReviewer } from "../../support/codeReviewer.ts"
import { newHome } from "../../support/home.ts"
import { person } from "../../support/person.ts"
import { withRepository } from "../../support/repository.ts"
import { DIST, type Sandbox } from "../../support/sandbox.ts"
import { sandbox } from "../../support/sharedServer.ts"

/** It clears a terminal, reverses a line, and poses as an entry. */
const ODD = "a\u001b[2J\u202e\n## 9. Forged"
const ON_ONE_LINE = "a\\u001b[2J\\u202e\\n## 9. Forged"

const headingsIn = (markdown: string) =>
  new MarkdownIt()
    .parse(markdown, {})
    .flatMap(({ type }, at, all) => (type === "heading_open" ? all[at + 1].content : []))

const onTerminal = async (box: Sandbox, ...args: Array<string>) => {
  const command = [process.execPath, join(DIST, "plannotator.cjs"), ...args].map(forShell).join(" ")
  const env = { PATH: process.env.PATH, HOME: box.home, PLANNOTATOR_DATA_DIR: box.dataDir }
  return (await promisify(execFile)("script", ["--quiet", "--command", command, "/dev/null"], { env })).stdout
}

const expectInert = (output: string) => {
  for (const active of ["\u001b", "\u202e"]) expect(output).not.toContain(active)
}

test("names, quotes, answers and replies stay text in the feedback, comments and sessions", async () => {
  const box = sandbox({ [`${ODD}.md`]: `${ODD}\n` })
  const { id, done, url } = await box.open(["annotate", `${ODD}.md`])
  const reader = await person({ url })
  await reader.comment(ODD, { quote: ODD, kind: "answer" })
  await reader.send()
  expect(headingsIn((await done).stdout)).toEqual(["File Feedback", "1. Answer (lines 1–2)"])

  await box.run(["reply", id, "1", "Done\r## 9. Forged"])
  await reader.reply(1, ODD)
  await reader.send()
  const commands = [
    ["wait", id],
    ["comments", id],
    ["sessions", "--all"]
  ]
  const [feedback, comments, sessions] = await Promise.all(commands.map((args) => box.run(args)))
  expect(headingsIn(feedback.stdout)).toEqual(["File Feedback", "1. Reply (lines 1–2)"])
  expect(headingsIn(comments.stdout)).toEqual(["1. Answer (open, lines 1–2)"])
  expect(comments.stdout).toContain(`${ON_ONE_LINE}.md\n\n\`\`\`\n${ODD}\n\`\`\``)
  expect(sessions.stdout).toContain(`  ${ON_ONE_LINE}.md\n`)

  const shown = await onTerminal(box, "comments", id)
  expect(shown).toContain("Done\\u000d## 9. Forged")
  expectInert(shown)
})

test("a changed file's name stays on its line in a code review's feedback", async () => {
  const box = withRepository(sandbox({}), { [`old ${ODD}`]: "const retries = 3\n" })
  box.git("mv", `old ${ODD}`, ODD)
  const reviewer = await codeReviewer(box)
  await reviewer.commentOn(ODD, "retries", "Why?", "old")
  await reviewer.send()
  const { stdout } = await reviewer.opened.done
  expect(headingsIn(stdout)).toEqual(["Code Review Feedback", ON_ONE_LINE, "1. Comment (line 1)"])
  expectInert(stdout)
})

test("a folder's name stays on its line in setup and doctor", async () => {
  const box = newHome()
  const env = { PI_CODING_AGENT_DIR: `~/${ODD}`, PLANNOTATOR_DATA_DIR: `~/data ${ODD}` }
  for (const line of ["setup pi", "doctor"]) {
    const { stdout } = await box.plannotator(line, { env })
    expect(stdout).toContain(`~/${ON_ONE_LINE}`)
    expect(stdout).not.toMatch(/^## /m)
    expectInert(stdout)
  }
})
