import * as Either from "effect/Either"
import { shellWords } from "./shellWords.ts"
import { type OpeningCall, readToolCall } from "./tool.ts"

const FORMS: Readonly<Record<string, { readonly action: string; readonly flags: ReadonlyArray<string> }>> = {
  annotate: { action: "annotate", flags: ["--gate", "--markdown"] },
  review: { action: "review", flags: ["--base"] },
  "annotate-last": { action: "last", flags: [] },
  last: { action: "last", flags: [] }
}

/**
 * The tool call that an agent's shell command amounts to, or nothing if it must run as written.
 * Only a main agent's commands may be given: a subagent can be in another worktree.
 */
export const takeOver = (command: string): OpeningCall | undefined => {
  const [program, name = "", ...rest] = shellWords(command) ?? []
  const form = Object.hasOwn(FORMS, name) ? FORMS[name] : undefined
  if (program !== "plannotator" || !form || rest.includes("")) return undefined
  const flags = rest.filter((word) => word.startsWith("-"))
  if (new Set(flags).size < flags.length || flags.some((flag) => flag !== "--json" && !form.flags.includes(flag)))
    return undefined
  const baseAt = flags.includes("--base") ? rest.indexOf("--base") + 1 : -1
  const [target, ...others] = rest.filter((word, index) => !word.startsWith("-") && index !== baseAt)
  if (others.length > 0 || baseAt === rest.length) return undefined
  const options = { base: rest[baseAt], markdown: flags.includes("--markdown") }
  const call = readToolCall({ action: form.action, target, gate: flags.includes("--gate"), options })
  return Either.getOrUndefined(call) as OpeningCall | undefined
}
