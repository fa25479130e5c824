import { fenced, joined } from "../../../domain/text/text.ts"
import type { Api, Completion } from "./api.ts"

const MOST_ANSWER_TOKENS = 8192
const MOST_RETOLD_CHARACTERS = 200_000

type Write = (piece: string) => void

async function complete(
  $: Api,
  request: { readonly prompt: string } & ({ readonly from: object } | { readonly model: string }),
  write: Write,
  signal: AbortSignal
): Promise<Completion> {
  const reply = $.model.stream({ ...request, maxTokens: MOST_ANSWER_TOKENS }, { signal })
  for await (const { text } of reply) write(text)
  return reply.result
}

/** Claude Code holds no request to continue in a new or a resumed conversation, so what was said goes in the prompt. */
async function completeAfresh($: Api, prompt: string, write: Write, signal: AbortSignal): Promise<Completion> {
  const said = (await $.session.messages()).flatMap(({ role, text }) => (text ? `${role}: ${text}` : [])).join("\n\n")
  const retold = said && `## Your conversation with the user so far\n\n${fenced(said.slice(-MOST_RETOLD_CHARACTERS))}`
  return complete($, { model: await $.session.model(), prompt: joined("\n\n", [retold, prompt]) }, write, signal)
}

/** One completion on top of the conversation's last request. It uses no tools, and is recorded nowhere. */
export async function answer($: Api, prompt: string, write: Write, signal: AbortSignal): Promise<void> {
  let hasBegun = false
  const writing: Write = (piece) => {
    hasBegun = true
    write(piece)
  }
  const result = await complete($, { from: {}, prompt }, writing, signal).catch((error: unknown) =>
    hasBegun || signal.aborted ? Promise.reject(error) : completeAfresh($, prompt, write, signal)
  )
  if (!result.isAnswered) throw new Error(result.error ?? result.reason)
}
