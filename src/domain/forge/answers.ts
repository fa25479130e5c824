import * as Either from "effect/Either"

/** What came of one POST. After an `unclear` one, the forge may or may not have taken it. */
export type Answer =
  | { readonly outcome: "done" }
  | { readonly outcome: "refused" | "unclear"; readonly status?: number; readonly said: string }

const MOST_SAID = 400
const REASONS = ["message", "error", "error_description", "errors"]

const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/** The forges give reasons as texts, as lists, and as objects of either. */
const wordsIn = (value: unknown): ReadonlyArray<string> => {
  if (Array.isArray(value)) return value.flatMap(wordsIn)
  if (!isRecord(value)) return typeof value === "string" ? [value] : []
  if (REASONS.some((name) => name in value)) return REASONS.flatMap((name) => wordsIn(value[name]))
  return Object.entries(value).flatMap(([name, part]) => wordsIn(part).map((words) => `${name} ${words}`))
}

const reasonIn = (value: unknown): string => wordsIn(value).join(": ").replace(/\s+/g, " ").slice(0, MOST_SAID)

/** Reads what `api --include` printed. Nothing if no status came. */
export const answerIn = (output: string): Answer | undefined => {
  const [, code, body = ""] = /^HTTP\/\S+ (\d{3}).*?\r?\n\r?\n(.*)$/s.exec(output) ?? []
  if (!code) return undefined
  const status = Number(code)
  const json = Either.getOrUndefined(Either.try((): unknown => JSON.parse(body)))
  if (status >= 300) {
    const said = `HTTP ${status} ${reasonIn(json)}`.trim()
    return { outcome: status >= 400 && status < 500 ? "refused" : "unclear", status, said }
  }
  // A proxy's sign-in page is a success too.
  if (!isRecord(json)) return { outcome: "unclear", status, said: "The answer could not be read" }
  // GraphQL refuses with a 200, and a mutation has errors of its own.
  const said = reasonIn([json.errors, isRecord(json.data) && json.data.result])
  return said ? { outcome: "refused", said } : { outcome: "done" }
}
