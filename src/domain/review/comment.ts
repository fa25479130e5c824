import { MadeOn, Side } from "../diff/model.ts"
import { Boxed } from "../pictures/box.ts"
import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"
import { ATTACHMENT_NAME } from "./attachments.ts"
import { PullThreadLink } from "./posts.ts"

const Offset = Schema.Int.pipe(Schema.nonNegative())

/** A range of one stored text. That text is the anchor's context, so the range can be followed into later ones. */
export const TextAnchor = Schema.Struct({
  type: Schema.Literal("text"),
  path: Schema.String,
  hash: Hash,
  start: Offset,
  end: Offset,
  quote: Schema.String,
  /** In a code review: the side of the file whose text `hash` names. */
  side: Schema.optional(Side),
  /** Set for text that was chosen in an earlier revision, while it was compared with this one. */
  earlierThan: Schema.optional(Schema.Int),
  madeOn: Schema.optional(MadeOn),
  /** Made in the code view, on a file of the project, which need not be under review. */
  inProject: Schema.optional(Schema.Boolean),
  /** In an HTML page: the element that holds the range, and what the person saw of it. */
  selector: Schema.optional(Schema.String),
  visible: Schema.optional(Schema.String),
  /** The range is a picture's source, and this the part of the picture that is meant. */
  boxed: Schema.optional(Boxed)
})
export type TextAnchor = typeof TextAnchor.Type

/** Something in a web page that has no source here: a script made it, or it is part of a live app. */
const RenderedAnchor = Schema.Struct({
  type: Schema.Literal("rendered"),
  path: Schema.String,
  /** A live app's path, query and fragment. */
  route: Schema.optional(Schema.String),
  selector: Schema.String,
  /** The visible text. */
  quote: Schema.String,
  /** Which occurrence of the quote within the element was selected, from 1. Absent for the element as a whole. */
  occurrence: Schema.optional(Offset),
  /** Where the page has several alike: the text of the row or card around this one. */
  within: Schema.optional(Schema.String)
})

/** A whole file, or a box on one that is a picture. */
const FileAnchor = Schema.Struct({
  type: Schema.Literal("file"),
  path: Schema.String,
  madeOn: Schema.optional(MadeOn),
  quote: Schema.optional(Schema.Never),
  boxed: Schema.optional(Boxed)
})

export const Anchor = Schema.Union(TextAnchor, RenderedAnchor, FileAnchor)
export type Anchor = typeof Anchor.Type

export const CommentKey = Schema.String.pipe(Schema.pattern(/^[\w-]{1,64}$/))

/** What a comment asks of the agent. An ordinary one has no weight. */
export const Weight = Schema.Literal("blocking", "question", "nit")
export type Weight = typeof Weight.Type

export const Comment = Schema.Struct({
  /** Made by the page, so that a save repeated after a lost answer counts once. */
  key: CommentKey,
  kind: Schema.Literal("comment", "delete", "replace", "label", "general", "reply", "answer"),
  /** What the person wrote. For `replace` it is the new text. */
  body: Schema.String,
  weight: Schema.optional(Weight),
  /** What was chosen in an `answer`, whose body is then a note. An empty list takes back an earlier choice. */
  choices: Schema.optional(Schema.Array(Schema.String)),
  /** Names in the review's store. */
  images: Schema.optional(Schema.Array(Schema.String.pipe(Schema.pattern(ATTACHMENT_NAME)))),
  /** Drawn on those images. */
  boxes: Schema.optional(Schema.Array(Boxed)),
  anchor: Schema.optional(Anchor),
  pullThread: Schema.optional(PullThreadLink),
  /** The key of the thread that a `reply` is in. A reply has no anchor and no number of its own. */
  replyTo: Schema.optional(CommentKey)
})
export type Comment = typeof Comment.Type
