import * as Path from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { afterAll, describe, expect, test } from "vitest"
import { HOOK_HOSTS } from "../../src/domain/agents/plan/hookHosts.ts"
import { forAgent } from "../../src/domain/errors/audience.ts"
import { modeOf } from "../../src/domain/review/request.ts"
import { planHook } from "../../src/hosts/cli/planHook.ts"
import { printVerdict } from "../../src/hosts/cli/verdict.ts"
import { Environment } from "../../src/services/Environment.ts"
import { Settings } from "../../src/services/Settings.ts"
import { ReviewOpener } from "../../src/services/serving/ReviewOpener.ts"
import { STRICT, sharingOneServer } from "../support/commands.ts"
import { byVerdict, FAILURES, NOTE } from "./support/cases.ts"
import { endingOf } from "./support/ending.ts"

const project = sharingOneServer(afterAll)

const eventOf = (session_id: string, hook_event_name = "PermissionRequest") =>
  JSON.stringify({ hook_event_name, session_id, tool_name: "ExitPlanMode", tool_input: { plan: "# Sail\n" } })

test.each(FAILURES.map((failure) => [failure._tag, failure] as const))("%s in every mode", async (tag, failure) => {
  const error = (exit: number) => ({ exit: tag === "WaitTimedOut" ? 3 : exit, stdout: "", stderr: forAgent(failure) })
  const plain = tag === "Handoff" ? { exit: 0, stdout: failure.forAgent, stderr: "" } : error(1)
  expect(failure.message.trim()).not.toBe("")
  expect(await endingOf("plain", failure)).toEqual(plain)
  expect(await endingOf("json", failure)).toEqual(error(1))
  expect(await endingOf("hook", failure)).toEqual(error(1))
  expect(await endingOf("strict", failure)).toEqual(error(2))

  const waiting = await endingOf("hook", printVerdict(failure, modeOf({ hook: true }), {}))
  expect([waiting.exit, JSON.parse(waiting.stdout)]).toEqual([0, { decision: "block", reason: failure.message }])

  const planning = planHook(HOOK_HOSTS).pipe(
    Effect.provide([Environment.layerProcess, Path.layer]),
    Effect.provideService(Settings, { switched: () => undefined } as never),
    Effect.provideService(ReviewOpener, { open: () => failure } as never)
  )
  expect(await endingOf("plain", planning, eventOf("failing"))).toEqual(plain)
})

const NO_FEEDBACK = "User reviewed the document and has no feedback."
const noted = expect.stringContaining(NOTE)
const starting = (heading: string) => expect.stringMatching(new RegExp(`^${heading}\n.*${NOTE}`, "s"))
const parsed = (stdout: string) => (stdout.startsWith("{") ? JSON.parse(stdout) : stdout.trimEnd())

describe("every verdict", () => {
  const printedBy = (...flags: Array<string>) =>
    byVerdict(async (give) => {
      const review = await project().open(["annotate", "plan.md", ...flags])
      const reader = await give(review)
      const { exit, stdout } = await review.done
      const isKept = !stdout.includes(NOTE) && JSON.stringify(await reader.reload()).includes(NOTE)
      return [exit, parsed(stdout), ...(isKept ? ["the note is kept"] : [])]
    })

  test("--gate", async () =>
    expect(await printedBy("--gate")).toEqual({
      approval: [0, "The user approved."],
      "approval with notes": [0, starting("# Approved with Notes")],
      feedback: [0, starting("# File Feedback")],
      "empty Done": [0, NO_FEEDBACK],
      Close: [0, ""]
    }))

  test("--json", async () => {
    const record = (fields: object) => [0, { id: expect.any(String), target: expect.any(String), ...fields }]
    expect(await printedBy("--gate", "--json")).toEqual({
      approval: record({ decision: "approved", annotationCount: 0 }),
      "approval with notes": record({ decision: "approved", feedback: noted, annotationCount: 1 }),
      feedback: record({ decision: "annotated", feedback: noted, annotationCount: 1 }),
      "empty Done": record({ decision: "annotated", feedback: NO_FEEDBACK, nothingToSend: true, annotationCount: 0 }),
      Close: record({ decision: "dismissed" })
    })
  })

  test("--hook", async () =>
    expect(await printedBy("--hook")).toEqual({
      approval: [0, ""],
      "approval with notes": [0, "", "the note is kept"],
      feedback: [0, { decision: "block", reason: noted }],
      "empty Done": [0, ""],
      Close: [0, ""]
    }))

  test("a strict gate", async () =>
    expect(await printedBy(...STRICT)).toEqual({
      approval: [0, { decision: "approved" }],
      "approval with notes": [0, { decision: "approved", feedback: noted }],
      feedback: [1, { decision: "annotated", feedback: noted }],
      "empty Done": [1, { decision: "annotated", feedback: NO_FEEDBACK }],
      Close: [1, { decision: "dismissed" }]
    }))

  test("the plan hook", async () => {
    const box = project()
    const answers = await byVerdict(async (give, n) => {
      const review = await box.open([], { stdin: eventOf(`session-${n}`) })
      await give(review)
      const { exit, stdout } = await review.done
      const { behavior, message } = parsed(stdout).hookSpecificOutput?.decision ?? {}
      const after = behavior === "allow" && (await box.run([], { stdin: eventOf(`session-${n}`, "PostToolUse") }))
      return [exit, behavior, after ? parsed(after.stdout).hookSpecificOutput?.additionalContext : message]
    })
    expect(answers).toEqual({
      approval: [0, "allow", undefined],
      "approval with notes": [0, "allow", starting("# Plan Approved with Notes")],
      feedback: [0, "deny", noted],
      "empty Done": [0, undefined, undefined],
      Close: [0, undefined, undefined]
    })
  })
})
