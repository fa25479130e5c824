import * as Effect from "effect/Effect"
import { type Collector, closedResult, listResult, openedResult, repliedResult } from "../../domain/agents/results.ts"
import { takeOver } from "../../domain/agents/takeOver.ts"
import { readToolCall, type ToolCall, wordsOf } from "../../domain/agents/tool.ts"
import { forAgent } from "../../domain/errors/audience.ts"
import { defectsAsFailures, type Failure } from "../../domain/errors/Failure.ts"
import { Acknowledged, Closed, Listed, type OpenedReview } from "../../domain/protocol/pluginProtocol.ts"
import { type Caller, Launcher } from "./Launcher.ts"
import { PluginClient } from "./PluginClient.ts"

export interface ToolResult {
  readonly isError: boolean
  readonly text: string
}

/** The shell in which the agent is about to run a command. `cwd` has to follow its `cd`. */
export interface Shell extends Caller {
  readonly isSubagent: boolean
  /** The run is known to have no later turn. */
  readonly isOneShot: boolean
}

/** The call that a shell's command amounts to, or nothing if it has to run as written. */
export const takenOverCall = (shell: Shell, command: string): ToolCall | undefined =>
  shell.isSubagent || shell.isOneShot ? undefined : takeOver(command)

/** Carries out a call, and gives the text of its result. */
export const callPerformer =
  (client: Pick<PluginClient, "send">, launcher: Pick<Launcher, "open" | "openLast">, collector: Collector) =>
  ({ conversation, cwd }: Caller, call: ToolCall): Effect.Effect<string, Failure> => {
    const opened = (review: OpenedReview): string => openedResult(review, collector)
    switch (call.action) {
      case "annotate":
      case "review": {
        const op = call.action === "annotate" ? "open" : "review"
        const wording = { words: wordsOf(call.target) }
        return Effect.map(launcher.open(conversation, { op, cwd, wording, gate: call.gate, ...call.options }), opened)
      }
      case "last":
        return Effect.map(launcher.openLast({ conversation, cwd }, { gate: false }), opened)
      case "list":
        return Effect.map(client.send(conversation, { op: "list" }, Listed), (listed) => listResult(listed, collector))
      case "close":
        return Effect.map(client.send(conversation, { op: "close", id: call.session }, Closed), closedResult)
      case "reply": {
        const replies = "replies" in call ? call.replies : [{ thread: call.thread, text: call.text }]
        const sent = client.send(conversation, { op: "reply", id: call.session, replies }, Acknowledged)
        return Effect.as(sent, repliedResult(call.session, replies))
      }
    }
  }

/** The `plannotator` tool, and the shell commands that amount to a call of it. A failure is the result. */
export class AgentTool extends Effect.Service<AgentTool>()("AgentTool", {
  accessors: true,
  effect: Effect.gen(function* () {
    const perform = callPerformer(yield* PluginClient, yield* Launcher, "plugin")

    const resultOf = (work: Effect.Effect<string, Failure>): Effect.Effect<ToolResult> =>
      Effect.match(defectsAsFailures(work), {
        onSuccess: (text) => ({ isError: false, text }),
        onFailure: (failure) => ({ isError: true, text: forAgent(failure) })
      })

    return {
      /** `input` is the model's, unchecked. */
      run: (caller: Caller, input: unknown): Effect.Effect<ToolResult> =>
        resultOf(Effect.suspend(() => Effect.flatMap(readToolCall(input), (call) => perform(caller, call)))),
      /** Nothing if the command has to run as written. */
      takeOver: (shell: Shell, command: string): Effect.Effect<ToolResult | undefined> => {
        const call = takenOverCall(shell, command)
        return call ? resultOf(perform(shell, call)) : Effect.succeed(undefined)
      }
    }
  })
}) {}
