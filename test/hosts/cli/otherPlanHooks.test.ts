import { randomUUID } from "node:crypto"
import { join } from "node:path"
import { afterAll, describe, expect, test } from "vitest"
import { expectFailure, sharingOneServer } from "../../support/commands.ts"
import { person } from "../../support/person.ts"
import type { Sandbox } from "../../support/sandbox.ts"
import { jsonLines, rollout } from "../../support/transcripts.ts"

// The hosts on which silence means yes. Each puts a plan where that host keeps it, and gives its events.

const project = sharingOneServer(afterAll)

const codex = (box: Sandbox, plan: string, session_id = randomUUID()) => {
  const transcript_path = box.write(`${session_id}.jsonl`, jsonLines(rollout.turn("1"), rollout.plan(plan)))
  const event = { session_id, transcript_path, hook_event_name: "Stop", turn_id: "1" }
  const after = { ...event, hook_event_name: "UserPromptSubmit", turn_id: "2" }
  return { args: [], event, after, unrelated: { ...event, turn_id: "2" } }
}

const gemini = (box: Sandbox, plan: string | Buffer, session_id = randomUUID()) => {
  box.write(`~/.gemini/tmp/root/${session_id}/plans/sail.md`, plan)
  const event = {
    session_id,
    transcript_path: join(box.home, ".gemini/tmp/root/chats/session.jsonl"),
    hook_event_name: "BeforeTool",
    tool_name: "exit_plan_mode",
    tool_input: { plan_filename: "sail.md" }
  }
  const after = { ...event, hook_event_name: "AfterTool" }
  const tool_response = { returnDisplay: { filePath: join(box.root, "plan.md") } }
  return { args: [], event, after, unrelated: { ...after, tool_name: "write_file", tool_response } }
}

const copilot = (box: Sandbox, plan: string | Buffer, sessionId = randomUUID()) => {
  box.write(`~/.copilot/session-state/${sessionId}/plan.md`, plan)
  const event = { sessionId, toolName: "exit_plan_mode", toolArgs: '{"summary":"Sail."}' }
  return { args: ["copilot-plan"], event, unrelated: { ...event, toolName: "bash" } }
}

const saying = (words: string) => expect.stringContaining(words)
const stdinOf = (event: object) => ({ stdin: JSON.stringify(event) })

test.each([
  ["Codex", codex],
  ["Gemini CLI", gemini]
])("on %s the later event ends no review, and hands over an approval's notes once", async (_, host) => {
  const box = project()
  const { event, after } = host(box, "# Sail\n")
  const review = await box.open([], stdinOf(event))
  expect(await box.run([], stdinOf(after))).toMatchObject({ exit: 0, stdout: "" })
  const reader = await person(review)
  await reader.comment("Bring rope.")
  await reader.approve()
  await review.done
  expect((await reader.reload()).uncollected).toBe(true)
  const { hookSpecificOutput } = JSON.parse((await box.run([], stdinOf(after))).stdout)
  expect(hookSpecificOutput).toEqual({ hookEventName: after.hook_event_name, additionalContext: saying("Bring rope.") })
  expect(await box.run([], stdinOf(after))).toMatchObject({ exit: 0, stdout: "" })
})

describe.each([
  ["Codex", codex, (reason) => ({ decision: "block", reason })],
  ["Gemini CLI", gemini, (reason) => ({ decision: "deny", reason })],
  ["Copilot CLI", copilot, (permissionDecisionReason) => ({ permissionDecision: "deny", permissionDecisionReason })]
] as const)("%s", (_, host, denial) => {
  test("a failure to open or to wait denies, and another event is passed in silence", async () => {
    const box = project()
    const { args, event, unrelated } = host(box, "# Sail\n")
    const broken = await box.run(args, { ...stdinOf(event), env: { PLANNOTATOR_DATA_DIR: join(box.root, "plan.md") } })
    expect([broken.exit, JSON.parse(broken.stdout)]).toEqual([0, denial(saying("could not be reviewed"))])

    const review = await box.open(args, stdinOf(event))
    await person(review)
    review.child.kill("SIGTERM")
    expect(JSON.parse((await review.done).stdout)).toEqual(denial(saying("interrupted")))

    expect(await box.run(args, stdinOf(unrelated))).toEqual({ exit: 0, stdout: "", stderr: "" })
  })
})

test.each([
  ["Gemini CLI", gemini],
  ["Copilot CLI", copilot]
])("on %s, a file that is not UTF-8 denies, and an empty one is no plan", async (_, host) => {
  const box = project()
  const run = ({ args, event }) => box.run(args, stdinOf(event))
  expect((await run(host(box, Buffer.from("# Sail", "utf16le")))).stdout).toMatch(/"deny".*Not UTF-8/)
  expectFailure(await run(host(box, "\n")), 1, "No plan content in hook event")
})

test("Gemini CLI's plan may be named by its path", async () => {
  const box = project()
  const tool_input = { plan_path: join(box.root, "plan.md") }
  const review = await box.open([], stdinOf({ tool_name: "exit_plan_mode", tool_input }))
  expect(review.target).toBe(tool_input.plan_path)
})

test.each([
  ["Gemini CLI", gemini],
  ["Copilot CLI", copilot]
])("on %s, which goes on with the plan's file, Approve first shows a change to that file", async (_, host) => {
  const box = project()
  const { args, event } = host(box, "# Sail\n")
  const review = await box.open(args, stdinOf(event))
  const reader = await person(review)
  await reader.comment("Bring rope.", { quote: "Sail" })
  box.write(String(review.target), "# Sail\n\nSink the ship.\n")
  await expect(reader.approve()).rejects.toMatchObject({ tag: "OutOfDate" })
  const { documents } = await reader.reload()
  expect(await reader.call("text", { hash: documents[0].hash })).toContain("Sink the ship.")
  await reader.approve()
  expect((await review.done).stdout).toMatch(/Approved with Notes.*Bring rope/)
})
