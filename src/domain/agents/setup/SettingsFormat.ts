import type * as Either from "effect/Either"
import type { Undo } from "./Receipt.ts"
import type { Entry } from "./Wiring.ts"

export type Addition = Pick<Entry, "path" | "as" | "value">

/** Edits that touch no other byte of a settings file. A left is the reason why the text cannot be used. */
export interface SettingsFormat {
  readonly read: (text: string) => Either.Either<unknown, string>
  /** For a text that reads, and does not hold the addition yet. */
  readonly add: (text: string, addition: Addition) => Either.Either<{ text: string; undo: Undo }, string>
  /** For a text that reads. An addition that the person has since changed is theirs, and stays. */
  readonly remove: (text: string, addition: Addition, undo: Undo) => string
}

const isTable = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null

export const valueAt = (settings: unknown, path: ReadonlyArray<string>): unknown =>
  path.reduce((value, key) => (isTable(value) ? value[key] : undefined), settings)

/** An agent that saves its settings may sort their keys. */
const canonical = (value: unknown): string | undefined =>
  JSON.stringify(value, (_, part: unknown) =>
    isTable(part) && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part
  )

export const isSame = (a: unknown, b: unknown): boolean => canonical(a) === canonical(b)

export const holds = (settings: unknown, { path, as, value }: Addition): boolean => {
  const found = valueAt(settings, path)
  return as === "item" ? Array.isArray(found) && found.some((item) => isSame(item, value)) : isSame(found, value)
}

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n"

export const spliced = (text: string, start: number, end: number, insert = ""): string =>
  text.slice(0, start) + insert + text.slice(end)
