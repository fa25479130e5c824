import type { Reopening } from "./request.ts"
import type { Subject } from "./subject.ts"
import { kindOf } from "./subjectKinds.ts"

/** The flags of an opening, by their names. */
export type GivenFlags = Readonly<Record<string, unknown>>

/** The review itself keeps `--plan`, and the others are about one run alone. */
const REPEATED_FLAGS = [
  ...["gate", "json", "no-wait", "title", "browser", "tailscale"],
  ...["markdown", "jina", "no-jina", "app", "static", "base", "diff-type", "no-local"]
]

/** Nothing for what is handed over and not named: a plan, a message, a piped patch. */
export const reopeningOf = (subject: Subject, given: GivenFlags, folder: string): Reopening | undefined => {
  const { command } = kindOf(subject)
  const { target, diff } = subject
  if (command === undefined || target === undefined) return undefined
  const flags: Reopening["flags"] = Object.fromEntries(
    REPEATED_FLAGS.flatMap((name) => {
      const value = given[name]
      return value === true || typeof value === "string" ? [[name, value]] : []
    })
  )
  return diff?.type === "patch"
    ? { command, folder, words: [], flags: { "patch-file": String(target), ...flags } }
    : { command, folder, words: [target].flat(), flags }
}

/** Switches as they were typed, such as `--gate`. */
export const flagsFrom = (switches: ReadonlyArray<string>): GivenFlags =>
  Object.fromEntries(switches.map((flag) => [flag.slice(2), true]))
