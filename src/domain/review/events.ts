import { ShownRun, ViewedMark } from "../diff/model.ts"
import * as Schema from "../Schema.ts"
import { Hash, ReviewId } from "../text/ids.ts"
import { Comment } from "./comment.ts"
import { Fix, Splice } from "./fixes.ts"
import { FileChange } from "./inventory.ts"
import { PostAttempt } from "./posts.ts"
import { Request } from "./request.ts"
import { Document, Subject } from "./subject.ts"

// This file is the storage format. Whatever it has once accepted, it must go on accepting.

export const STORE_FORMAT = 2

/** The first line of a review's log. */
export const Header = Schema.Struct({
  format: Schema.Literal(1, STORE_FORMAT),
  id: ReviewId,
  secret: Schema.String
})
export type Header = typeof Header.Type

export const Decision = Schema.Literal("approved", "annotated", "dismissed")
export type Decision = typeof Decision.Type

/** A worktree's root, and its branch unless the head is detached. */
export const Workplace = Schema.Struct({ root: Schema.String, branch: Schema.optional(Schema.String) })
export type Workplace = typeof Workplace.Type

/** The plan that a caller or the person chose for a code review. */
export const ChosenPlan = Schema.Struct({
  /** `none`, `file`, or the id of the review in which the plan was approved. */
  choice: Schema.String,
  /** The file that `--plan` last named, with its stored text. It stays on offer after another choice. */
  file: Schema.optional(Schema.Struct({ path: Schema.String, hash: Hash }))
})
export type ChosenPlan = typeof ChosenPlan.Type

export const Verdict = Schema.Struct({
  request: Schema.String,
  decision: Decision,
  /** Only `person` can be anything but a dismissal. */
  by: Schema.Literal("person", "close-command", "newer-request", "closed-tab", "terminal"),
  /** For an approval, the id of one of the request's choices. */
  choice: Schema.optional(Schema.String),
  /** The revision that the person saw. */
  revision: Schema.Number,
  /** In a code review, the diff of that revision which was in view. */
  snapshot: Schema.optional(Hash),
  /** For an approval of another comparison than was asked for, the number of files whose changes it leaves out. */
  leavesOut: Schema.optional(Schema.Number),
  /** Where a plan was approved. */
  workplace: Schema.optional(Workplace),
  /** The keys of the comments that went with it, and their formatted text. */
  comments: Schema.Array(Schema.String),
  feedback: Schema.String,
  /** The person's own edits that the feedback tells of. */
  fixes: Schema.optional(Schema.Array(Schema.Number))
})
export type Verdict = typeof Verdict.Type

const event = <Type extends string, Fields extends Schema.Struct.Fields>(type: Type, fields: Fields) =>
  Schema.Struct({ type: Schema.Literal(type), ...fields })

export const Event = Schema.Union(
  /** Adds documents or replaces their text. Replacing starts a new revision, and so does any change in `files`. */
  event("read", {
    documents: Schema.Array(Document),
    /** Names a stored `Listing` or `Inventory`. */
    inventory: Schema.optional(Hash),
    files: Schema.optional(Schema.Array(FileChange)),
    /** In a code review: the plan that it is held against from now on. */
    plan: Schema.optional(ChosenPlan),
    /** The person made the change, so there is nothing new for them to look at. */
    isSameRevision: Schema.optional(Schema.Boolean),
    /** What documents that join the review because they changed held until now. */
    earlier: Schema.optional(Schema.Array(Schema.Struct({ path: Schema.String, hash: Hash })))
  }),
  /** The diff that a code review shows from now on. Each after the first starts a new revision, unless it says not. */
  event("compared", {
    snapshot: Hash,
    compared: Schema.String,
    notices: Schema.optional(Schema.Array(Schema.String)),
    source: Subject.fields.diff,
    /** Only the diff type or the base is another, or the person made the change themselves. */
    isSameRevision: Schema.optional(Schema.Boolean)
  }),
  /** The person looks at only some commits of that diff, or with no `run` at all of it again. */
  event("stepped", { run: Schema.optional(ShownRun) }),
  event("renamed", { from: Schema.String, to: Schema.String }),
  /** A document's file is gone. Its threads stay, as outdated ones. */
  event("dropped", { path: Schema.String }),
  event("viewed", ViewedMark.fields),
  event("requested", { request: Request, subject: Subject }),
  event("typed", { comment: Comment }),
  event("discarded", { key: Schema.String }),
  event("saved", { comment: Comment }),
  event("removed", { key: Schema.String }),
  event("agentWrote", { comment: Comment }),
  /** The person has read these comments and replies of the agent's. */
  event("seen", { keys: Schema.Array(Schema.String) }),
  /** The person resolves a thread, or reopens it, perhaps just by replying in it. */
  event("settled", { key: Schema.String, resolved: Schema.Boolean, byReply: Schema.optional(Schema.Boolean) }),
  event("posted", PostAttempt.fields),
  /** The person carried out a Replace or a Delete, or undid that. A `read` or a `compared` brings the new text. */
  event("fixed", { fix: Fix }),
  event("unfixed", { n: Schema.Number, splice: Splice }),
  event("decided", { verdict: Verdict }),
  /** Verdicts are numbered from 1, in the order of the log. */
  event("collected", { verdicts: Schema.Array(Schema.Number) })
)
export type Event = typeof Event.Type

/** Every later line. Its events happen together or not at all. */
export const LogRecord = Schema.Struct({ at: Schema.Number, events: Schema.Array(Event) })
export type LogRecord = typeof LogRecord.Type
