import { PLANNING_HINT } from "../../../domain/agents/builder.ts"
import { TAKEN_OVER } from "../../../domain/agents/handBack.ts"
import { PLAN_TOOL } from "../../../domain/agents/planTool.ts"
import { SLASH_COMMANDS } from "../../../domain/agents/slashCommands.ts"
import { type Call, pluginOn } from "../plugin.ts"
import type { Hooks, Input, ToolContext } from "./api.ts"
import { hostOf } from "./host.ts"
import { notifierLayer } from "./notifier.ts"

/** Without a placeholder the host appends what was typed, and runs any !`command` in it. This one is never filled. */
const TEMPLATE = "Plannotator's plugin answers this command.$9999"

export const server = async (input: Input): Promise<Hooks> => {
  const host = hostOf(input)
  const plugin = pluginOn(host)
  const takenOver = new Set<string | undefined>()

  const callOf = (given: unknown, { sessionID, abort, ask }: ToolContext): Call => ({
    session: sessionID,
    input: given,
    signal: abort,
    show: (notice) => void host.tell(sessionID, notice).catch(() => {}),
    askToFetch: (patterns) => ask({ permission: "webfetch", patterns, always: ["*"], metadata: { url: patterns[0] } })
  })

  return {
    config: async (config) => {
      const commands = SLASH_COMMANDS.map(({ name, description }) => [name, { template: TEMPLATE, description }])
      config.command = { ...config.command, ...Object.fromEntries(commands) }
      const { primary_tools = [] } = config.experimental ?? {}
      config.experimental = { ...config.experimental, primary_tools: [...primary_tools, PLAN_TOOL.name] }
    },
    "command.execute.before": async ({ command: typed, sessionID, arguments: text }) => {
      const known = SLASH_COMMANDS.find(({ name }) => name === typed)
      if (!known) return
      await plugin.command(sessionID, known.command, text, notifierLayer(host.tell, sessionID, known.command))
      // Nothing else keeps the host from starting a turn.
      throw new Error(`/${typed} was answered by Plannotator. This is not a failure.`)
    },

    tool: Object.fromEntries(
      plugin.tools.map(({ name, description, run }) => [
        name,
        { description, args: {}, execute: (given: unknown, context: ToolContext) => run(callOf(given, context)) }
      ])
    ),
    // In `args`, every field would be required.
    "tool.definition": async ({ toolID }, definition) => {
      const tool = plugin.tools.find(({ name }) => name === toolID)
      if (tool) definition.jsonSchema = structuredClone(tool.inputSchema)
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (sessionID && (await plugin.isPlanning(await host.session(sessionID)))) system.push(PLANNING_HINT)
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (tool === "bash" && (await plugin.takesOver(sessionID, String(args?.command)))) takenOver.add(callID)
    },
    "shell.env": async ({ sessionID, callID }, { env }) => {
      if (!sessionID) return
      env.OPENCODE_SESSION_ID = sessionID
      if (takenOver.delete(callID)) env[TAKEN_OVER] = sessionID
    },
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      const output = tool === "bash" && (await plugin.resultFor(sessionID, String(args?.command), result.output))
      if (output) Object.assign(result, { output, metadata: { ...result.metadata, output } })
    },

    "chat.message": ({ sessionID }) => plugin.resume(sessionID),
    event: async ({ event: { type, properties } }) => {
      if (type === "session.deleted" && properties.info) await plugin.deleted(properties.info.id)
    },
    dispose: plugin.dispose
  }
}
