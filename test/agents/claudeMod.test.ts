import { spawn } from "node:child_process"
import { once } from "node:events"
import { beforeAll, describe, expect, onTestFinished, test } from "vitest"
import { person } from "../support/person.ts"
import { repository } from "../support/repository.ts"
import { sandbox } from "../support/sandbox.ts"
import { claude, claudeArguments, claudeEnvironment, claudeProgram } from "./support/claude.ts"
import { opening, openings } from "./support/hostEnvironment.ts"
import {
  annotating,
  calling,
  collected,
  lastResult,
  NOTES,
  obedientModel,
  running,
  sending,
  TOOL,
  timesHeard
} from "./support/obedient.ts"

beforeAll(() => void claudeProgram())

const rules = (permissions: object) => ({ args: ["--settings", JSON.stringify({ permissions })] })
const ALLOWED = rules({ allow: ["Bash"] })

describe("the tool", () => {
  test("returns at once, and an approval with a note comes as a later turn", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    const session = claude(box, model)
    await session.say("Ahoy")
    expect(box.hasServer()).toBe(false)
    await session.say(annotating("notes.md", { gate: true }))
    const review = await opening(box)
    expect(lastResult(model)).toMatchObject({ isError: false, text: expect.stringContaining(review.url) })
    expect(lastResult(model).text).toContain("end your turn")

    const reader = await person(review)
    await reader.comment("keep the old flag", { quote: "dawn" })
    await reader.approve()
    const { newText } = await model.hears(`Plannotator: notes.md (${review.id})`)
    expect(newText).toMatch(/# Approved with Notes[\s\S]*keep the old flag/)
    await collected(reader)
    expect(timesHeard(model, "keep the old flag")).toBe(1)
  })

  test("reports failures as its result, finds ~, lists and closes, and lets the host exit", async () => {
    const [box, model] = [sandbox({ ...NOTES, "~/p.md": "# P\n" }), await obedientModel()]
    const session = claude(box, model)
    await session.say(annotating("please notes.md"))
    expect(lastResult(model)).toMatchObject({ isError: true, text: expect.stringContaining("File not found: please") })
    await session.say(annotating("notes.md", { wait: true }))
    expect(lastResult(model)).toMatchObject({
      isError: true,
      text: expect.stringContaining("Invalid plannotator call:")
    })
    await session.say(annotating("~/p.md"))
    const { id, target } = await opening(box)
    expect(target).toBe(`${box.home}/p.md`)
    await session.say(calling(TOOL, { action: "list" }))
    expect(lastResult(model).text).toContain(`p.md (${id}): waiting for the person`)
    await session.say(calling(TOOL, { action: "close", session: id }))
    expect(lastResult(model).text).toContain(`Closed ${id}`)
    await session.quit()
    expect(model.told("Plannotator: p.md")).toEqual([])
    expect(session.events.filter(({ subtype }) => subtype?.startsWith("ui_"))).toEqual([])
  })

  test("replies to a comment in its thread", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    const session = claude(box, model)
    await session.say(annotating("notes.md"))
    const review = await opening(box)
    await sending(await person(review), "Why dawn?")
    await session.event(({ type }) => type === "result", 2)
    await session.say(calling(TOOL, { action: "reply", session: review.id, thread: 1, text: "The tide." }))
    expect(lastResult(model).isError).toBe(false)
    const [thread] = JSON.parse((await box.run(["comments", review.id, "--json"])).stdout)
    expect(thread.replies).toEqual([{ author: "agent", body: "The tide." }])
  })

  test("asks before it fetches a URL, and where a rule says so", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    for (const [target, options] of [
      [`${model.origin}/page.md`, {}],
      ["notes.md", rules({ ask: [TOOL] })]
    ] as const) {
      const session = claude(box, model, options)
      session.type(annotating(target))
      ;(await session.dialog(TOOL)).deny(`Not ${target}`)
      await model.hears(`Not ${target}`)
    }
    expect(openings(box)).toEqual([])
  })
})

describe("the commands", () => {
  test("open without a turn, and show a failure to the person alone", async () => {
    const [box, model] = [repository({ "bob's notes.md": "# Notes\n" }), await obedientModel(() => "Reef ahead.")]
    box.change({ "new.ts": "export {}\n" })
    const session = claude(box, model)
    const shown = async (line: string) => String((await session.say(line)).result)
    expect(await shown("/plannotator-annotate gone.md")).toContain(
      "/plannotator-annotate failed: File not found: gone.md"
    )
    expect(await shown("/plannotator-annotate bob's notes.md")).toContain((await opening(box)).url)
    expect(await shown("/plannotator-review --base nope")).toContain("failed: Base ref not found: nope")
    expect(await shown("/plannotator-review")).toContain((await opening(box, 2)).url)
    expect(model.requests).toEqual([])

    await sending(await person(await opening(box, 2)), "name it better")
    const { text } = await model.hears("name it better")
    expect(text).toContain("# Code Review Feedback")
    expect(text).not.toContain("File not found")
  })

  test("hand words that name nothing to the agent", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    const session = claude(box, model)
    await session.say("/plannotator-annotate the aim doc")
    const { newText } = await model.hears("If you are the agent reading this")
    expect(newText).toMatch(/The person ran \/plannotator-annotate\.\n\nCould not resolve .* the aim doc/)
    expect(session.events.filter(({ subtype }) => subtype === "ui_log")).toEqual([])
  })

  test("last opens this conversation's message, with another in the same project", async () => {
    const box = sandbox()
    const model = await obedientModel(({ text }) => (text.includes("Go north") ? "North it is." : "South it is."))
    const [mine, other] = [claude(box, model), claude(box, model)]
    await mine.say("Go north")
    await other.say("Go south")
    await mine.say("/plannotator-last")
    await sending(await person(await opening(box)), "why there?")
    const { newText, text } = await model.hears("why there?")
    expect(newText).toContain("Plannotator: North it is.")
    expect(text).not.toContain("Go south")
  })
})

describe("the take-over", () => {
  test("gives a normal Bash result and the later turn, in the shell's directory", async () => {
    const [box, model] = [sandbox({ "INDEX.html": "<p>Top", "site/INDEX.html": "<p>Site" }), await obedientModel()]
    const session = claude(box, model, ALLOWED)
    await session.say(running("plannotator annotate gone.md"))
    expect(lastResult(model)).toMatchObject({ isError: true, text: expect.stringContaining("File not found: gone.md") })
    await session.say(running("cd site"))
    await session.say(running("plannotator annotate INDEX.html --gate --json"))
    const review = await opening(box)
    expect(review.target).toBe(`${box.root}/site/INDEX.html`)
    expect(lastResult(model)).toMatchObject({ tool: "Bash", isError: false, text: expect.stringContaining(review.url) })
    await (await person(review)).approve()
    await model.hears(`Plannotator: INDEX.html (${review.id})\n\nThe user approved.`)
  })

  test("leaves the person's deny rule standing", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    await claude(box, model, rules({ deny: ["Bash(plannotator:*)"] })).say(running("plannotator annotate notes.md"))
    expect(lastResult(model)).toMatchObject({ isError: true, text: expect.stringContaining("denied") })
    expect(openings(box)).toEqual([])
  })

  const COMMAND = "plannotator annotate notes.md --gate --json"
  const subagent = { description: "Review", subagent_type: "general-purpose", prompt: running(COMMAND) }

  /** The real command blocks, and prints its own record. */
  const expectAsWritten = async (box, model) => {
    const reader = await person(await opening(box))
    await reader.approve()
    await model.hears('{"decision":"approved"')
    expect([...model.told("end your turn now"), ...model.told("Plannotator: notes.md")]).toEqual([])
  }

  test.each([
    ["a strict gate", running(`${COMMAND} --require-approval`), {}],
    ["a subagent's command", calling("Agent", subagent), {}],
    ["any command with the mod off", running(COMMAND), { PLANNOTATOR_CLAUDE_MOD: "0" }]
  ])("runs %s as written", async (_, prompt, env) => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    claude(box, model, { ...ALLOWED, env }).type(prompt)
    await expectAsWritten(box, model)
    expect(model.requests[0].tools.includes(TOOL)).toBe(!("PLANNOTATOR_CLAUDE_MOD" in env))
  })

  test("runs a one-shot run's command as written", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    const child = spawn(claudeProgram(), ["-p", running(COMMAND), ...claudeArguments(box, ALLOWED)], {
      cwd: box.root,
      env: claudeEnvironment(box, model),
      stdio: "ignore"
    })
    const exited = once(child, "exit")
    onTestFinished(() => void child.kill("SIGKILL"))
    await expectAsWritten(box, model)
    expect(model.requests[0].tools).not.toContain(TOOL)
    await exited
  })

  test("stays when only the tool is turned off", async () => {
    const [box, model] = [sandbox(NOTES), await obedientModel()]
    await claude(box, model, { ...ALLOWED, env: { PLANNOTATOR_AGENT_TOOL: "0" } }).say(running(COMMAND))
    expect(lastResult(model).text).toContain("end your turn now")
    expect(model.requests[0].tools).not.toContain(TOOL)
  })
})
