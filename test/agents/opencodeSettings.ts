import { spawn } from "node:child_process"
import { once } from "node:events"
import { rmSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, onTestFinished, test } from "vitest"
import { person } from "../support/person.ts"
import { sandbox } from "../support/sandbox.ts"
import { submitting } from "./opencodeTools.ts"
import { opening } from "./support/hostEnvironment.ts"
import { scriptedModel } from "./support/model.ts"
import { NOTES, obeying } from "./support/obedient.ts"
import { openai } from "./support/openai.ts"
import { openCode, openCodeLaunch } from "./support/opencode.ts"
import type { Stage } from "./support/opencodeStage.ts"

export const settingTests = ({ version }: Stage) =>
  describe("in a host of its own", { timeout: 120_000 }, () => {
    test("the tool can be off, a builder is not guessed, and a missing command is a failure like any other", async () => {
      const [box, model] = [sandbox(NOTES), await scriptedModel(openai, obeying())]
      const config = { default_agent: "plan", [version === 2 ? "agents" : "agent"]: { writer: { mode: "primary" } } }
      const host = await openCode(version, box, model, { config, env: { PLANNOTATOR_AGENT_TOOL: "0" } })
      // Off the PATH, the launcher is all that starts it.
      rmSync(join(box.parent, "bin/plannotator"))
      try {
        const session = await host.newSession()
        const turn = session.say(submitting("Sail."))
        await (await person(await opening(box))).approve()
        await turn
        await expect.poll(async () => (await session.notices()).join()).toContain("it could be any of build, writer")
        expect(model.requests.map(({ tools }) => tools.includes("plannotator"))).toEqual([false, false])
        expect(model.requests[1].newText).toMatch(/^[^\n]*approved/i)

        rmSync(join(box.home, ".config/opencode/plannotator/bin/plannotator"))
        await session.command("annotate", "notes.md")
        await expect
          .poll(async () => (await session.notices()).join())
          .toContain("/plannotator-annotate failed: The `plannotator` command could not be run")
      } finally {
        await host.stop()
      }
    })

    test("`opencode run` has no later turn, so the shell command waits for the verdict", async () => {
      const command = "plannotator annotate notes.md --gate"
      const model = await scriptedModel(openai, ({ newText, tools }) =>
        newText.includes("Ahoy") && tools.length > 0
          ? { tool: version === 2 ? "shell" : "bash", input: { command } }
          : undefined
      )
      const box = sandbox(NOTES)
      const { program, ...where } = openCodeLaunch(version, box, model)
      const child = spawn(program, ["run", ...(version === 2 ? ["--standalone"] : []), "Ahoy"], {
        ...where,
        stdio: "ignore"
      })
      onTestFinished(() => void child.kill())
      const exited = once(child, "exit")
      await expect.poll(() => model.requests.length, { timeout: 90_000 }).toBeGreaterThan(0)
      await (await person(await opening(box))).approve()
      const { news, tools } = await model.hears("The user approved.")
      expect([news[0].kind, tools.includes("plannotator"), await exited]).toEqual(["result", false, [0, null]])
    })
  })
