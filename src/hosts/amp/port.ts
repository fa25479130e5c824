import { setTimeout as pause } from "node:timers/promises"
import { textOfParts } from "../../domain/agents/parts.ts"
import { memoryFiles } from "../../services/plugin/memoryFiles.ts"
import type { PluginPort } from "../../services/plugin/PluginHost.ts"
import { runCli } from "../../services/plugin/runCli.ts"
import type { Amp, Message, Thread } from "./api.ts"

const POLL_MILLIS = 250
/** The most that Amp gives at once. */
const PAGE = 20
const MOST_MESSAGES = 200

/** What the person and the agent wrote lately, oldest first. */
const saidIn = async (thread: Thread): Promise<ReadonlyArray<{ role: Message["role"]; text: string }>> => {
  const messages: Array<Message> = []
  for (let offset = 0; offset === messages.length && offset < MOST_MESSAGES; offset += PAGE)
    messages.unshift(...(await thread.messages({ from: "end", offset, limit: PAGE })))
  return messages.flatMap(({ role, content }) => {
    const text = textOfParts(content)
    return text.trim() === "" ? [] : [{ role, text }]
  })
}

export const portOf = (amp: Amp, tell: PluginPort["tell"]): PluginPort => ({
  ...memoryFiles("amp"),
  name: "amp",
  runCli,
  tell,
  whenIdle: async (id, signal) => {
    while (["running", "awaiting-approval"].includes(await amp.threads.get(id).state.get()))
      await pause(POLL_MILLIS, undefined, { signal })
  },
  startTurn: (id, content) => amp.threads.get(id).appendUserMessage({ type: "user-message", content }),
  messages: async (id, side) =>
    (await saidIn(amp.threads.get(id))).flatMap(({ role, text }) => (role === side ? [text] : [])),
  answer: async (threadID, prompt, write) => {
    const history = (await saidIn(amp.threads.get(threadID))).map(({ role, text }) => `${role}:\n${text}`)
    const system = ["You are the assistant of this conversation.", ...history].join("\n\n")
    write(await amp.ai.generate({ prompt, system, threadID }))
  }
})
