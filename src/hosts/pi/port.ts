import { setTimeout as pause } from "node:timers/promises"
import type { PluginPort } from "../../services/plugin/PluginHost.ts"
import { runCli } from "../../services/plugin/runCli.ts"
import type { Context, Pi, ToModel } from "./api.ts"
import { lastStored, saidBy, tell } from "./session.ts"

const POLL_MILLIS = 50

/** A message that has not appeared after this much idle time was refused, as it is when no model is set up. */
const TAKING_MILLIS = 10_000

/** A fork copies its parent's entries, and not its reviews. */
const entryType = (conversation: string): string => `plannotator-${conversation}`

/** The port of one session. `ended` is aborted when Pi leaves it. */
export const portOf = (pi: Pi, context: Context, toModel: ToModel, ended: AbortSignal): PluginPort => ({
  name: "pi",
  runCli,
  tell: async (_, notice) => tell(context, notice),
  // A run with no later turn is never ready for one.
  whenIdle: async (_, signal) => {
    while (!(context.hasUI && context.isIdle())) await pause(POLL_MILLIS, undefined, { signal })
  },
  startTurn: async (_, text) => {
    const { sessionManager } = context
    const before = sessionManager.getEntries().length
    // Another extension may rewrite the message, so it is known by the line that names its review.
    const [heading = text] = text.split("\n")
    const isTaken = () =>
      saidBy("user", sessionManager.getEntries().slice(before)).some((said) => said.includes(heading))
    pi.sendUserMessage(text, { deliverAs: "followUp" })
    for (let idle = 0; !isTaken(); await pause(POLL_MILLIS)) {
      if (context.isIdle()) idle += POLL_MILLIS
      if (ended.aborted || idle > TAKING_MILLIS) throw new Error("Pi did not take the message")
    }
  },
  messages: async (_, role) => saidBy(role, context.sessionManager.getBranch()),
  answer: async (_, prompt, write, signal) => {
    if (!context.model) throw new Error("no model is selected")
    // The system messages declare the tools.
    const history = context.sessionManager.buildSessionProjection().messages.filter(({ role }) => role !== "system")
    const messages = [...toModel(history), { role: "user", content: prompt, timestamp: Date.now() }]
    const request = { systemPrompt: context.getSystemPrompt(), messages }
    const reply = context.modelRegistry.streamSimple(context.model, request, { signal })
    for await (const { type, delta = "" } of reply) if (type === "text_delta") write(delta)
    const { stopReason, errorMessage } = await reply.result()
    if (stopReason === "error" || stopReason === "aborted") throw new Error(errorMessage ?? stopReason)
  },
  recall: async (conversation) => lastStored(context, entryType(conversation)),
  remember: async (conversation, value) => pi.appendEntry(entryType(conversation), value)
})
