import * as Effect from "effect/Effect"
import { closedResult, listResult, openedResult } from "../../domain/agents/results.ts"
import { takeOver } from "../../domain/agents/takeOver.ts"
import { readToolCall, type ToolCall, wordsOf } from "../../domain/agents/tool.ts"
import { forAgent } from "../../domain/errors/audience.ts"
import { defectsAsFailures, type Failure } from "../../domain/errors/Failure.ts"
import { Acknowledged, Closed, Listed } from "../../domain/protocol/pluginProtocol.ts"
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

/** The `plannotator` tool, and the shell commands that amount to a call of it. A failure is the result. */
export class AgentTool extends Effect.Service<AgentTool>()("AgentTool", {
  accessors: true,
  effect: Effect.gen(function* () {
    const client = yield* PluginClient
    const launcher = yield* Launcher

    const perform = ({ conversation, cwd }: Caller, call: ToolCall): Effect.Effect<string, Failure> => {
      switch (call.action) {
        case "annotate":
        case "review": {
          const op = call.action === "annotate" ? "open" : "review"
          const wording = { words: wordsOf(call.target) }
          return Effect.map(
            launcher.open(conversation, { op, cwd, wording, gate: call.gate, ...call.options }),
            openedResult
          )
        }
        case "last":
          return Effect.map(launcher.openLast({ conversation, cwd }, { gate: false }), openedResult)
        case "list":
          return Effect.map(client.send(conversation, { op: "list" }, Listed), listResult)
        case "close":
          return Effect.map(client.send(conversation, { op: "close", id: call.session }, Closed), closedResult)
        case "reply": {
          const { session: id, thread, text } = call
          const sent = client.send(conversation, { op: "reply", id, thread, text }, Acknowledged)
          return Effect.as(sent, `Answered comment ${thread} of ${id}.`)
        }
      }
    }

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
