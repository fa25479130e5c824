import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import { onTestFinished } from "vitest"
import type { Notice } from "../../src/domain/agents/notices.ts"
import { notifierLayer } from "../../src/hosts/claude/mod/notifier.ts"
import { AgentTool } from "../../src/services/plugin/AgentTool.ts"
import { pluginLayer } from "../../src/services/plugin/layer.ts"
import { PlanTool } from "../../src/services/plugin/PlanTool.ts"
import type { PluginPort } from "../../src/services/plugin/PluginHost.ts"
import { SlashCommands } from "../../src/services/plugin/SlashCommands.ts"
import { Watcher } from "../../src/services/plugin/Watcher.ts"
import type { Sandbox } from "../support/sandbox.ts"

/** The plugin runtime over the real command, in a host that records. Share `stored` to play a restart. */
export const pluginHost = (box: Sandbox, changes: Partial<PluginPort> = {}, stored = new Map<string, unknown>()) => {
  const turns: Array<{ conversation: string; text: string }> = []
  const notices: Array<Notice> = []
  const ops: Array<string> = []
  const lost = new Set<string>()
  const building: Array<string> = []
  let turn: Promise<unknown> = Promise.resolve()
  const port: PluginPort = {
    name: "pi",
    runCli: async (stdin, signal) => {
      const { op } = JSON.parse(stdin)
      ops.push(op)
      if (lost.has(op)) throw new Error("lost")
      const { child, done } = box.start(["plugin"], { stdin, cwd: box.home })
      signal.addEventListener("abort", () => child.kill())
      return done
    },
    tell: async (_, notice) => void notices.push(notice),
    whenIdle: async () => void (await turn),
    startBuilding: async (conversation) => void building.push(conversation),
    startTurn: async (conversation, text) => void turns.push({ conversation, text }),
    messages: async () => ["We sail at dawn."],
    answer: async () => {},
    recall: async (conversation) => stored.get(conversation),
    remember: async (conversation, value) => void stored.set(conversation, value),
    ...changes
  }
  const runtime = ManagedRuntime.make(pluginLayer(port))
  onTestFinished(() => runtime.dispose())
  const caller = (conversation: string) => ({ conversation, cwd: box.root })
  const shell = { ...caller("one"), isSubagent: false, isOneShot: false }
  return {
    turns,
    notices,
    ops,
    /** Messages with these ops never reach the command. */
    lost,
    stored,
    building,
    /** The conversation is busy for as long as the call lasts. */
    submitPlan: (input: object, conversation = "one", signal?: AbortSignal) => {
      const call = runtime.runPromise(
        PlanTool.submit(caller(conversation), input, (link) => notices.push(link)),
        { signal }
      )
      turn = call.catch(() => {})
      return call
    },
    quit: () => runtime.dispose(),
    /** Gives the command's line. The notifier is the Claude mod's, which is the one that hands words to the agent. */
    slash: async (command, typed = "") => {
      let text = ""
      const notifier = notifierLayer(port, "one", command, (line) => {
        text = line
      })
      await runtime.runPromise(Effect.provide(SlashCommands.run(caller("one"), command, typed), notifier))
      return { text }
    },
    tool: (input: object, conversation = "one") => runtime.runPromise(AgentTool.run(caller(conversation), input)),
    shell: (command: string, facts = {}) => runtime.runPromise(AgentTool.takeOver({ ...shell, ...facts }, command)),
    resume: (conversation = "one") => runtime.runPromise(Watcher.resume(conversation)),
    leave: (conversation = "one") => runtime.runPromise(Watcher.leave(conversation))
  }
}

/** The review that a notice or a tool's result names. */
export const reviewIn = ({ text }: { text: string }) => {
  const [url, id] = /http:\S+?\/(pn-\w+)\/\S+/.exec(text) ?? []
  if (!url) throw new Error(`No review opened: ${text}`)
  return { url, id }
}
