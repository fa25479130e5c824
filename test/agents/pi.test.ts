import { rmSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { beforeAll, expect, test } from "vitest"
import { asks } from "../support/asking.ts"
import { reopeningIn, replyCallIn } from "../support/nextSteps.ts"
import { person } from "../support/person.ts"
import { repository } from "../support/repository.ts"
import { sandbox } from "../support/sandbox.ts"
import { opening, openings } from "./support/hostEnvironment.ts"
import { calling, lastResult, latch, NOTES, sending } from "./support/obedient.ts"
import { pi, piCommand, piModel, startPi } from "./support/pi.ts"

beforeAll(() => void piCommand())

const FAILED = "error: Plannotator /plannotator-annotate failed: "

test("slash commands open what was meant, and the model hears of no link and no failure", async () => {
  const box = repository({ ...NOTES, "my notes.md": "# Mine\n", "a b.md": "# A\n", "c d.md": "# C\n" })
  const model = await piModel(() => "Reef ahead.")
  const session = await pi(box, model)
  // As after a switch of Node, which the launcher outlasts.
  rmSync(join(box.parent, "bin/plannotator"))
  const annotate = (words: string) => session.command(`/plannotator-annotate ${words}`)

  for (const [file, wordings] of [
    ["notes.md", [". notes.md", "notes.md .", "please notes.md"]],
    ["my notes.md", ["my notes.md", '"my notes.md" please']]
  ] as const)
    for (const words of wordings) {
      const notice = await annotate(words)
      const { id, url, target } = openings(box).at(-1)
      expect([notice, target]).toEqual([`info: Plannotator opened ${file} (${id}): ${url}`, `${box.root}/${file}`])
    }
  await annotate('"a b.md" "c d.md"')
  expect(openings(box).at(-1).target).toEqual([`${box.root}/a b.md`, `${box.root}/c d.md`])

  expect(await annotate("./ notes.md")).toContain(`${FAILED}Ambiguous annotate arguments:`)
  expect(await annotate("gone.md")).toBe(`${FAILED}File not found: gone.md`)
  expect(await annotate("notes.md but no --require-approval")).toMatch(/^error: .*unknown flag/is)
  const handoff = await annotate("the aim doc")
  expect(handoff).toContain(`${FAILED}Could not resolve the arguments`)
  expect(handoff).not.toContain("If you are the agent")
  expect(await session.command("/plannotator-review --base nope")).toMatch(/^error: .*failed: Base ref not found: nope/)
  expect(await session.command("/plannotator-last")).toMatch(/^error: Plannotator \/plannotator-last failed: /)
  expect([openings(box).length, model.requests]).toEqual([6, []])

  await session.say("Look out")
  expect(model.requests.map(({ parts }) => parts.filter(({ kind }) => kind !== "system"))).toEqual([
    [{ kind: "user", text: "Look out" }]
  ])
  expect(model.requests[0].text).not.toMatch(/gone\.md|Plannotator/)
  expect(await session.command("/plannotator-last")).toContain("opened Reef ahead. (pn-")
  expect(await session.command("/plannotator-review")).toContain((await opening(box, 8)).url)
  expect(session.errors()).toEqual([])
})

test("the tool and a plain shell command open a review and return, and a failure is only their result", async () => {
  const [box, model] = [sandbox({ ...NOTES, "my notes.md": "# Mine\n" }), await piModel()]
  const session = await pi(box, model)
  const resultOf = async (tool: string, input: object) => {
    await session.say(calling(tool, input))
    return [session.failures().at(-1), lastResult(model).text]
  }
  const tool = (input: object) => resultOf("plannotator", input)
  const shell = (command: string) => resultOf("bash", { command })

  const blanks = { session: false, options: "", thread: null }
  const opened = await tool({ action: "annotate", target: "my notes.md", gate: true, ...blanks })
  expect(opened).toEqual([false, expect.stringContaining((await opening(box)).url)])
  expect(await tool({ action: "annotate", target: "please notes.md" })).toEqual([
    true,
    expect.stringMatching(/^File not found: please notes\.md/)
  ])
  expect(await tool({ action: "shout" })).toEqual([true, expect.stringMatching(/^Invalid plannotator call:/)])
  expect(await shell("plannotator annotate 'my notes.md' --gate --json")).toEqual(opened)
  expect(model.requests.at(-1).parts.findLast(({ kind }) => kind === "call").text).toContain('"plannotator annotate')
  expect(await shell("plannotator annotate gone.md")).toEqual([true, "File not found: gone.md"])
  expect(session.notices()).toEqual([])

  await (await person(await opening(box, 2))).approve()
  expect((await model.hears("The user approved.")).newText).toMatch(/^Plannotator: my notes\.md \(pn-\w+\)/)
  await session.settled(6)

  const strict = shell("plannotator annotate notes.md --gate --json --require-approval")
  await sending(await person(await opening(box, 3)), "Not yet")
  expect(await strict).toEqual([true, expect.stringMatching(/"decision":"annotated".*exited with code 1/s)])
})

test("a slash command's feedback gets the agent to answer and to open the next round", async () => {
  const [box, model] = [repository(NOTES), await piModel()]
  box.change({ "notes.md": "# Notes\n\nWe sail at noon.\n" })
  const session = await pi(box, model)
  await session.command("/plannotator-review --base HEAD")
  const reader = await person(await opening(box))
  await reader.comment("Which tide?")
  await sending(reader, "Which day?")
  const { newText } = await model.hears("Which day?")
  await session.settled(1)
  await session.say(calling("plannotator", replyCallIn(newText, { 1: "The ebb", 2: "Monday" })))
  expect(lastResult(model).text).toContain("Replied in threads 1, 2")
  await session.say(calling("plannotator", JSON.parse(reopeningIn(newText))))
  expect((await reader.reload()).request.round).toBe(2)
})

test("a run with no later turn has no tool, and its shell command waits for the verdict", async () => {
  const [box, model] = [sandbox(NOTES), await piModel()]
  const command = calling("bash", { command: "plannotator annotate notes.md" })
  const { child, exited } = startPi(box, model, ["--print", "/plannotator-annotate gone.md", command])
  child.stdin.end()
  const stderr = text(child.stderr)
  await sending(await person(await opening(box)), "At noon")
  await exited
  expect(lastResult(model).text).toContain("At noon")
  expect(model.requests[0].tools).not.toContain("plannotator")
  expect(await stderr).toContain("failed: File not found: gone.md")
})

test("the session answers a question during a turn, and keeps nothing of it", async () => {
  const turn = latch()
  const box = sandbox(NOTES)
  const model = await piModel(({ newText }) => {
    if (newText.includes("Which ship?")) return "She is the Petrel."
    return newText === "Take your time" ? turn.opened : undefined
  })
  const session = await pi(box, model, [], { PLANNOTATOR_AGENT_TOOL: "0" })
  await session.say("Our ship is called Petrel")
  await session.type("Take your time")
  await model.hears("Take your time")
  await session.command("/plannotator-annotate notes.md")

  const { until } = await asks(await person(await opening(box)), "session", "Which ship?")
  expect(await until()).toMatchObject({ state: "done", text: "She is the Petrel." })
  expect(model.told("Which ship?")).toMatchObject([{ tools: [], text: expect.stringContaining("called Petrel") }])
  turn.open()
  await session.settled(2)
  await session.say("Go on")
  expect(model.requests).toHaveLength(4)
  expect(model.requests[3].text).not.toMatch(/Which ship|She is the/)
  expect(model.requests[3].tools).not.toContain("plannotator")
})
