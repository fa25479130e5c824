import { AnswerPiece, ClaimedQuestion } from "../ask/question.ts"
import { Delivery, Receipt } from "../feedback/delivery.ts"
import { Conversation } from "../review/request.ts"
import { Subject } from "../review/subject.ts"
import { Summary } from "../review/summary.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"

// Internal: what a host's plugin says to `plannotator plugin`, as one JSON message on stdin. The answer is a `Reply`.

export const PLUGIN_PROTOCOL = 1

/** What was typed after a slash command, or words that are never split again. */
export const TypedInput = Schema.Union(
  Schema.Struct({ text: Schema.String }),
  Schema.Struct({ words: Schema.Array(Schema.String) })
)
export type TypedInput = typeof TypedInput.Type

const message = <Op extends string, Fields extends Schema.Struct.Fields>(op: Op, fields: Fields) =>
  Schema.Struct({
    protocol: Schema.Literal(PLUGIN_PROTOCOL),
    op: Schema.Literal(op),
    conversation: Conversation,
    ...fields
  })

export const PluginMessage = Schema.Union(
  message("open", {
    cwd: Schema.String,
    wording: TypedInput,
    gate: Schema.optional(Schema.Boolean),
    markdown: Schema.optional(Schema.Boolean)
  }),
  /** A code review. The answer is that of `open`. */
  message("review", {
    cwd: Schema.String,
    wording: TypedInput,
    gate: Schema.optional(Schema.Boolean),
    base: Schema.optional(Schema.String),
    plan: Schema.optional(Schema.String)
  }),
  /** The agent's visible messages, oldest first. The answer is that of `open`. */
  message("last", {
    cwd: Schema.optional(Schema.String),
    messages: Schema.Array(Schema.String),
    gate: Schema.optional(Schema.Boolean),
    tailscale: Schema.optional(Schema.Boolean)
  }),
  /** A plan for approval, which continues the conversation's earlier one. The answer is that of `open`. */
  message("plan", { cwd: Schema.optional(Schema.String), text: Schema.String, file: Schema.optional(Schema.String) }),
  /** Waits for the `Delivery` that answers one opening, or with none named, for the review's latest. */
  message("wait", { id: ReviewId, request: Schema.optional(Schema.String), seconds: Schema.optional(Schema.Number) }),
  /** A server that was stopped on purpose after the time `since` is waited for, and not started. */
  message("claim", { seconds: Schema.Number, since: Schema.optional(Schema.Number) }),
  /** What is owed now on a review that this plugin has claimed. */
  message("reclaim", { id: ReviewId }),
  /** Part of the answer to a claimed question; one at a time, in order. The answer is a `PieceTaken`. */
  message("answer", AnswerPiece.fields),
  message("acknowledge", { receipt: Receipt }),
  message("list", {}),
  message("close", { id: Schema.Union(ReviewId, Schema.Literal("all")) }),
  message("reply", {
    id: ReviewId,
    replies: Schema.Array(Schema.Struct({ thread: Schema.Number, text: Schema.String }))
  })
)
export type PluginMessage = typeof PluginMessage.Type

export const OpenedReview = Schema.Struct({
  id: ReviewId,
  url: Schema.String,
  subject: Subject,
  gate: Schema.Boolean,
  /** Absent when feedback was waiting, which then answers this opening. */
  request: Schema.optional(Schema.String),
  /** What the command would have said on stderr besides the link, such as how to forward the port. */
  notices: Schema.Array(Schema.String)
})
export type OpenedReview = typeof OpenedReview.Type

export const Claimed = Schema.Struct({
  deliveries: Schema.Array(Delivery),
  questions: Schema.Array(ClaimedQuestion),
  /** None of the conversation's reviews can give anything more. */
  isOver: Schema.optional(Schema.Boolean)
})
export type Claimed = typeof Claimed.Type

export const Reclaimed = Schema.Struct({ delivery: Schema.optional(Delivery) })

export const Acknowledged = Schema.Struct({})

export const Listed = Schema.Struct({
  reviews: Schema.Array(Schema.Struct({ ...Summary.omit("pagePath").fields, url: Schema.String }))
})
export type Listed = typeof Listed.Type

export const Closed = Schema.Struct({ closed: Schema.Array(ReviewId) })
export type Closed = typeof Closed.Type
