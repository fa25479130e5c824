import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { PLAN_CUT_OFF, PLAN_TOOL } from "../../domain/agents/planTool.ts"
import { SLASH_COMMANDS } from "../../domain/agents/slashCommands.ts"
import { readToolCall, TOOL } from "../../domain/agents/tool.ts"
import { switchIn } from "../../domain/machine/config.ts"
import { AgentTool, type Shell, type ToolResult, takenOverCall } from "../../services/plugin/AgentTool.ts"
import type { Caller } from "../../services/plugin/Launcher.ts"
import { type Plugin, pluginLayer } from "../../services/plugin/layer.ts"
import { PlanTool } from "../../services/plugin/PlanTool.ts"
import { SlashCommands } from "../../services/plugin/SlashCommands.ts"
import { Watcher } from "../../services/plugin/Watcher.ts"
import type { Context, Pi, Result, ToModel, ToolEvent } from "./api.ts"
import { notifierLayer } from "./notifier.ts"
import { addPlanMode, PLANNING_RULE } from "./planMode.ts"
import { portOf } from "./port.ts"
import { tell } from "./session.ts"

const callerOf = ({ sessionManager, cwd }: Context): Caller => ({ conversation: sessionManager.getSessionId(), cwd })

/** Each command gets a new shell in the session's directory. One that another tool runs is a script's, which waits for it. */
const shellOf = (context: Context, { parentToolCallId }: ToolEvent): Shell => ({
  ...callerOf(context),
  isSubagent: parentToolCallId !== undefined,
  isOneShot: !context.hasUI
})

const resultOf = ({ isError, text }: ToolResult): Result => ({
  content: [{ type: "text", text }],
  details: {},
  isError
})

/** Sequential, so that a file written by the same message is there to be opened. */
const declared = ({ name, description, inputSchema }: typeof TOOL | typeof PLAN_TOOL) =>
  ({ name, description, parameters: inputSchema, executionMode: "sequential", exposure: "model-only" }) as const

/** Pi calls this anew for each session that it starts, resumes or reloads. */
export const extend = (pi: Pi, toModel: ToModel): void => {
  const ended = new AbortController()
  let runtime: ManagedRuntime.ManagedRuntime<Plugin, never> | undefined

  const run = <A>(context: Context, work: Effect.Effect<A, never, Plugin>, signal?: AbortSignal): Promise<A> => {
    const startBuilding = async () => planMode.leave(context)
    runtime ??= ManagedRuntime.make(pluginLayer({ ...portOf(pi, context, toModel, ended.signal), startBuilding }))
    return runtime.runPromise(work, { signal })
  }

  pi.on("session_start", async (_, context) => {
    // With no later turn the tool could give no verdict. The agent's shell command waits for one instead.
    if (!context.hasUI) return
    if (switchIn(process.env.PLANNOTATOR_AGENT_TOOL) !== false)
      pi.registerTool({
        ...declared(TOOL),
        label: "Plannotator",
        // Pi's own check would turn a blank such as `false` into a target, and word its refusals differently.
        prepareArguments: (input) => Either.getOrThrowWith(readToolCall(input), (failure) => failure),
        execute: async (_id, input) => resultOf(await run(context, AgentTool.run(callerOf(context), input)))
      })
    await run(context, Watcher.resume(callerOf(context).conversation))
  })
  pi.on("session_shutdown", async () => {
    ended.abort()
    await runtime?.dispose()
  })

  for (const { command, name, description } of SLASH_COMMANDS)
    pi.registerCommand(name, {
      description,
      handler: (text, context) =>
        run(
          context,
          Effect.provide(SlashCommands.run(callerOf(context), command, text), notifierLayer(context, command))
        )
    })

  const planMode = addPlanMode(pi)
  pi.registerTool({
    ...declared(PLAN_TOOL),
    label: "Submit plan",
    defaultActive: false,
    promptGuidelines: [PLANNING_RULE],
    execute: (_id, input, signal, _update, context) => {
      const submitting = PlanTool.submit(callerOf(context), input, (link) => tell(context, link))
      return run(context, submitting, signal).then(resultOf, () => resultOf({ isError: true, text: PLAN_CUT_OFF }))
    }
  })

  // A blocked call is an error to the model. So the shell runs a command that does nothing, and the review opens in
  // place of its result, once every other extension has let the call pass.
  const takenOver = new Map<string, string>()
  pi.on("tool_call", async (event, context) => {
    const command = String(event.input.command)
    if (event.toolName !== "bash" || !takenOverCall(shellOf(context, event), command)) return
    takenOver.set(event.toolCallId, command)
    event.input.command = `: ${command.trim()}`
  })
  pi.on("tool_result", async (event, context) => {
    const command = takenOver.get(event.toolCallId)
    takenOver.delete(event.toolCallId)
    if (command === undefined || event.isError) return undefined
    const result = await run(context, AgentTool.takeOver(shellOf(context, event), command))
    return result && resultOf(result)
  })
}
