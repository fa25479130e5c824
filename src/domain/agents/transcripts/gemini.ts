import * as Option from "effect/Option"
import * as Schema from "../../Schema.ts"
import { jsonLinesOf, messagesIn, type Step, Text } from "./reader.ts"

const Part = Schema.Struct({ text: Text, thought: Schema.optional(Schema.Boolean) })

const Message = Schema.Struct({
  id: Schema.String,
  type: Schema.String,
  content: Schema.optionalWith(Schema.Union(Schema.String, Schema.Array(Part)), { nullable: true }),
  toolCalls: Schema.optional(Schema.Array(Schema.Struct({ args: Schema.optional(Schema.Unknown) })))
})
type Message = typeof Message.Type

/** A line of a chat file: a message, written again whenever it changes; a rewind; a new history; or the header. */
const Line = Schema.Union(
  Message,
  Schema.Struct({ $rewindTo: Schema.String }),
  Schema.Struct({ $set: Schema.Struct({ messages: Schema.optional(Schema.Array(Message)) }) }),
  Schema.Struct({ sessionId: Schema.String })
)

const recordsOf = jsonLinesOf(Line)

const replay = (lines: ReadonlyArray<typeof Line.Type>): ReadonlyArray<Message> => {
  let messages = new Map<string, Message>()
  for (const line of lines) {
    if ("id" in line) messages.set(line.id, line)
    if ("$set" in line && line.$set.messages) messages = new Map(line.$set.messages.map((each) => [each.id, each]))
    if ("$rewindTo" in line)
      messages = new Map([...messages].slice(0, Math.max(0, [...messages.keys()].indexOf(line.$rewindTo))))
  }
  return [...messages.values()]
}

const stepsOf = ({ type, content = "", toolCalls = [] }: Message): ReadonlyArray<Step> => {
  const text = typeof content === "string" ? content : content.map((part) => (part.thought ? "" : part.text)).join("")
  // A tool's result is a user's message too, with no text.
  if (type !== "gemini") return type === "user" && text !== "" ? [{ by: "person", text }] : []
  return [
    { by: "agent", text },
    { by: "tool call", text: JSON.stringify(toolCalls) }
  ]
}

export const geminiMessages = (transcript: string): ReadonlyArray<string> | undefined => {
  const lines = recordsOf(transcript)
  return lines.length === 0 ? undefined : messagesIn(replay(lines).flatMap(stepsOf))
}

const decodeRegistry = Schema.decodeOption(
  Schema.parseJson(Schema.Struct({ projects: Schema.Record({ key: Schema.String, value: Schema.String }) }))
)

/** From `projects.json`: the name of the folder that holds the chats of each working directory. */
export const projectFolderNames = (registry: string): Readonly<Record<string, string>> =>
  Option.getOrUndefined(decodeRegistry(registry))?.projects ?? {}
