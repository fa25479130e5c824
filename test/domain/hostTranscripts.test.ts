import { describe, expect, test } from "vitest"
import { codexMessages, planBeforeTurn, planOfTurn } from "../../src/domain/agents/transcripts/codex.ts"
import { copilotMessages } from "../../src/domain/agents/transcripts/copilot.ts"
import { geminiMessages } from "../../src/domain/agents/transcripts/gemini.ts"
import { jsonLines, rollout } from "../support/transcripts.ts"

const { event, turn, plan, said, ran } = rollout
const proposal = (text: string) => said("assistant", `Here.\n<proposed_plan>\n${text}\n</proposed_plan>`)

describe("Codex", () => {
  const planned = [turn("1"), said("user", "Plan"), plan("# One\n"), proposal("# One")]
  const refused = [...planned, said("user", "<hook_prompt>No.</hook_prompt>")]

  test.each([
    ["an item", [turn("1"), plan("# One\n")], "1", "# One"],
    ["the last block", [turn("1"), proposal("# One"), proposal("# Two")], "1", "# Two"],
    ["a block, with no turns recorded", [proposal("# One")], undefined, "# One"],
    ["an earlier turn's", [...planned, turn("2"), said("assistant", "Done.")], "2", undefined],
    ["a turn that is not recorded", planned, "2", undefined],
    ["a refused one", [...refused, said("assistant", "What now?")], "1", undefined],
    ["a revised one", [...refused, proposal("# Two")], "1", "# Two"],
    ["the person's", [turn("1"), said("user", "<proposed_plan>\nx\n</proposed_plan>")], "1", undefined],
    ["tags in a sentence", [said("assistant", "Use `<proposed_plan>x</proposed_plan>`.")], "1", undefined]
  ])("the plan of a turn: %s", (_, lines, id, expected) => expect(planOfTurn(jsonLines(...lines), id)).toBe(expected))

  test("only the prompt right after a plan looks for notes", () => {
    expect(planBeforeTurn(jsonLines(...planned), "2")).toBe("# One")
    expect(planBeforeTurn(jsonLines(...planned, turn("2")), "2")).toBe("# One")
    expect(planBeforeTurn(jsonLines(...planned, turn("2"), turn("3")), "3")).toBeUndefined()
  })

  test("messages leave out a turn that was taken back, and a plan's tags", () => {
    const undone = [turn("2"), said("assistant", "Undone."), event("thread_rolled_back", { num_turns: 1 })]
    expect(codexMessages(`${jsonLines(...planned, ...undone)}{"type":"resp`)).toEqual(["Here.\n# One"])
  })

  test("what is said on the way to `last` is no message, unless the agent runs it unasked", () => {
    const asked = [said("user", "$plannotator-last"), ran("cat plannotator-last/SKILL.md"), said("assistant", "On it.")]
    expect(codexMessages(jsonLines(said("assistant", "Oslo."), ...asked))).toEqual(["Oslo."])
    expect(codexMessages(jsonLines(...asked, ran("plannotator last"), said("assistant", "Fixed.")))).toEqual(["Fixed."])
    expect(codexMessages(jsonLines(said("user", "Way?"), said("assistant", "Oslo."), ran("plannotator last")))).toEqual(
      ["Oslo."]
    )
  })
})

test("Copilot CLI's messages leave out subagents and bare tool calls", () => {
  const message = (content: string, data = {}, more = {}) => ({
    type: "assistant.message",
    data: { content, ...data },
    ...more
  })
  const events = [
    message("Oslo."),
    message(""),
    message("A", { parentToolCallId: "1" }),
    message("B", {}, { agentId: "2" })
  ]
  expect(copilotMessages(jsonLines(...events))).toEqual(["Oslo."])
})

test("Gemini CLI's messages follow rewrites, rewinds and a new history", () => {
  const message = (id: string, content: unknown, type = "gemini") => ({ id, type, content })
  const lines = [
    message("0", "Replaced."),
    { $set: { messages: [message("1", [{ text: "Hmm", thought: true }, { text: "Oslo." }])] } },
    message("2", "Berg"),
    message("2", "Bergen."),
    message("3", "A hook's notice", "info"),
    message("4", [{ text: "And then?" }], "user"),
    message("5", "Undone."),
    { $rewindTo: "4" },
    { $set: { lastUpdated: "now" } }
  ]
  expect(geminiMessages(jsonLines(...lines))).toEqual(["Oslo.", "Bergen."])
})

test.each([codexMessages, copilotMessages, geminiMessages])("other text is no transcript", (read) =>
  expect(read("# Notes\n")).toBeUndefined()
)
