import { PLANNING_HINT } from "../../../domain/agents/builder.ts"
import { TAKEN_OVER } from "../../../domain/agents/handBack.ts"
import { PLAN_TOOL } from "../../../domain/agents/planTool.ts"
import { SLASH_COMMANDS } from "../../../domain/agents/slashCommands.ts"
import type { Call, OpenCode, OpenCodePlugin } from "../plugin.ts"
import { toastOf } from "../toast.ts"
import type { Context, ModelRequest, ToolContext } from "./api.ts"
import type { Link } from "./host.ts"
import { withoutNotices } from "./inbox.ts"
import { load } from "./lifetime.ts"
import { notifierLayer } from "./notifier.ts"
import { TOASTS } from "./toasts.ts"

type Toaster = Link["toast"]

/** The host would refuse a `null` and drop an unknown key unseen, so only the model is given the real schema. */
const ANY_INPUT = { type: "object", additionalProperties: true }

const addTools = (context: Context, plugin: OpenCodePlugin, toast: Toaster) => {
  const callOf = (input: unknown, { sessionID, agent, messageID, id, signal, progress }: ToolContext): Call => ({
    session: sessionID,
    input,
    signal,
    show: (notice) => void Promise.allSettled([toast(sessionID, notice), progress({ notice: notice.text })]),
    askToFetch: (resources) =>
      context.permission.assert({
        sessionID,
        agent,
        action: "webfetch",
        resources,
        source: { type: "tool", messageID, id }
      })
  })
  return context.tool.transform((tools) => {
    for (const { name, description, run } of plugin.tools)
      tools.add({
        name,
        description,
        input: ANY_INPUT,
        options: { codemode: false },
        execute: async (input, call) => ({ content: await run(callOf(input, call)) })
      })
  })
}

const shapeRequests = async (context: Context, host: OpenCode, plugin: OpenCodePlugin): Promise<void> => {
  const shape = async (request: ModelRequest): Promise<void> => {
    request.messages = withoutNotices(request.messages)
    const { tools = {} } = request
    for (const { name, inputSchema } of plugin.tools) if (tools[name]) tools[name].input = structuredClone(inputSchema)
    if (!tools[PLAN_TOOL.name]) return
    const session = await host.session(request.sessionID)
    if (session.parentID) delete tools[PLAN_TOOL.name]
    if (await plugin.isPlanning(session)) request.system.push({ type: "text", text: PLANNING_HINT })
  }
  for (const kind of ["context", "generate", "compaction", "title"] as const) await context.session.hook(kind, shape)
}

const takeOverShell = async ({ tool, shell }: Context, plugin: OpenCodePlugin): Promise<void> => {
  // The shell's own hook names no session, and also runs for what the person types after `!`.
  const expected = new Map<string, { readonly command: string; readonly sessionID: string }>()
  await tool.hook("execute.before", async ({ tool: name, id, sessionID, input }) => {
    const command = String(input?.command)
    if (name === "shell" && !input?.background && (await plugin.takesOver(sessionID, command)))
      expected.set(id, { command, sessionID })
  })
  await shell.hook("create.before", ({ command, env }) => {
    const found = [...expected].find(([, call]) => call.command === command)
    if (!found) return
    expected.delete(found[0])
    env[TAKEN_OVER] = found[1].sessionID
  })
  await tool.hook("execute.after", async (event) => {
    const { tool: name, id, sessionID, input, result } = event
    expected.delete(id)
    if (name !== "shell" || !result) return
    const text = await plugin.resultFor(sessionID, String(input?.command), result.output?.output ?? "")
    if (text) event.result = { ...result, content: text, output: { ...result.output, output: text } }
  })
}

export const setup = async (context: Context): Promise<(() => Promise<void>) | undefined> => {
  // OpenCode 1 calls this too, with a smaller context.
  if (!context.session?.synthetic) return undefined
  const { events } = await context.rpc.register(TOASTS, {})
  const toast: Toaster = (sessionID, notice) => events.emit("toast", { ...toastOf(notice), sessionID })
  const { host, plugin, unload } = await load({ context, toast })

  await context.command.transform((commands) => {
    for (const { command, name, description } of SLASH_COMMANDS)
      commands.add({
        name,
        description,
        execute: ({ sessionID, prompt }) =>
          plugin.command(sessionID, command, prompt.text, notifierLayer(host.tell, sessionID, command))
      })
  })
  await addTools(context, plugin, toast)
  await shapeRequests(context, host, plugin)
  await takeOverShell(context, plugin)
  await context.session.hook("prompt", ({ sessionID }) => plugin.resume(sessionID))

  const unloading = new AbortController()
  const followDeletions = async (): Promise<void> => {
    for await (const { type, data } of context.event.subscribe({ signal: unloading.signal }))
      if (type === "session.deleted") await plugin.deleted(data.sessionID)
  }
  followDeletions().catch(() => {})

  return () => {
    unloading.abort()
    return unload()
  }
}
