import { randomUUID } from "node:crypto"
import { chmodSync } from "node:fs"
import { dirname, join } from "node:path"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { forAgent } from "../../src/domain/errors/audience.ts"
import { failureReply } from "../../src/domain/protocol/envelope.ts"
import { reviewIn } from "../layers/pluginHost.ts"
import { DIST, lastingSandbox, sandbox } from "../support/sandbox.ts"
import { byVerdict, FAILURES, NOTE } from "./support/cases.ts"
import { claudeMod } from "./support/claudeMod.ts"
import { withOnlyVariables } from "./support/environment.ts"
import { openCode1, openCode2 } from "./support/openCode.ts"
import { pi } from "./support/pi.ts"
import { type Loader, recording } from "./support/plugin.ts"

const HOSTS = { "Claude's mod": claudeMod, "OpenCode 1": openCode1, "OpenCode 2": openCode2, Pi: pi }

const owner = lastingSandbox({ "~/bin/plannotator": { symlink: join(DIST, "plannotator.cjs") } })
afterAll(owner.dispose)
const PATH = [join(owner.home, "bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":")
withOnlyVariables({ PATH, HOME: owner.home, PLANNOTATOR_DATA_DIR: owner.dataDir, PLANNOTATOR_BROWSER: "none" })

const started = async (load: Loader, cwd: string) => {
  const record = recording()
  const plugin = await load(record, randomUUID(), cwd)
  onTestFinished(async () => void (await plugin.quit()))
  return { record, plugin }
}

/** No words can make the real command fail in every way. This one reads none, and gives the answer that it was set. */
const failingCommand = () => {
  const box = sandbox()
  chmodSync(box.write("plannotator", `#!/bin/sh\nexec cat '${box.root}/answer'\n`), 0o755)
  process.env.PATH = `${box.root}:${PATH}`
  onTestFinished(() => void Object.assign(process.env, { PATH }))
  return (failure: (typeof FAILURES)[number]) => box.write("answer", failureReply(failure))
}

const holding = (...parts: Array<string>) => expect.stringMatching(new RegExp(parts.join(".*"), "s"))

describe.each(Object.entries(HOSTS))("%s", (_, load) => {
  test("shows a command's every failure to the person alone, and gives a call's to the model alone", async () => {
    const failWith = failingCommand()
    const { record, plugin } = await started(load, owner.root)
    const heard = () => ({ shown: record.shown.splice(0), turns: record.turns.splice(0) })
    for (const failure of FAILURES) {
      failWith(failure)
      await plugin.slash("plannotator-annotate", "notes.md")
      if (failure._tag === "Handoff" && load === claudeMod) {
        await vi.waitUntil(() => record.turns.length > 0)
        expect(heard()).toEqual({ shown: [holding("agent")], turns: [expect.stringContaining(failure.forAgent)] })
      } else {
        // Claude Code puts the plugin's name in front.
        const shown = [`${load === claudeMod ? "" : "Plannotator "}/plannotator-annotate failed: ${failure.message}`]
        expect(heard(), failure._tag).toEqual({ shown, turns: [] })
      }

      const error = { isError: true, text: forAgent(failure) }
      expect(await plugin.tool({ action: "annotate", target: "notes.md" }), failure._tag).toEqual(error)
      expect(await plugin.shell("plannotator annotate notes.md"), failure._tag).toEqual(error)
      const refusal = { isError: true, text: `${error.text}\n\nThe plan is not approved.` }
      if (plugin.submitPlan) expect(await plugin.submitPlan("# Sail"), failure._tag).toEqual(refusal)
      expect(record, failure._tag).toEqual(recording())
    }
  })

  test("makes one later turn of a verdict that has something for the agent", async () => {
    const box = sandbox()
    const { record, plugin } = await started(load, box.root)
    const outcomes = await byVerdict(async (give, n) => {
      box.write(`my notes ${n}.md`, "# Notes\n")
      await plugin.slash("plannotator-annotate", `"my notes ${n}.md" please --gate`)
      const review = reviewIn({ text: record.shown.find((text) => text.includes(`my notes ${n}.md (`)) })
      await give(review)
      return review.id
    })
    const isOwed = async () => (await plugin.tool({ action: "list" })).text.includes("once you end your turn")
    await expect.poll(async () => record.turns.length >= 3 && !(await isOwed()), { timeout: 40_000 }).toBe(true)
    const turnsOf = (id: string) =>
      record.turns.filter((text) => new RegExp(`^Plannotator: .*\\(${id}\\)\n`).test(text))
    expect(Object.fromEntries(Object.entries(outcomes).map(([verdict, id]) => [verdict, turnsOf(id)]))).toEqual({
      approval: [holding("\n\nThe user approved\\.$")],
      "approval with notes": [holding("# Approved with Notes", NOTE)],
      feedback: [holding("\\)\n\n# File Feedback", NOTE)],
      "empty Done": [],
      Close: []
    })
    expect([record.turns.length, record.shown.length]).toEqual([3, 5])
  })
})

test.each(Object.entries(HOSTS).filter(([, load]) => load !== claudeMod))(
  "%s moves on to building only after an approval, and gives a plan's verdict as the call's result",
  async (_, load) => {
    const outcomes = await byVerdict(async (give) => {
      const { record, plugin } = await started(load, owner.root)
      const call = plugin.submitPlan("# Sail\n")
      await give(reviewIn({ text: await vi.waitUntil(() => record.shown[0], 40_000) }))
      const { isError, text } = await call
      expect([isError, record.turns]).toEqual([false, []])
      return [record.isBuilding, text]
    })
    expect(outcomes).toEqual({
      approval: [true, "The user approved the plan."],
      "approval with notes": [true, holding("^# Plan Approved with Notes", NOTE)],
      feedback: [false, holding("was not approved", NOTE)],
      "empty Done": [false, holding("is not approved")],
      Close: [false, holding("is not approved")]
    })
  }
)
