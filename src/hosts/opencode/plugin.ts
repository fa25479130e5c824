import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { type Agent, builderAfter, canEdit } from "../../domain/agents/builder.ts"
import { handedBackIn } from "../../domain/agents/handBack.ts"
import type { Notice } from "../../domain/agents/notices.ts"
import { PLAN_TOOL } from "../../domain/agents/planTool.ts"
import type { SlashCommand } from "../../domain/agents/slashCommands.ts"
import { mayFetch, TOOL } from "../../domain/agents/tool.ts"
import { switchIn } from "../../domain/machine/config.ts"
import type { HostNotifier } from "../../services/HostNotifier.ts"
import { AgentTool, type Shell, type ToolResult, takenOverCall } from "../../services/plugin/AgentTool.ts"
import type { Caller } from "../../services/plugin/Launcher.ts"
import { pluginLayer } from "../../services/plugin/layer.ts"
import { memoryFiles } from "../../services/plugin/memoryFiles.ts"
import { PlanTool } from "../../services/plugin/PlanTool.ts"
import type { PluginPort } from "../../services/plugin/PluginHost.ts"
import { runCli } from "../../services/plugin/runCli.ts"
import { SlashCommands } from "../../services/plugin/SlashCommands.ts"
import { Watcher } from "../../services/plugin/Watcher.ts"

export interface Session {
  readonly directory: string
  readonly parentID?: string | undefined
  /** Absent until one is chosen. */
  readonly agent?: string | undefined
}

/** What the two versions do differently. Each loads the plugin once for each directory. */
export interface OpenCode extends Pick<PluginPort, "tell" | "whenIdle" | "startTurn" | "messages" | "answer"> {
  readonly directory: string
  /** `opencode run`, which ends with its turn. */
  readonly isOneShot: boolean
  readonly session: (id: string) => Promise<Session>
  /** The default comes first. */
  readonly agents: () => Promise<ReadonlyArray<Agent>>
  readonly switchAgent: (session: string, agent: string) => Promise<void>
}

export interface Call {
  readonly session: string
  readonly input: unknown
  readonly signal: AbortSignal
  /** Reaches the person while the turn runs. */
  readonly show: (notice: Notice) => void
  /** Applies the person's rules on fetching, and rejects if they refuse. */
  readonly askToFetch: (targets: ReadonlyArray<string>) => Promise<void>
}

export interface Tool {
  readonly name: string
  readonly description: string
  readonly inputSchema: object
  readonly run: (call: Call) => Promise<string>
}

/** Both versions make a tool's error result of what is thrown. */
const textOf = ({ isError, text }: ToolResult): string => {
  if (isError) throw new Error(text)
  return text
}

const isOn = (name: string): boolean => switchIn(process.env[name]) !== false

export const pluginOn = (host: OpenCode) => {
  const { recall, remember, unattended } = memoryFiles("opencode")

  const startBuilding = async (conversation: string): Promise<void> => {
    const [{ agent }, agents] = await Promise.all([host.session(conversation), host.agents()])
    const builder = Either.getOrThrowWith(builderAfter(agent, agents), (reason) => new Error(reason))
    if (builder !== (agent ?? agents[0]?.name)) await host.switchAgent(conversation, builder)
  }

  const runtime = ManagedRuntime.make(
    pluginLayer({ ...host, name: "opencode", runCli, recall, remember, startBuilding })
  )

  /** A subagent has ended by the time of the verdict, so its reviews belong to the conversation that started it. */
  const callerOf = async (id: string): Promise<Caller> => {
    const { directory, parentID } = await host.session(id)
    return { conversation: parentID ? (await callerOf(parentID)).conversation : id, cwd: directory }
  }

  // Each command gets a shell of its own, so no `cd` lasts.
  const shellOf = async (id: string): Promise<Shell> => {
    const caller = await callerOf(id)
    return { ...caller, isSubagent: caller.conversation !== id, isOneShot: host.isOneShot }
  }

  const reviewTool: Tool = {
    ...TOOL,
    run: async ({ session, input, askToFetch }) => {
      if (mayFetch(input)) await askToFetch([(input as { target: unknown }).target].flat().map(String))
      return textOf(await runtime.runPromise(AgentTool.run(await callerOf(session), input)))
    }
  }

  const planTool: Tool = {
    ...PLAN_TOOL,
    run: async ({ session, input, show, signal }) =>
      textOf(await runtime.runPromise(PlanTool.submit(await callerOf(session), input, show), { signal }))
  }

  const tools = [
    ...(isOn("PLANNOTATOR_AGENT_TOOL") && !host.isOneShot ? [reviewTool] : []),
    ...(isOn("PLANNOTATOR_PLAN_REVIEW") ? [planTool] : [])
  ]

  const resume = async (conversation: string): Promise<void> => {
    if (!host.isOneShot) await runtime.runPromise(Watcher.resume(conversation))
  }

  const adopt = async (conversation: string): Promise<void> => {
    if ((await host.session(conversation)).directory !== host.directory || host.isOneShot) return
    await runtime.runPromise(Watcher.opened(conversation))
  }

  // Not waited for: the host answers no call until its plugins have loaded. A session that it lacks is passed over.
  void unattended().then((conversations) => Promise.allSettled(conversations.map(adopt)))

  return {
    tools,
    resume,
    /** Whether the agent should be reminded of `submit_plan`. */
    isPlanning: async ({ agent, parentID }: Session): Promise<boolean> => {
      if (parentID || !tools.includes(planTool)) return false
      const current = (await host.agents()).find(({ name }) => agent === undefined || name === agent)
      return current !== undefined && !canEdit(current)
    },
    command: async (session: string, command: SlashCommand, text: string, notifier: Layer.Layer<HostNotifier>) =>
      runtime.runPromise(Effect.provide(SlashCommands.run(await callerOf(session), command, text), notifier)),
    /** Asked before the shell runs the command. See `domain/agent/handBack.ts`. */
    takesOver: async (session: string, command: string): Promise<boolean> =>
      takenOverCall(await shellOf(session), command) !== undefined,
    /** What replaces the output of a command that was handed back. */
    resultFor: async (session: string, command: string, output: string): Promise<string | undefined> => {
      const cwd = handedBackIn(output)
      if (!cwd) return undefined
      const result = await runtime.runPromise(AgentTool.takeOver({ ...(await shellOf(session)), cwd }, command))
      return result && textOf(result)
    },
    deleted: (conversation: string): Promise<void> =>
      runtime.runPromise(
        Effect.zipRight(
          Watcher.leave(conversation),
          Effect.ignore(Effect.tryPromise(() => remember(conversation, undefined)))
        )
      ),
    dispose: (): Promise<void> => runtime.dispose()
  }
}

export type OpenCodePlugin = ReturnType<typeof pluginOn>
