import { AnswerPiece, ClaimedQuestion, PieceTaken } from "../ask/question.ts"
import { Comparison } from "../diff/snapshot.ts"
import { ExportFormat } from "../export/blocks.ts"
import { AgentThread } from "../feedback/agentThreads.ts"
import { Delivery, Receipt, Waiting } from "../feedback/delivery.ts"
import { CommentKey } from "../review/comment.ts"
import { Conversation, Request } from "../review/request.ts"
import { Content, Subject } from "../review/subject.ts"
import { Summary } from "../review/summary.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"

// Internal: what commands say to the server. A waiter may outlive its build, so changes here must only add.

const PROTOCOL = 1

/** A call that waits comes back empty after this long, and is made again. */
export const POLL_SECONDS = 25

/** Loaded content, ready to be opened. */
export const Material = Schema.Struct({
  subject: Subject,
  /** What makes this the same thing as an earlier opening. Absent when nothing does. */
  identity: Schema.optional(Schema.Array(Schema.String)),
  /** Other agents may open other things with this identity, so it continues only a review that awaits a next round. */
  isIdentityShared: Schema.optional(Schema.Boolean),
  contents: Schema.Array(Content),
  /** A code review has this in place of contents. */
  comparison: Schema.optional(Comparison),
  /** The plan that the caller wants a code review held against. */
  plan: Schema.optional(Schema.Union(Schema.Literal("none"), Content.pick("path", "text"))),
  /** What to tell the caller about this reading, unless the server replaces it with its own. */
  remarks: Schema.optional(Schema.Array(Schema.String)),
  /** When the working tree or the folder began to be read. */
  readAt: Schema.optional(Schema.Number),
  /** What the server needs to fetch a URL again: the URL with its credentials, and proxies. It stays in memory. */
  fetchedWith: Schema.optional(
    Schema.Struct({ location: Schema.String, variables: Schema.Record({ key: Schema.String, value: Schema.String }) })
  ),
  /** What the server's git needs of the caller's environment. It stays in memory. */
  variables: Schema.optional(Schema.Record({ key: Schema.String, value: Schema.String }))
})
export type Material = typeof Material.Type

const Nothing = Schema.Struct({})
const OneReview = Schema.Struct({ id: ReviewId })

/** What an agent writes. It makes the key, so that a repeat counts once. */
const AgentWords = Schema.Struct({ key: CommentKey, text: Schema.String })

const operations = {
  open: {
    input: Schema.Struct({
      ...Material.fields,
      request: Request,
      /** What the agent CLIs need, for Ask. It stays in memory. */
      agentVariables: Material.fields.variables,
      /** The caller's `tailscale` program, through which the review is to be published. */
      tailscale: Schema.optional(Schema.String),
      /** How much longer than usual the answer may take. */
      seconds: Schema.optional(Schema.Number)
    }),
    output: Schema.Struct({
      id: ReviewId,
      pagePath: Schema.String,
      tailnetOrigin: Schema.optional(Schema.String),
      hasTab: Schema.Boolean,
      /** Feedback that was waiting. No request was stored: this is the answer. */
      waiting: Schema.optional(Delivery),
      /** The server has read the content again, with what the person chose in the page. */
      isReadAgain: Schema.optional(Schema.Boolean),
      /** What the caller should know about an earlier review of the same thing. */
      notices: Schema.Array(Schema.String)
    })
  },
  waiting: { input: OneReview, output: Waiting },
  /** Waits for the answer to a request, or with none named, for the review's latest answer. */
  answer: {
    input: Schema.Struct({ id: ReviewId, request: Schema.optional(Schema.String), seconds: Schema.Number }),
    output: Schema.Struct({ delivery: Schema.optional(Delivery) })
  },
  /** Waits for what a conversation's plugin is owed, and takes it under a lease. A question ends the wait too. */
  claim: {
    input: Schema.Struct({ conversation: Conversation, seconds: Schema.Number }),
    output: Schema.Struct({ deliveries: Schema.Array(Delivery), questions: Schema.Array(ClaimedQuestion) })
  },
  /** Part of a conversation's answer to a question. The caller makes the key, so that a repeat counts once. */
  answerPiece: {
    input: Schema.Struct({ ...AnswerPiece.fields, conversation: Conversation, key: Schema.String }),
    output: PieceTaken
  },
  /** What a plugin that holds the review's lease is owed now. It renews the lease. */
  reclaim: { input: OneReview, output: Schema.Struct({ delivery: Schema.optional(Delivery) }) },
  /** Whether a conversation's plugin can stop listening. */
  outlook: { input: Schema.Struct({ conversation: Conversation }), output: Schema.Struct({ isOver: Schema.Boolean }) },
  /** The host has gone ahead with a conversation's plan. Gives the approval's notes, or ends a review that had no say. */
  settlePlan: {
    input: Schema.Struct({
      conversation: Conversation,
      staysOpen: Schema.optional(Schema.Boolean),
      /** The text of a plan that was approved in another conversation, and that this one was started to carry out. */
      handedOver: Schema.optional(Schema.String)
    }),
    output: Schema.Struct({ delivery: Schema.optional(Delivery) })
  },
  acknowledge: { input: Receipt, output: Nothing },
  threads: { input: OneReview, output: Schema.Struct({ threads: Schema.Array(AgentThread) }) },
  comment: {
    input: Schema.Struct({
      id: ReviewId,
      ...AgentWords.fields,
      file: Schema.optional(Schema.Struct({ typed: Schema.String, real: Schema.String })),
      line: Schema.optional(Schema.Int.pipe(Schema.positive())),
      quote: Schema.optional(Schema.String)
    }),
    output: Schema.Struct({ n: Schema.Number })
  },
  /** All of them are stored, or none. */
  reply: {
    input: Schema.Struct({
      id: ReviewId,
      replies: Schema.Array(Schema.Struct({ ...AgentWords.fields, thread: Schema.Number }))
    }),
    output: Nothing
  },
  list: {
    input: Schema.Struct({ conversation: Schema.optional(Conversation) }),
    output: Schema.Struct({ reviews: Schema.Array(Summary), unreadable: Schema.Array(Schema.String) })
  },
  export: {
    input: Schema.Struct({ id: ReviewId, format: ExportFormat }),
    output: Schema.Struct({ text: Schema.String })
  },
  archive: { input: Nothing, output: Schema.Struct({ pagePath: Schema.String }) },
  clean: { input: Nothing, output: Schema.Struct({ deleted: Schema.Number }) },
  close: { input: OneReview, output: Schema.Struct({ wasOpen: Schema.Boolean }) },
  forget: { input: OneReview, output: Nothing }
}

export type Operation = keyof typeof operations
export type Input<Name extends Operation> = (typeof operations)[Name]["input"]["Type"]
export type Output<Name extends Operation> = (typeof operations)[Name]["output"]["Type"]

export const OPERATIONS = operations as unknown as {
  readonly [Name in Operation]: {
    readonly input: Schema.Schema<Input<Name>, unknown>
    readonly output: Schema.Schema<Output<Name>, unknown>
  }
}

export const operationPath = (name: Operation): `/${string}` => `/api/v${PROTOCOL}/${name}`
