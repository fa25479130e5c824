import * as Schema from "../../Schema.ts"
import { jsonLinesOf, Text } from "./reader.ts"

const Flag = Schema.optionalWith(Schema.Boolean, { nullable: true })

const Block = Schema.Struct({ type: Schema.String, text: Text, id: Text, name: Text, tool_use_id: Text })
type Block = typeof Block.Type

/** A line of a transcript. Claude Code writes one for each block of a message. */
const Entry = Schema.Struct({
  type: Schema.String,
  uuid: Text,
  parentUuid: Text,
  /** What a compaction's boundary has in place of a parent. */
  logicalParentUuid: Text,
  timestamp: Text,
  isSidechain: Flag,
  message: Schema.optional(
    Schema.Struct({ id: Text, model: Text, content: Schema.Union(Schema.String, Schema.Array(Block)) })
  )
})
export type Entry = typeof Entry.Type

export const entriesOf = jsonLinesOf(Entry)

const blocksOf = ({ message }: Entry): ReadonlyArray<Block> =>
  typeof message?.content === "string" ? [{ type: "text", text: message.content }] : (message?.content ?? [])

/** Leaves out what a rewind took back. Where a parent is missing, the line before stands in for it. */
const presentBranch = (entries: ReadonlyArray<Entry>): ReadonlyArray<Entry> => {
  const indexOf = new Map(entries.map(({ uuid }, index) => [uuid, index]))
  const branch: Array<Entry> = []
  for (let index = entries.length - 1, entry = entries[index]; entry; entry = entries[index]) {
    branch.push(entry)
    const parent = entry.parentUuid ?? entry.logicalParentUuid
    if (parent === undefined) break
    index = Math.min(indexOf.get(parent) ?? index, index - 1)
  }
  return branch
}

/** What the person saw the main agent say, oldest first. */
export const visibleMessages = (all: ReadonlyArray<Entry>): ReadonlyArray<string> => {
  const entries = all.filter(({ uuid, isSidechain }) => uuid && !isSidechain)
  const keyOf = ({ message, uuid }: Entry): string | undefined => message?.id ?? uuid
  // By message and not by line: with parallel tool calls, one message's blocks lie on several branches.
  const present = new Set(presentBranch(entries).map(keyOf))
  const messages = new Map<string | undefined, ReadonlyArray<string>>()
  for (const entry of new Map(entries.map((each) => [each.uuid, each])).values()) {
    // A synthetic message is Claude Code's own, such as an API error.
    if (entry.type !== "assistant" || entry.message?.model === "<synthetic>" || !present.has(keyOf(entry))) continue
    const texts = blocksOf(entry).flatMap(({ type, text }) => (type === "text" && text?.trim() ? [text] : []))
    if (texts.length > 0) messages.set(keyOf(entry), [...(messages.get(keyOf(entry)) ?? []), ...texts])
  }
  return [...messages.values()].map((texts) => texts.join("\n\n"))
}

export const claudeMessages = (transcript: string): ReadonlyArray<string> | undefined => {
  const entries = entriesOf(transcript)
  return entries.length === 0 ? undefined : visibleMessages(entries)
}

/** Whether a call of `tool` has got its result since that time. */
export const hasResultSince = (entries: ReadonlyArray<Entry>, tool: string, millis: number): boolean => {
  const calls = new Set(entries.flatMap(blocksOf).flatMap(({ id, name }) => (id && name === tool ? [id] : [])))
  return entries
    .filter(({ timestamp = "" }) => Date.parse(timestamp) >= millis)
    .flatMap(blocksOf)
    .some(({ tool_use_id }) => tool_use_id !== undefined && calls.has(tool_use_id))
}

/** The name of the folder that holds the transcripts of a working directory. */
export const projectFolderName = (directory: string): string => directory.replace(/[^a-zA-Z0-9]/g, "-")
