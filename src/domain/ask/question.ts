import { Anchor, CommentKey } from "../review/comment.ts"
import type { Request } from "../review/request.ts"
import * as Schema from "../Schema.ts"
import { ReviewId } from "../text/ids.ts"

// Internal: Ask, between the page, the server and a conversation's plugin. None of it is stored.

/** A question that was answered. Nobody keeps a history for us, so each follow-up carries these. */
export const Exchange = Schema.Struct({
  question: Schema.String,
  quote: Schema.optional(Schema.String),
  answer: Schema.String
})
export type Exchange = typeof Exchange.Type

/** The answerer that stands for the conversation which opened the review. Any other is an agent CLI's program. */
export const SESSION = "session"

export const Question = Schema.Struct({
  /** Made by the page, so that a question repeated after a lost answer counts once. */
  key: CommentKey,
  answerer: Schema.String,
  text: Schema.String,
  /** The selection, if it is about one. */
  anchor: Schema.optional(Anchor),
  /** The document that was in view. */
  path: Schema.optional(Schema.String),
  earlier: Schema.Array(Exchange)
})
export type Question = typeof Question.Type

/** A question as a plugin claims it. It is handed out once. The prompt goes to the model as it is. */
export const ClaimedQuestion = Schema.Struct({ id: Schema.String, review: ReviewId, prompt: Schema.String })
export type ClaimedQuestion = typeof ClaimedQuestion.Type

/** One step of an answer. An empty one only asks whether the answer is still wanted. */
export const AnswerPiece = Schema.Struct({
  /** The id of the claimed question. */
  question: Schema.String,
  /** Is appended to what came before. */
  text: Schema.optional(Schema.String),
  /** The answer is complete. */
  end: Schema.optional(Schema.Boolean),
  /** Ends it as failed. The person reads this. */
  error: Schema.optional(Schema.String)
})
export type AnswerPiece = typeof AnswerPiece.Type

/** `cancelled`: nobody is waiting for the rest, so stop. */
export const PieceTaken = Schema.Struct({ cancelled: Schema.Boolean })

export interface Answer {
  readonly state: "waiting" | "answering" | "done" | "failed" | "cancelled"
  readonly text: string
  readonly problem?: string | undefined
}

export interface Answerer {
  readonly id: string
  readonly name: string
}

/** Who may be asked. A conversation can be reached only through its plugin, and is then the only choice. */
export const answerersKind = ({ withoutAsk, collector, conversation }: Request): "session" | "cli" | undefined => {
  if (withoutAsk) return undefined
  return collector === "plugin" && conversation ? "session" : "cli"
}
