import * as Schema from "../../Schema.ts"
import { jsonLinesOf, messagesIn, type Step, Text } from "./reader.ts"

/** A line of `events.jsonl`. A subagent's has an `agentId`, or in older versions a `parentToolCallId`. */
const Event = Schema.Struct({
  type: Schema.String,
  agentId: Text,
  data: Schema.Struct({ content: Text, parentToolCallId: Text, toolRequests: Schema.optional(Schema.Unknown) })
})

const eventsOf = jsonLinesOf(Event)

const stepsOf = ({ type, agentId, data }: typeof Event.Type): ReadonlyArray<Step> => {
  const { content: text = "", parentToolCallId, toolRequests = [] } = data
  if (agentId || parentToolCallId) return []
  if (type === "user.message") return [{ by: "person", text }]
  if (type !== "assistant.message") return []
  return [
    { by: "agent", text },
    { by: "tool call", text: JSON.stringify(toolRequests) }
  ]
}

export const copilotMessages = (transcript: string): ReadonlyArray<string> | undefined => {
  const events = eventsOf(transcript)
  return events.length === 0 ? undefined : messagesIn(events.flatMap(stepsOf))
}
