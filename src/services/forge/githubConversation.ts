import * as Effect from "effect/Effect"
import type { ForgeFailed } from "../../domain/errors/forge.ts"
import type { Conversation } from "../../domain/forge/conversation.ts"
import * as GitHub from "../../domain/forge/githubThreads.ts"
import type { Pull } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import type * as Schema from "../../domain/Schema.ts"
import { askForJson, MOST_PAGES, tooManyPages } from "./forgeProgram.ts"

export const githubConversation = Effect.fn("Forge.githubConversation")(function* (
  pull: Pull,
  variables: Variables,
  commit: string
) {
  const [owner, name] = pull.project.split("/")
  const ask = <A, I>(schema: Schema.Schema<A, I>, query: string, values: object) =>
    askForJson(pull, variables, "graphql", schema, { query, variables: values })

  const allOf = Effect.fnUntraced(function* <A>(
    first: GitHub.List<A>,
    next: (after: string | null) => Effect.Effect<GitHub.List<A>, ForgeFailed>
  ) {
    const pages = [first]
    for (let last = first; last.pageInfo.hasNextPage; pages.push(last))
      last = yield* pages.length < MOST_PAGES ? next(last.pageInfo.endCursor) : tooManyPages(pull)
    return pages.flatMap(({ nodes }) => nodes.filter((node) => node !== null))
  })

  const listed = Effect.fnUntraced(function* <A>(query: string, node: Schema.Schema<A>) {
    const page = (after: string | null) =>
      Effect.map(
        ask(GitHub.pullPageOf(node), query, { owner, name, number: Number(pull.number), after }),
        ({ data }) => ({ ...data.repository.pullRequest, account: data.viewer.login })
      )
    const first = yield* page(null)
    return { ...first, nodes: yield* allOf(first.list, (after) => Effect.map(page(after), ({ list }) => list)) }
  })

  const { QUERIES } = GitHub
  const [{ account, headRefOid: head, viewerDidAuthor, nodes }, reviews, remarks] = yield* Effect.all(
    [
      listed(QUERIES.threads, GitHub.Thread),
      listed(QUERIES.reviews, GitHub.Review),
      listed(QUERIES.remarks, GitHub.Remark)
    ],
    { concurrency: "unbounded" }
  )
  const threads = yield* Effect.forEach(nodes, (thread) =>
    allOf(thread.list, (after) =>
      Effect.map(ask(GitHub.RepliesPage, QUERIES.replies, { id: thread.id, after }), ({ data }) => data.node.list)
    ).pipe(Effect.map((comments) => GitHub.threadOf(thread, comments, head)))
  )
  return {
    account,
    head,
    threads: [...GitHub.remarksOf([...reviews.nodes, ...remarks.nodes]), ...threads],
    given: GitHub.givenIn(reviews.nodes, account, commit),
    isOwn: viewerDidAuthor,
    takesLines: true
  } satisfies Conversation as Conversation
})
