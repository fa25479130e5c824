import * as Schema from "../Schema.ts"
import { type Conversation, NOBODY, type PullComment, type PullThread, withoutMarks } from "./conversation.ts"

const PAGE = "pageInfo { hasNextPage endCursor }"
const SAID = "author { login } body createdAt"
const THREAD_COMMENT = `${SAID} state fullDatabaseId originalCommit { oid }`

/** Each query names its connection `list`, so that one reader pages through them all. */
const ofPull = (connection: string, fields: string): string =>
  `query($owner: String!, $name: String!, $number: Int!, $after: String) {
    viewer { login }
    repository(owner: $owner, name: $name) { pullRequest(number: $number) {
      headRefOid viewerDidAuthor list: ${connection}(first: 100, after: $after) { ${PAGE} nodes { ${fields} } }
    } }
  }`

export const QUERIES = {
  threads: ofPull(
    "reviewThreads",
    `id isResolved isOutdated path subjectType diffSide startDiffSide line startLine originalLine originalStartLine
     list: comments(first: 50) { ${PAGE} nodes { ${THREAD_COMMENT} } }`
  ),
  reviews: ofPull("reviews", `id ${SAID} state commit { oid }`),
  remarks: ofPull("comments", `id ${SAID}`),
  replies: `query($id: ID!, $after: String) { node(id: $id) { ... on PullRequestReviewThread {
    list: comments(first: 100, after: $after) { ${PAGE} nodes { ${THREAD_COMMENT} } }
  } } }`
}

const listOf = <A>(node: Schema.Schema<A>) =>
  Schema.Struct({
    pageInfo: Schema.Struct({ hasNextPage: Schema.Boolean, endCursor: Schema.NullOr(Schema.String) }),
    nodes: Schema.Array(Schema.NullOr(node))
  })
export type List<A> = ReturnType<typeof listOf<A>>["Type"]

const Account = Schema.Struct({ login: Schema.String })
const Commit = Schema.NullOr(Schema.Struct({ oid: Schema.String }))
const Line = Schema.NullOr(Schema.Number)
const said = { author: Schema.NullOr(Account), body: Schema.String, createdAt: Schema.String }

const ThreadComment = Schema.Struct({
  ...said,
  state: Schema.String,
  fullDatabaseId: Schema.NullOr(Schema.String),
  originalCommit: Commit
})
export const Thread = Schema.Struct({
  id: Schema.String,
  isResolved: Schema.Boolean,
  isOutdated: Schema.Boolean,
  path: Schema.String,
  subjectType: Schema.String,
  diffSide: Schema.String,
  startDiffSide: Schema.NullOr(Schema.String),
  line: Line,
  startLine: Line,
  originalLine: Line,
  originalStartLine: Line,
  list: listOf(ThreadComment)
})
export const Review = Schema.Struct({ id: Schema.String, ...said, state: Schema.String, commit: Commit })
export const Remark = Schema.Struct({ id: Schema.String, ...said })

export const pullPageOf = <A>(node: Schema.Schema<A>) =>
  Schema.Struct({
    data: Schema.Struct({
      viewer: Account,
      repository: Schema.Struct({
        pullRequest: Schema.Struct({ headRefOid: Schema.String, viewerDidAuthor: Schema.Boolean, list: listOf(node) })
      })
    })
  })

export const RepliesPage = Schema.Struct({
  data: Schema.Struct({ node: Schema.Struct({ list: listOf(ThreadComment) }) })
})

const commentOf = (said: Omit<typeof Remark.Type, "id"> & { readonly state?: string }): PullComment => ({
  author: said.author?.login ?? NOBODY,
  body: said.body,
  at: said.createdAt,
  isPending: said.state === "PENDING"
})

export const threadOf = (
  thread: typeof Thread.Type,
  comments: ReadonlyArray<typeof ThreadComment.Type>,
  head: string
): PullThread => {
  const [opening] = comments
  const spot = (commit: string | undefined, first: number | null, last: number | null) => {
    if (!commit || !last || thread.subjectType === "FILE") return []
    const isOneSide = thread.startDiffSide === thread.diffSide
    const side = thread.diffSide === "LEFT" ? "old" : "new"
    return [{ commit, side, first: Math.min((isOneSide && first) || last, last), last } as const]
  }
  return {
    id: thread.id,
    state: thread.isResolved ? "resolved" : "open",
    path: thread.path,
    spots: [
      ...(thread.isOutdated ? [] : spot(head, thread.startLine, thread.line)),
      ...spot(opening?.originalCommit?.oid, thread.originalStartLine, thread.originalLine)
    ],
    replyTarget: opening?.state === "PENDING" ? undefined : (opening?.fullDatabaseId ?? undefined),
    comments: comments.map(commentOf)
  }
}

const STATES: Readonly<Record<string, PullThread["state"]>> = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "requestedChanges",
  DISMISSED: "dismissed"
}

/** GitHub makes a review with no text for every reply. */
export const remarksOf = (all: ReadonlyArray<typeof Remark.Type & { readonly state?: string }>) =>
  all
    .filter(({ body, state = "" }) => withoutMarks(body) !== "" || STATES[state])
    .toSorted((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map(
      (one): PullThread => ({
        id: one.id,
        state: STATES[one.state ?? ""] ?? "remark",
        spots: [],
        comments: [commentOf(one)]
      })
    )

export const givenIn = (
  reviews: ReadonlyArray<typeof Review.Type>,
  account: string,
  commit: string
): Conversation["given"] => {
  const last = reviews.findLast(({ author, state }) => author?.login === account && STATES[state])
  if (last?.commit?.oid !== commit || last.state === "DISMISSED") return undefined
  return last.state === "APPROVED" ? "approve" : "requestChanges"
}
