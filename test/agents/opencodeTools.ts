import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { PLANNING_HINT } from "../../src/domain/agents/builder.ts"
import { TOOL } from "../../src/domain/agents/tool.ts"
import { reopeningIn, replyCallIn } from "../support/nextSteps.ts"
import { calling, lastResult, sending } from "./support/obedient.ts"
import type { Stage } from "./support/opencodeStage.ts"

export const submitting = (step: string) => calling("submit_plan", { plan: `# Voyage\n\n1. ${step}\n` })

export const toolTests = (stage: Stage) => {
  const result = () => lastResult(stage.model).text

  describe("the tool", () => {
    test("opens one unsplit target, and reports a failure as its result alone", async () => {
      const session = await stage.session()
      const call = (input: object) => session.say(calling("plannotator", input)).then(result)
      expect(await call({ action: "annotate", target: "please notes.md" })).toContain("File not found: please notes.md")
      expect(await session.lastStatus()).toBe("error")
      expect(await call({ action: "list", colour: "red" })).toContain("Invalid plannotator call: list takes no")
      await call({ action: "annotate", target: `${stage.model.origin}/page.md` })
      expect([await session.lastStatus(), result()]).toEqual(["error", expect.not.stringContaining("fetch URL")])
      expect(stage.opened()).toEqual([])

      const answer = await call({ action: "annotate", target: "my notes.md", gate: null, options: {}, session: "" })
      const [{ id, url, target }] = stage.opened()
      expect([target, answer]).toEqual([join(stage.box.root, "my notes.md"), expect.stringContaining(url)])
      expect(await call({ action: "close", session: "all" })).toContain(`Closed ${id}`)
      expect(await session.notices()).toEqual([])
      const declared = (stage.model.requests[0].body.tools as Array<{ function: { name: string } }>).find(
        (tool) => tool.function.name === TOOL.name
      )
      expect(declared.function).toMatchObject({ parameters: TOOL.inputSchema })
    })

    test("answers and opens the next round as the feedback says", async () => {
      const { session, reader } = await stage.reviewing({ gate: true })
      await reader.comment("Which tide?")
      await sending(reader, "Which day?")
      const { newText } = await stage.heardOnce(reader, "Which day?")
      await session.say(calling("plannotator", replyCallIn(newText, { 1: "The ebb", 2: "Monday" })))
      expect(result()).toContain("Replied in threads 1, 2")
      await session.say(calling("plannotator", JSON.parse(reopeningIn(newText))))
      expect((await reader.reload()).request).toMatchObject({ round: 2 })
      await reader.approve()
      await stage.heardOnce(reader, "The user approved.")
    })
  })

  describe("the take-over", () => {
    test("gives an ordinary result and the later turn, in the shell's directory", async () => {
      const session = await stage.session()
      await session.say(stage.running("plannotator annotate notes.md --gate", { workdir: "sub" }))
      expect(stage.opened()).toMatchObject([{ target: join(stage.box.root, "sub/notes.md") }])
      expect([await session.lastStatus(), result()]).toEqual(["completed", expect.stringMatching(/^The review of/)])
      const reader = await stage.reader()
      await reader.approve()
      await stage.heardOnce(reader, "The user approved.")

      await session.say(stage.running("plannotator annotate gone.md"))
      expect([await session.lastStatus(), result()]).toEqual([
        "error",
        expect.stringContaining("File not found: gone.md")
      ])
    })

    test("obeys the person's rules on commands", async () => {
      stage.box.write("secret.md", "# Secret\n")
      const session = await stage.session()
      await session.say(stage.running("plannotator annotate secret.md"))
      expect([await session.lastStatus(), stage.opened()]).toEqual(["error", []])
    })

    test.each([
      ["a strict gate", () => stage.running("plannotator annotate notes.md --gate --json --require-approval")],
      ["a subagent's command", () => stage.delegating(stage.running("plannotator annotate notes.md --gate --json"))]
    ])("leaves %s to run as written", async (_, prompt) => {
      const turn = (await stage.session()).say(prompt())
      await (await stage.reader()).approve()
      await turn
      expect(stage.model.told('{"decision":"approved"')).toHaveLength(1)
    })
  })

  describe("submit_plan", () => {
    test.each(["plan", "architect"])(
      "keeps %s planning on feedback, and builds with an approval's notes",
      async (agent) => {
        const session = await stage.session(agent)
        const first = session.say(submitting("Sail."))
        const reader = await stage.reader()
        await expect.poll(() => stage.host.toasts[0]?.message).toContain(stage.opened()[0].url)
        await sending(reader, "row instead")
        await first
        expect(result()).toMatch(/not approved.*row instead/s)
        expect([await session.agent(), stage.model.requests.at(-1).text]).toEqual([
          agent,
          expect.stringContaining(PLANNING_HINT)
        ])

        const second = session.say(submitting("Row."))
        const again = await stage.reader(2)
        await again.comment("keep the old flag")
        await again.approve()
        await second
        const { tools, text } = await stage.heardOnce(again, "keep the old flag")
        expect(stage.opened()[1].url).toBe(stage.opened()[0].url)
        expect([await session.agent(), tools.includes("edit"), text.includes(PLANNING_HINT)]).toEqual([
          "build",
          true,
          false
        ])
        expect(stage.model.requests).toHaveLength(4)
      }
    )

    test("does not approve on a Close", async () => {
      const session = await stage.session("plan")
      const turn = session.say(submitting("Sail."))
      await (await stage.reader()).close()
      await turn
      expect([await session.agent(), result()]).toEqual(["plan", expect.stringContaining("not approved")])
    })

    test("that was interrupted gets its approval as a later turn", async () => {
      const session = await stage.session("architect")
      await session.type(submitting("Sail."))
      const reader = await stage.reader()
      await session.interrupt()
      await session.idle()
      await reader.comment("mind the reef")
      await reader.approve()
      expect((await stage.heardOnce(reader, "mind the reef")).tools).toContain("edit")
      expect(stage.model.requests).toHaveLength(2)
    })
  })
}
