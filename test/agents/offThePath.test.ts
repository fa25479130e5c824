import { cpSync, rmSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, describe, expect, test } from "vitest"
import { hostProgram } from "../../scripts/ensure-hosts.mjs"
import { person } from "../support/person.ts"
import { DIST, type Sandbox, sandbox } from "../support/sandbox.ts"
import { anthropic } from "./support/anthropic.ts"
import { claude, claudeProgram } from "./support/claude.ts"
import { planner } from "./support/claudePlanner.ts"
import { HOOK_HOSTS } from "./support/hookHosts.ts"
import { hostEnvironment, opening } from "./support/hostEnvironment.ts"
import { type Block, scriptedModel } from "./support/model.ts"

const LONG = { timeout: 240_000 }
const PLAN = "# Voyage\n\nSail at dawn."
const GONE = "Plannotator cannot be started"

/** As after `nvm use`: the installation is still there, and no shell finds it. `uninstall` then takes it away. */
const afterNodeSwitch = () => {
  const box = sandbox()
  hostEnvironment(box)
  rmSync(join(box.parent, "bin/plannotator"))
  const dist = join(box.parent, "installed")
  cpSync(DIST, dist, { recursive: true })
  const run: Sandbox["run"] = (args, options) => box.run(args, { ...options, dist })
  return { box: { ...box, run }, uninstall: () => rmSync(dist, { recursive: true }) }
}

const submittedPlan = async (box: Sandbox) => {
  for (let n = 1; ; n++) {
    const reader = await person(await opening(box, n))
    if (reader.view.request.gate) return reader
  }
}

describe.each(Object.entries(HOOK_HOSTS))("%s", (name, host) => {
  beforeAll(() => void [name, "tmux"].map(hostProgram))

  test("a plan is reviewed off the PATH, and once Plannotator is gone only the plan says so", LONG, async () => {
    const plans = { "Plan a voyage": PLAN, "Plan another": "# Another\n\nSail at noon." }
    let moves: Array<Block> = []
    const model = await scriptedModel(host.wire, (request) => {
      if (request.tools.length === 0) return undefined
      const plan = Object.entries(plans).find(([cue]) => request.newText.includes(cue))?.[1]
      if (plan) moves = host.submit(plan, request)
      if (request.newText.includes("Say hello")) return "Ahoy there."
      return request.newText.includes("Too early.") ? "I will think." : moves.shift()
    })
    const { box, uninstall } = afterNodeSwitch()
    const session = await host.start(box, model.origin, true)
    await session.type("Plan a voyage")
    const reader = await submittedPlan(box)
    await reader.comment("Too early.", { quote: "dawn" })
    await reader.send()
    await session.shows("I will think.")
    if (name === "codex") await session.answer(host.dialog, "Escape")

    uninstall()
    await session.type("Say hello")
    await session.shows("Ahoy there.")
    await session.type("Plan another")
    if (name === "codex") {
      await session.shows(host.dialog)
      expect(session.screen().split("This plan was not reviewed")).toHaveLength(2)
      return
    }
    const { parts } = await model.hears(GONE)
    const results = parts.filter(({ kind }) => kind === "result").slice(-2)
    expect(results.map(({ text }) => /cannot be started|block|denied|error/i.test(text))).toEqual([false, true])
    expect(session.screen()).not.toContain(host.dialog)
  })
})

describe("claude", () => {
  beforeAll(() => void claudeProgram())

  test("the mod's command and the agent's own shell work off the PATH", LONG, async () => {
    const { box } = afterNodeSwitch()
    await box.run(["setup", "claude"])
    const model = await scriptedModel(anthropic, ({ tools, newText }) =>
      tools.includes("Bash") && newText.includes("Which version")
        ? { tool: "Bash", input: { command: "plannotator --version" } }
        : undefined
    )
    const session = claude(box, model, { plugin: false, args: ["--allowedTools", "Bash(plannotator:*)"] })
    box.write("notes.md", PLAN)
    await session.say("/plannotator-annotate notes.md")
    const reader = await person(await opening(box))
    await reader.comment("Too early.")
    await reader.send()
    await model.hears("Too early.")
    session.type("Which version?")
    await model.hears("plannotator 0.")
  })

  test("a plan is reviewed off the PATH, and refused once Plannotator is gone", LONG, async () => {
    const { box, uninstall } = afterNodeSwitch()
    await box.run(["setup", "claude"])
    const model = await scriptedModel(anthropic, planner(PLAN, "# Another\n"))
    const session = claude(box, model, { plugin: false, mode: "plan" })
    session.type("Plan a voyage")
    const reader = await submittedPlan(box)
    uninstall()
    await reader.comment("Too early.")
    await reader.send()
    expect((await model.hears(GONE)).news).toContainEqual(
      expect.objectContaining({ tool: "ExitPlanMode", isError: true })
    )
  })
})
