import * as Path from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { afterAll, describe, expect, test } from "vitest"
import { codex } from "../../src/domain/agents/plan/codex.ts"
import { copilot } from "../../src/domain/agents/plan/copilot.ts"
import { gemini } from "../../src/domain/agents/plan/gemini.ts"
import { planHook } from "../../src/hosts/cli/planHook.ts"
import { Environment } from "../../src/services/Environment.ts"
import { Settings } from "../../src/services/Settings.ts"
import { ReviewOpener } from "../../src/services/serving/ReviewOpener.ts"
import { sharingOneServer } from "../support/commands.ts"
import { byVerdict, FAILURES, NOTE } from "./support/cases.ts"
import { endingOf } from "./support/ending.ts"

const project = sharingOneServer(afterAll)
const PLAN = "# Sail\n"

/** The hosts on which silence means yes. Claude Code's hook is in `commandLine.test.ts`. */
const HOSTS = {
  Codex: {
    host: codex,
    event: { hook_event_name: "Stop", last_assistant_message: `<proposed_plan>\n${PLAN}</proposed_plan>` },
    approval: (notes?: string) => ({ systemMessage: notes }),
    denial: (reason: string) => ({ decision: "block", reason })
  },
  "Gemini CLI": {
    host: gemini,
    event: { hook_event_name: "BeforeTool", tool_name: "exit_plan_mode", tool_input: { plan_path: "plan.md" } },
    approval: (notes?: string) => ({ systemMessage: notes }),
    denial: (reason: string) => ({ decision: "deny", reason })
  },
  "Copilot CLI": {
    host: copilot,
    event: { toolName: "exit_plan_mode" },
    approval: (notes?: string) => ({ permissionDecision: "allow", additionalContext: notes }),
    denial: (reason: string) => ({ permissionDecision: "deny", permissionDecisionReason: reason })
  }
}

describe.each(Object.entries(HOSTS))("%s", (_, { host, event, approval, denial }) => {
  test("is denied with the reason, whatever fails once a plan is found", async () => {
    const withPlan = { ...host, planIn: () => ({ text: PLAN }), planIsInFile: undefined, planInTranscript: undefined }
    for (const failure of FAILURES.filter(({ _tag }) => _tag !== "NoPlan")) {
      const work = planHook([withPlan]).pipe(
        Effect.provide([Environment.layerProcess, Path.layer]),
        Effect.provideService(Settings, { switched: () => undefined } as never),
        Effect.provideService(ReviewOpener, { open: () => failure } as never)
      )
      const { exit, stdout } = await endingOf("plain", work, JSON.stringify(event))
      expect([exit, JSON.parse(stdout)], failure._tag).toEqual([0, denial(expect.stringContaining(failure.message))])
    }
  })

  test("is let through only by an approval", async () => {
    const answers = await byVerdict(async (give, n) => {
      const id = `session-${n}`
      const box = project({ "plan.md": PLAN, [`~/.copilot/session-state/${id}/plan.md`]: PLAN })
      const stdin = JSON.stringify({ ...event, session_id: id, sessionId: id })
      const review = await box.open(host === copilot ? ["copilot-plan"] : [], { stdin })
      await give(review)
      const { exit, stdout } = await review.done
      return [exit, JSON.parse(stdout)]
    })
    const undecided = [0, denial(expect.stringContaining("is not approved"))]
    expect(answers).toEqual({
      approval: [0, approval()],
      "approval with notes": [0, approval(expect.stringContaining(NOTE))],
      feedback: [0, denial(expect.stringContaining(NOTE))],
      "empty Done": undecided,
      Close: undecided
    })
  })
})
