import { vi } from "vitest"
import { runCli } from "../../../src/services/plugin/runCli.ts"
import type { Loader } from "./plugin.ts"

const spawn = ({ input }) => {
  const ending = new AbortController()
  return {
    return: async () => ending.abort(),
    async *[Symbol.asyncIterator]() {
      for (const [stream, text] of Object.entries(await runCli(input, ending.signal))) yield { stream, text }
    }
  }
}

export const claudeMod: Loader = async ({ shown, turns }, conversation, cwd) => {
  // The mod keeps its runtime in its module, as Claude Code loads one for each process.
  vi.resetModules()
  const { register } = await import("../../../src/hosts/claude/mod/register.ts")
  const nothing = async () => undefined
  const $ = {
    session: { id: async () => conversation, cwd: async () => cwd },
    env: { get: nothing },
    store: { get: nothing, set: nothing, delete: nothing },
    plugin: { root: "/plugin" },
    fs: { exists: nothing },
    process: { spawn },
    prompt: { submit: async ({ text }) => ({ length: turns.push(text) }) },
    ui: { log: (text) => shown.push(text) },
    tool: { register: nothing },
    command: { register: nothing }
  }
  const hooks = new Map()
  register((name, ...rest) => void hooks.set(rest[0].tool ? `${name} ${rest[0].tool}` : name, rest.at(-1)))
  const emit = (name, event) => hooks.get(name)($, event, nothing)
  const call = async (tool, input) => {
    const { deny, result } = await emit(`tool.run ${tool}`, input)
    return { isError: deny !== undefined, text: deny ?? result.stdout ?? result }
  }

  await emit("session.start", { isInteractive: true })
  return {
    slash: async (command, args) => {
      const { text, isTextDisplayOnly } = await emit("command.run", { command, args })
      ;(isTextDisplayOnly ? shown : turns).push(text)
    },
    tool: (input) => call("mcp__plannotator__plannotator", input),
    shell: (command) => call("Bash", { command }),
    quit: () => emit("session.end", { sessionId: conversation })
  }
}
