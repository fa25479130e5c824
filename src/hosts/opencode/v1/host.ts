import { setTimeout as pause } from "node:timers/promises"
import { textOfParts } from "../../../domain/agents/parts.ts"
import type { OpenCode } from "../plugin.ts"
import { toastOf } from "../toast.ts"
import type { Answer, Input, Message, Prompt } from "./api.ts"

const POLL_MILLIS = 200
const TAKING_MILLIS = 60_000

const dataOf = async <Data>(answer: Answer<Data> | Awaited<Answer<Data>>): Promise<Data> => {
  const { data, error } = await answer
  if (error) throw new Error(error.data?.message ?? error.name ?? JSON.stringify(error))
  return data as Data
}

const textOf = ({ parts }: Message): string => textOfParts(parts)

export const hostOf = ({ client, directory }: Input): OpenCode => {
  const session = (id: string) => dataOf(client.session.get({ path: { id } }))

  /** A prompt that names no agent goes to the default one, which would end plan mode. */
  const promptIn = async (id: string, text: string): Promise<Prompt> => {
    const { agent, model } = await session(id)
    const chosen = model && { model: { providerID: model.providerID, modelID: model.id }, variant: model.variant }
    return { agent, ...chosen, parts: [{ type: "text", text }] }
  }

  return {
    directory,
    isOneShot: process.argv.includes("run"),
    session,
    agents: async () =>
      (await dataOf(client.app.agents()))
        .filter(({ mode, hidden }) => mode !== "subagent" && !hidden)
        .map(({ name, permission: rules }) => ({
          name,
          rules: rules.map(({ permission, pattern, action }) => ({
            action: permission,
            resource: pattern,
            effect: action
          }))
        })),
    // The agent is that of the newest user message.
    switchAgent: async (id, agent) => {
      const prompt = await promptIn(id, "The plan is approved, and planning is over.")
      await dataOf(client.session.prompt({ path: { id }, body: { ...prompt, agent, noReply: true } }))
    },
    tell: async (_, notice) => void (await dataOf(client.tui.showToast({ body: toastOf(notice) }))),
    whenIdle: async (id, signal) => {
      while (((await dataOf(client.session.status()))[id]?.type ?? "idle") !== "idle")
        await pause(POLL_MILLIS, undefined, { signal })
    },
    // `promptAsync` answers before the message is stored, and does not say if that fails.
    startTurn: async (id, text) => {
      const since = Date.now()
      await dataOf(client.session.promptAsync({ path: { id }, body: await promptIn(id, text) }))
      for (; Date.now() - since < TAKING_MILLIS; await pause(POLL_MILLIS)) {
        const newest = await dataOf(client.session.messages({ path: { id }, query: { limit: 20 } }))
        if (newest.some((message) => message.info.time.created >= since && textOf(message).includes(text))) return
      }
      throw new Error("the message did not appear in the session")
    },
    messages: async (id, role) =>
      (await dataOf(client.session.messages({ path: { id } })))
        .filter(({ info }) => info.role === role && info.summary !== true)
        .map(textOf),
    answer: async (id, prompt, write, signal) => {
      const body = { ...(await promptIn(id, prompt)), tools: { "*": false } }
      const path = { id: (await dataOf(client.session.fork({ path: { id }, body: {} }))).id }
      const stop = () => void client.session.abort({ path }).catch(() => {})
      signal.addEventListener("abort", stop)
      try {
        signal.throwIfAborted()
        const reply = await dataOf(client.session.prompt({ path, body }))
        await dataOf({ error: reply.info.error })
        write(textOf(reply))
      } finally {
        signal.removeEventListener("abort", stop)
        await client.session.delete({ path })
      }
    }
  }
}
