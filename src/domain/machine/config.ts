import { EDITOR } from "../project/editor.ts"
import * as Schema from "../Schema.ts"

const Wrapper = Schema.optional(Schema.String)
const approvals = { approved: Wrapper, approvedWithNotes: Wrapper }

/** `<data dir>/config.json`. Keys that are not here are ignored. */
export const Config = Schema.Struct({
  markdownExtensions: Schema.optional(Schema.Array(Schema.String)),
  editor: Schema.optional(
    Schema.String.pipe(
      Schema.pattern(EDITOR, { message: () => "Expected an editor's URL scheme, or a URL with {path} in it" })
    )
  ),
  labels: Schema.optional(
    Schema.Array(Schema.String.pipe(Schema.pattern(/\S/, { message: () => "Expected a label with words in it" })))
  ),
  jina: Schema.optional(Schema.Boolean),
  diffOptions: Schema.optional(Schema.Struct({ defaultDiffType: Schema.optional(Schema.String) })),
  prompts: Schema.optional(
    Schema.Struct({
      plan: Schema.optional(Schema.Struct({ ...approvals, denied: Wrapper })),
      annotate: Schema.optional(Schema.Struct({ ...approvals, fileFeedback: Wrapper, messageFeedback: Wrapper })),
      review: Schema.optional(Schema.Struct({ ...approvals, denied: Wrapper }))
    })
  )
})
export type Config = typeof Config.Type

export const markdownExtensionsOf = (config: Config): ReadonlyArray<string> =>
  (config.markdownExtensions ?? [])
    .map((extension) =>
      extension
        .trim()
        .toLowerCase()
        .replace(/^\*?\.?/, ".")
    )
    .filter((extension) => extension !== ".")

/** A variable that turns something on or off. An empty one is unset. */
export const switchIn = (value: string | undefined): boolean | undefined =>
  value?.trim() ? !/^(0|false|no|off)$/i.test(value.trim()) : undefined

export const promptsOf = (config: Config): Readonly<Record<string, string>> =>
  Object.fromEntries(
    Object.entries(config.prompts ?? {}).flatMap(([name, section]) =>
      Object.entries(section ?? {}).flatMap(([key, text]) =>
        typeof text === "string" ? [[`${name}.${key}`, text]] : []
      )
    )
  )
