import * as Either from "effect/Either"
import { InvalidCall } from "../errors/plugin.ts"
import * as Schema from "../Schema.ts"
import { isPathShaped, isUrl } from "../targets/words.ts"
import { ReviewId, readReviewId } from "../text/ids.ts"
import { QUESTION_SYNTAX } from "./questionSyntax.ts"

const MOST_CHARACTERS = 4096

const Target = Schema.String.pipe(
  Schema.filter((word) => word.length <= MOST_CHARACTERS && /^[^-\p{Cc}]\P{Cc}*$/u.test(word))
)
const Base = Schema.String.pipe(Schema.pattern(/^[^-\s\p{Cc}][^\s\p{Cc}]*$/u))
const Gate = Schema.optional(Schema.Boolean)

const Reply = Schema.Struct({ thread: Schema.Int.pipe(Schema.positive()), text: Schema.String })

export const call = <Action extends string, Fields extends Schema.Struct.Fields>(action: Action, fields: Fields) =>
  Schema.Struct({ action: Schema.Literal(action), ...fields })

export const CALLS = {
  annotate: call("annotate", {
    target: Schema.Union(Target, Schema.Array(Target)),
    gate: Gate,
    options: Schema.optional(Schema.Struct({ markdown: Schema.Boolean }))
  }),
  review: call("review", {
    target: Schema.optional(Target),
    gate: Gate,
    options: Schema.optional(Schema.Struct({ base: Schema.optional(Base), plan: Schema.optional(Target) }))
  }),
  last: call("last", {}),
  list: call("list", {}),
  close: call("close", { session: Schema.Union(ReviewId, Schema.Literal("all")) }),
  reply: call("reply", { session: ReviewId, ...Reply.fields })
}

const SEVERAL_REPLIES = call("reply", { session: ReviewId, replies: Schema.Array(Reply) })

type Action = keyof typeof CALLS
export type ToolCall = (typeof CALLS)[Action]["Type"] | typeof SEVERAL_REPLIES.Type
export type OpeningCall = Extract<ToolCall, { action: "annotate" | "review" | "last" }>

const ACTIONS = Object.keys(CALLS) as ReadonlyArray<Action>

/** What each field must hold, for the model and for the error. */
const FIELDS = {
  action: { type: "string", enum: ACTIONS, description: `one of ${ACTIONS.join(", ")}` },
  target: {
    anyOf: [{ type: "string" }, { type: "array", items: { type: "string" } }],
    description: `for annotate, one file, folder or URL, or an array of files; for review, a directory, a file, a commit, a range such as main..feature, or a pull request's URL. It is never split, has no control characters and at most ${MOST_CHARACTERS} others, and does not start with "-"`
  },
  gate: { type: "boolean", description: "true if you need the person's approval before you go on (annotate, review)" },
  options: {
    type: "object",
    properties: { base: { type: "string" }, plan: { type: "string" }, markdown: { type: "boolean" } },
    description:
      'for review, {"base": a ref without whitespace, "plan": the plan file to hold the changes against, or "none"}; for annotate, {"markdown": true} to convert HTML'
  },
  session: { type: "string", description: 'a review id such as pn-3fa91c (close, reply); for close also "all"' },
  thread: { type: "number", description: "the number of the comment to answer (reply)" },
  text: { type: "string", description: "your answer to that comment (reply)" },
  replies: {
    type: "array",
    items: {
      type: "object",
      properties: { thread: { type: "number" }, text: { type: "string" } },
      required: ["thread", "text"]
    },
    description:
      'several answers, each {"thread": its number, "text": your answer}, in place of thread and text (reply)'
  }
} as const

/** The `plannotator` tool as every host declares it. */
export const TOOL = {
  name: "plannotator",
  description: [
    "Ask the person to review something in their browser: documents, a folder or a URL (annotate), code changes (review), or your last message (last).",
    'It returns at once. End your turn then: the verdict comes later, as a message that starts "Plannotator:". Do not poll.',
    "To show a revised version, open the same target again. reply answers the person's comments; list and close act on this conversation's reviews.",
    QUESTION_SYNTAX
  ].join(" "),
  inputSchema: { type: "object", properties: FIELDS, required: ["action"] }
} as const

const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/** Models fill in every field that a schema has, with whatever looks like nothing. */
const withoutBlanks = (record: Readonly<Record<string, unknown>>): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(record)
      .map(([key, value]): [string, unknown] => [key, isRecord(value) ? withoutBlanks(value) : value])
      .filter(([, value]) => value === 0 || (value && (typeof value !== "object" || Object.keys(value).length > 0)))
  )

const invalid = (reason: string) => Either.left(new InvalidCall({ reason }))

interface ToolForms {
  readonly calls: Readonly<Record<string, { readonly fields: Schema.Struct.Fields }>>
  /** Fields that every action takes. */
  readonly common?: Schema.Struct.Fields
  readonly properties: Readonly<Record<string, { readonly description: string }>>
}

export const callReader =
  <Call>({ calls, common, properties }: ToolForms) =>
  (input: unknown): Either.Either<Call, InvalidCall> => {
    const given = isRecord(input) ? withoutBlanks(input) : {}
    const [action, single] = Object.entries(calls).find(([name]) => name === given.action) ?? []
    if (!single) return invalid(`"action" must be ${properties.action?.description}.`)
    if (typeof given.session === "string") given.session = readReviewId(given.session) ?? given.session.toLowerCase()
    const hasSeveral = action === "reply" && "replies" in given
    const fields = { ...(hasSeveral ? SEVERAL_REPLIES : single).fields, ...common }
    const names = Object.keys(fields)
    const extra = Object.keys(given).find((key) => !names.includes(key))
    if (extra !== undefined) return invalid(`${action} takes no "${extra}"${hasSeveral ? ' beside "replies"' : ""}.`)
    const schema = Schema.Struct(fields) as unknown as Schema.Struct<Record<string, Schema.Schema<unknown>>>
    const wrong = names.find((name) =>
      Either.isLeft(
        Schema.decodeEither(schema.pick(name), { onExcessProperty: "error" })(
          name in given ? { [name]: given[name] } : {}
        )
      )
    )
    return wrong
      ? invalid(`"${wrong}" is ${wrong in given ? "wrong" : "missing"}. It is: ${properties[wrong]?.description}.`)
      : Either.right(given as Call)
  }

export const readToolCall = callReader<ToolCall>({ calls: CALLS, properties: FIELDS })

/** Whether a call, as the model made it, might have something fetched. It errs towards yes. */
export const mayFetch = (input: unknown): boolean =>
  isRecord(input) && /https?:/i.test(JSON.stringify(input.target ?? ""))

/** The words for the resolver. In a list every word is a path, so none can be dropped as prose. */
export const wordsOf = (target: string | ReadonlyArray<string> | undefined): ReadonlyArray<string> =>
  typeof target === "string"
    ? [target]
    : (target ?? []).map((word) => (isPathShaped(word) || isUrl(word) ? word : `./${word}`))
