import type { Notice } from "../../domain/agents/notices.ts"
import { textOfParts } from "../../domain/agents/parts.ts"
import { inert } from "../../domain/text/text.ts"
import type { Context, Entry, Message } from "./api.ts"

export const tell = ({ hasUI, ui }: Context, { level, text }: Notice): void =>
  hasUI ? ui.notify(inert(text), level) : console.error(inert(text))

const textOf = ({ content = [] }: Message): string => (typeof content === "string" ? content : textOfParts(content))

export const saidBy = (role: "user" | "assistant", entries: ReadonlyArray<Entry>): ReadonlyArray<string> =>
  entries.flatMap(({ message }) => (message?.role === role ? textOf(message) : []))

/** What we last stored in the session under this type, on whichever branch. */
export const lastStored = ({ sessionManager }: Context, type: string): unknown =>
  sessionManager.getEntries().findLast((entry) => entry.type === "custom" && entry.customType === type)?.data
