import { describe, expect, test } from "vitest"
import { asks } from "../support/asking.ts"
import { untilClaimed } from "./support/hostEnvironment.ts"
import { calling, sending } from "./support/obedient.ts"
import type { Stage } from "./support/opencodeStage.ts"
import { unrecord } from "./support/unrecord.ts"

export const deliveryTests = (stage: Stage) => {
  describe("the later turn", () => {
    test("comes to its own conversation and agent, after a new one was started", async () => {
      const { session, reader } = await stage.reviewing({}, "architect")
      const other = await stage.session()
      await other.say("Go south")
      await sending(reader, "batch A")
      const { newText, text, tools } = await stage.heardOnce(reader, "batch A")
      expect(newText).toContain(`Plannotator: notes.md (${stage.opened()[0].id})`)
      expect([text.includes("end your turn now"), text.includes("Go south")]).toEqual([true, false])
      expect([await session.agent(), tools.includes("edit")]).toEqual(["architect", false])
      expect(JSON.stringify(await other.history())).not.toContain("batch A")
    })

    test("waits for the end of a running turn", async () => {
      const { session, reader } = await stage.reviewing()
      await session.type("Think hard")
      await stage.model.hears("Think hard")
      await untilClaimed(stage.box, () => sending(reader, "batch A"))
      expect([stage.model.told("batch A"), (await reader.reload()).uncollected]).toEqual([[], true])
      stage.thinking.open()
      await stage.heardOnce(reader, "batch A")
    })

    test("on a subagent's review goes to the conversation that started it", async () => {
      const session = await stage.session()
      await session.say(stage.delegating(calling("plannotator", { action: "annotate", target: "notes.md" })))
      expect(stage.model.told("end your turn now")[0].tools).not.toContain("submit_plan")
      const reader = await stage.reader()
      await sending(reader, "batch A")
      await stage.heardOnce(reader, "batch A")
      expect(JSON.stringify(await session.history())).toContain("batch A")
    })

    test("comes after a restart, and an earlier one does not come again, though it was never recorded", async () => {
      const { session, reader } = await stage.reviewing()
      await sending(reader, "batch A")
      await stage.heardOnce(reader, "batch A")
      await session.idle()
      await stage.host.stop("SIGKILL")
      await unrecord(stage.box, stage.opened()[0].id)
      await sending(reader, "batch B")
      await stage.start()
      Object.assign(session, stage.host.sessionOf(session.id))
      const { text } = await stage.heardOnce(reader, "batch B")
      expect(text.split("## Still open")[0].match(/batch A/g)).toHaveLength(1)
    }, 120_000)
  })

  test("Ask answers from the conversation, also during a turn, and leaves no trace in it", async () => {
    const { session, reader } = await stage.reviewing()
    await session.command("annotate", "gone.md")
    await session.type("Think hard")
    await stage.model.hears("Think hard")
    expect(await (await asks(reader, "session", "Why at dawn?")).until()).toMatchObject({
      state: "done",
      text: "Because of the tide."
    })
    const [{ text }] = stage.model.told("Why at dawn?")
    expect(text).toContain("end your turn now")
    expect(text).not.toMatch(/gone\.md|a notice/)
    stage.thinking.open()
    await session.idle()
    expect(JSON.stringify(await session.history())).not.toMatch(/Why at dawn|the tide/)
    expect(await stage.host.call("GET", "/session")).toHaveLength(1)
  })
}
