import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { SLASH_COMMANDS } from "../../../domain/agents/slashCommands.ts"
import { mayFetch, TOOL } from "../../../domain/agents/tool.ts"
import { switchIn } from "../../../domain/machine/config.ts"
import { AgentTool } from "../../../services/plugin/AgentTool.ts"
import type { Caller } from "../../../services/plugin/Launcher.ts"
import { type Plugin, pluginLayer } from "../../../services/plugin/layer.ts"
import { PluginHost } from "../../../services/plugin/PluginHost.ts"
import { SlashCommands } from "../../../services/plugin/SlashCommands.ts"
import { Watcher } from "../../../services/plugin/Watcher.ts"
import type { Api, On } from "./api.ts"
import { notifierLayer } from "./notifier.ts"
import { isOneShot } from "./oneShot.ts"
import { lineOf, portOf } from "./port.ts"
import { Turns } from "./Turns.ts"
import { useClock } from "./timers.ts"

type Runtime = ManagedRuntime.ManagedRuntime<Plugin | Turns, never>

/** Absent while the mod is off. Then every hook passes, and the skills and the blocking command do the work. */
let runtime: Runtime | undefined

async function start($: Api, isInteractive: boolean): Promise<void> {
  if (switchIn(await $.env.get("PLANNOTATOR_CLAUDE_MOD")) === false) return
  if (!isInteractive && (await isOneShot($))) return
  useClock((millis, then) => $.clock.after(millis, then))
  const port = portOf($, (signal) => made.runPromise(Turns.whenIdle(), { signal }))
  const made: Runtime = ManagedRuntime.make(Layer.merge(pluginLayer(port), Turns.Default))
  runtime = made
  if (switchIn(await $.env.get("PLANNOTATOR_AGENT_TOOL")) !== false)
    await $.tool.register({ ...TOOL, isDeferred: false })
}

async function resume($: Api): Promise<void> {
  await runtime?.runPromise(Watcher.resume(await $.session.id()))
}

/** The directory follows the shell's `cd`, and in a subagent's hook it is the subagent's. */
async function callerOf($: Api): Promise<Caller> {
  return { conversation: await $.session.id(), cwd: await $.session.cwd() }
}

export function register(on: On): void {
  on("session.start", async ($, e, next) => {
    if (!runtime) await start($, e.isInteractive)
    const started = await next(e)
    await resume($)
    return started
  })
  // `/clear` and `/resume` swap the conversation with no `session.start`.
  on("session.load", async ($, e, next) => {
    const loaded = await next(e)
    await resume($)
    return loaded
  })
  on("session.end", async (_, e, next) => {
    await runtime?.runPromise(Watcher.leave(e.sessionId))
    return next(e)
  })

  on("session.state", async (_, e, next) => {
    await runtime?.runPromise(Turns.stateIs(e.status))
    return next(e)
  })
  on("turn.start", async (_, e, next) => {
    if (e.agentId === undefined) await runtime?.runPromise(Turns.started())
    return next(e)
  })
  on("turn.complete", async (_, e, next) => {
    if (e.agentId === undefined) await runtime?.runPromise(Turns.completed())
    return next(e)
  })

  // The plugin's skills hold these names, so they cannot be registered. This answers before a skill's command runs.
  on("command.run", { command: /^(plannotator:)?plannotator-/ }, async ($, e, next) => {
    const known = SLASH_COMMANDS.find(({ name }) => name === e.command.replace("plannotator:", ""))
    if (!runtime || !known) return next(e)
    const caller = await callerOf($)
    const lines: Array<string> = []
    const command = Effect.flatMap(PluginHost, (port) =>
      Effect.provide(
        SlashCommands.run(caller, known.command, e.args),
        notifierLayer(port, caller.conversation, known.command, (line) => lines.push(line))
      )
    )
    await runtime.runPromise(Turns.use(({ during }) => during(command)))
    return { text: lineOf(lines.join("\n")), isTextDisplayOnly: true as const }
  })

  // Showing the person something needs no prompt, unless it fetches a URL or a rule of theirs asks for one.
  on("tool.check", { tool: "mcp__plannotator__plannotator" }, async (_, e, next) => {
    const checked = await next(e)
    const isByDefault =
      checked.decision === "ask" && !(checked.rule ?? checked.hook ?? checked.plugin ?? checked.ceiling)
    return isByDefault && !mayFetch(e.input) ? { decision: "allow" as const } : checked
  })

  // Both answer at `tool.run`, after the permission check. An answer at `tool.call` would skip the person's rules.
  on("tool.run", { tool: "mcp__plannotator__plannotator" }, async ($, e, next) => {
    if (!runtime) return next(e)
    const { tool: _tool, tool_use_id: _id, agentId: _agent, ...input } = e
    const { isError, text } = await runtime.runPromise(AgentTool.run(await callerOf($), input))
    return isError ? { deny: text } : { result: text }
  })
  on("tool.run", { tool: "Bash", command: /plannotator/ }, async ($, e, next) => {
    const shell = {
      ...(await callerOf($)),
      isSubagent: e.agentId !== undefined,
      isOneShot: false
    }
    const taken = await runtime?.runPromise(AgentTool.takeOver(shell, String(e.command)))
    if (!taken) return next(e)
    return taken.isError ? { deny: taken.text } : { result: { stdout: taken.text, stderr: "", interrupted: false } }
  })
}
