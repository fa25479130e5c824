import * as Either from "effect/Either"
import { FetchFailed } from "../errors/fetch.ts"
import * as Schema from "../Schema.ts"

/** Jina Reader keeps a page for minutes, which would hide the agent's revision from the next round. */
export const jinaHeaders = (apiKey: string | undefined): Record<string, string> => ({
  accept: "application/json",
  "x-no-cache": "true",
  ...(apiKey ? { authorization: `Bearer ${apiKey}` } : {})
})

const Text = Schema.optional(Schema.NullOr(Schema.String))

const decodeAnswer = Schema.decodeUnknownEither(
  Schema.parseJson(Schema.Struct({ data: Schema.Struct({ title: Text, content: Text, warning: Text }) }))
)

export interface Article {
  readonly title: string
  readonly markdown: string
}

/** When the site itself fails, Jina Reader still answers 200, with the error page as content and a warning. */
export const readJinaAnswer = (json: string): Either.Either<Article, FetchFailed> =>
  Either.gen(function* () {
    const failure = (reason: string): FetchFailed => new FetchFailed({ reason })
    const { data } = yield* Either.mapLeft(decodeAnswer(json), () => failure("its answer could not be read"))
    const [siteError] = /Target URL returned error.*/.exec(data.warning ?? "") ?? []
    if (siteError) return yield* Either.left(failure(siteError))
    if (!data.content?.trim()) return yield* Either.left(failure("it found no text"))
    return { title: data.title?.trim() ?? "", markdown: data.content }
  })
