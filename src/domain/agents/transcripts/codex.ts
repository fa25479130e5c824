import * as Schema from "../../Schema.ts"
import { jsonLinesOf, messagesIn, type Step, Text } from "./reader.ts"

/** A line of a rollout file. */
const Entry = Schema.Struct({
  type: Schema.String,
  payload: Schema.Struct({
    type: Text,
    role: Text,
    turn_id: Text,
    num_turns: Schema.optional(Schema.Number),
    content: Schema.optionalWith(Schema.Array(Schema.Struct({ text: Text })), { nullable: true }),
    arguments: Text,
    input: Text,
    item: Schema.optional(Schema.Struct({ type: Schema.String, text: Text }))
  })
})
type Payload = (typeof Entry.Type)["payload"]

const entriesOf = jsonLinesOf(Entry)

interface Turn {
  readonly id?: string | undefined
  readonly payloads: Array<Payload>
}

/** Without those that the person took back. */
const turnsOf = (entries: ReadonlyArray<typeof Entry.Type>): ReadonlyArray<Turn> => {
  const turns: Array<Turn> = []
  for (const { payload } of entries) {
    if (payload.type === "thread_rolled_back") turns.length = Math.max(0, turns.length - (payload.num_turns ?? 0))
    else if (payload.type === "task_started" || turns.length === 0)
      turns.push({ id: payload.turn_id, payloads: [payload] })
    else turns.at(-1)?.payloads.push(payload)
  }
  return turns
}

const textOf = ({ content = [] }: Payload): string => content.map(({ text = "" }) => text).join("")

const PLAN_BLOCK = /^[ \t]*<proposed_plan>(.*?)<\/proposed_plan>[ \t]*$/gms

export const planBlockIn = (message: string): string | undefined =>
  [...message.matchAll(PLAN_BLOCK)].at(-1)?.[1]?.trim()

const planIn = (payloads: ReadonlyArray<Payload>): string | undefined =>
  payloads.findLast(({ item }) => item?.type.toLowerCase() === "plan")?.item?.text?.trim() ??
  payloads.flatMap((payload) => (payload.role === "assistant" && planBlockIn(textOf(payload))) || []).at(-1)

/** A hook's refusal continues the turn as a user's message, so the plan that it refused is not found again. */
export const planOfTurn = (transcript: string, turnId: string | undefined): string | undefined => {
  const turn = turnsOf(entriesOf(transcript)).findLast(({ id }) => !turnId || !id || id === turnId)
  return turn && planIn(turn.payloads.slice(turn.payloads.findLastIndex(({ role }) => role === "user") + 1))
}

export const planBeforeTurn = (transcript: string, turnId: string | undefined): string | undefined =>
  planIn(turnsOf(entriesOf(transcript)).findLast(({ id }) => id !== turnId)?.payloads ?? [])

const stepOf = (payload: Payload): Step => {
  if (payload.role === "user") return { by: "person", text: textOf(payload) }
  return payload.role === "assistant"
    ? { by: "agent", text: textOf(payload).replace(PLAN_BLOCK, (_, plan: string) => plan.trim()) }
    : { by: "tool call", text: payload.arguments ?? payload.input ?? "" }
}

export const codexMessages = (transcript: string): ReadonlyArray<string> | undefined => {
  const entries = entriesOf(transcript)
  return entries.length === 0 ? undefined : messagesIn(turnsOf(entries).flatMap(({ payloads }) => payloads.map(stepOf)))
}
