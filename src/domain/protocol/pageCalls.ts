import { type Answer, type Answerer, Question } from "../ask/question.ts"
import { type Changes, Run, Scope, Side, type SideText, ViewedMark } from "../diff/model.ts"
import { ExportFormat } from "../export/blocks.ts"
import type { Uncovered } from "../feedback/partialApproval.ts"
import type { ShownThread } from "../forge/conversation.ts"
import type { Preview } from "../forge/preview.ts"
import type { Unshown } from "../html/sourceMap.ts"
import type { PlanView } from "../planCheck/model.ts"
import type { CodeFile, ProjectListing } from "../project/files.ts"
import { IDENTIFIER, type Occurrences } from "../project/occurrences.ts"
import { ATTACHMENT_NAME } from "../review/attachments.ts"
import { Comment, CommentKey } from "../review/comment.ts"
import { Verdict } from "../review/events.ts"
import { PullVerdict } from "../review/posts.ts"
import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"
import { type DiskState, Edit, type Patches, Preferences, type ReviewView, type ViewUpdate } from "./pageProtocol.ts"

// Internal: every call that the page makes. The page imports only the types, and the server needs a handler for each.

/** The page trusts what its own server answers, so a result has a type and is never decoded. */
const result = <A>() => Schema.Unknown as Schema.Schema<A>

const Nothing = Schema.Struct({})
const Revision = Schema.Int.pipe(Schema.positive())

/** One diff of a code review, or what changed between two revisions while that diff is in view. */
const Showing = Schema.Union(
  Schema.Struct({ from: Revision, to: Revision, snapshot: Schema.optional(Hash) }),
  Schema.Struct({ snapshot: Hash })
)
export type Showing = typeof Showing.Type

/** A document that is a picture, a picture that a document shows, or one side of a changed one. */
const PictureSpot = Schema.Struct({
  path: Schema.String,
  reference: Schema.optional(Schema.String),
  side: Schema.optional(Side),
  showing: Schema.optional(Showing)
})
export type PictureSpot = typeof PictureSpot.Type

const calls = {
  /**
   * `seen` names the versions of the comment that the edit may overwrite. Without it, any may be. `since` is the sequence
   * of the page's view, and keeps what that has out of the answer.
   */
  edit: {
    input: Schema.extend(
      Edit,
      Schema.Struct({ seen: Schema.optional(Schema.Array(Schema.Number)), since: Schema.optional(Schema.Int) })
    ),
    output: result<ViewUpdate>()
  },
  /** The person's click, with what the page was showing. */
  decide: {
    input: Schema.Struct({
      ...Verdict.pick("decision", "choice", "request", "revision", "snapshot").fields,
      verdicts: Schema.Number,
      /** The open blocking threads that the person was asked about. */
      despite: Schema.optional(Schema.Array(Schema.String))
    }),
    output: result<ReviewView>()
  },
  settle: { input: Schema.Struct({ key: CommentKey, resolved: Schema.Boolean }), output: result<ReviewView>() },
  /** The person has read these comments and replies of the agent's. */
  markRead: { input: Schema.Struct({ keys: Schema.Array(CommentKey) }), output: result<ReviewView>() },
  /** Carries out a Replace or a Delete in its file. `revision` is the one that the page was showing. */
  applyFix: { input: Schema.Struct({ comment: Comment, revision: Revision }), output: result<ReviewView>() },
  undoFix: { input: Schema.Struct({ n: Schema.Int }), output: result<ReviewView>() },
  refresh: { input: Nothing, output: result<ReviewView>() },
  feedback: { input: Schema.Struct({ revision: Schema.Number }), output: Schema.String },
  export: { input: Schema.Struct({ format: ExportFormat }), output: Schema.String },
  /** Nothing if the stamp still holds. */
  disk: { input: Schema.Struct({ stamp: Schema.String }), output: result<DiskState | null>() },
  text: { input: Schema.Struct({ hash: Hash }), output: Schema.String },
  attach: {
    input: Schema.Struct({ name: Schema.String.pipe(Schema.pattern(ATTACHMENT_NAME)), base64: Schema.NonEmptyString }),
    output: Schema.Void
  },
  /** Stores a picture, so that it can take boxes, and gives its name. */
  picture: { input: PictureSpot, output: Schema.String },
  preferences: { input: Preferences, output: Schema.Void },

  listing: { input: Nothing, output: result<{ files: ReadonlyArray<string>; cutShort: boolean }>() },
  /** Opens a file of the folder under review, or one that a document links to. */
  document: {
    input: Schema.Union(
      Schema.Struct({ listed: Schema.String }),
      Schema.Struct({ from: Schema.String, reference: Schema.String })
    ),
    output: result<{ path: string; view: ReviewView }>()
  },
  /** The address of an HTML file's frame. */
  frame: { input: Schema.Struct({ path: Schema.String, remote: Schema.Boolean }), output: Schema.String },
  /** The words in an HTML text that its page does not show. */
  unshown: { input: Schema.Struct({ hash: Hash }), output: result<ReadonlyArray<Unshown>>() },
  /** The origin of a live app's proxy. */
  app: { input: Nothing, output: Schema.String },

  changes: { input: Showing, output: result<Changes>() },
  /** Also loads a `large` or `minified` stub. */
  patches: {
    input: Schema.extend(Showing, Schema.Struct({ paths: Schema.Array(Schema.String) })),
    output: result<Patches>()
  },
  /** The hunks of a file that may hold secrets. Only the person's own click asks for them. */
  secret: { input: Schema.Struct({ path: Schema.String, version: Schema.String }), output: Schema.String },
  /** For context, highlighting and anchors. An anchor on this hash, with the file's `path` and this `side`, can be saved. */
  side: {
    input: Schema.extend(Showing, Schema.Struct({ path: Schema.String, side: Side })),
    output: result<SideText>()
  },
  viewed: { input: ViewedMark, output: result<ReviewView>() },
  /** Shows another diff type or base. The comments stay. */
  scope: { input: Scope, output: result<ReviewView>() },
  /** Shows only some of the commits, or with no `run` the whole diff again. */
  step: { input: Schema.Struct({ run: Schema.optional(Run) }), output: result<ReviewView>() },
  /** What was asked for and an approval of the diff in view would leave out. */
  uncovered: { input: Nothing, output: result<Uncovered | null>() },
  /** Branches to offer as a base, and other worktrees that have uncommitted changes. */
  choices: {
    input: Nothing,
    output: result<
      Record<"refs" | "dirtyWorktrees", ReadonlyArray<string>> & { lacks?: ReadonlyArray<string> | undefined }
    >()
  },
  /** The plan that the diff is held against, with its check, and the plans that could take its place. */
  plan: { input: Nothing, output: result<PlanView>() },
  /** Takes an offered plan's key, or `none`. */
  choosePlan: { input: Schema.Struct({ choice: Schema.String }), output: result<ReviewView>() },

  pullThreads: { input: Nothing, output: result<ReadonlyArray<ShownThread>>() },
  previewPost: { input: Verdict.pick("revision", "snapshot"), output: result<Preview>() },
  /** The person's click, with what the preview showed. If that is no longer what would be posted, nothing is. */
  post: {
    input: Schema.Struct({
      account: Schema.String,
      commit: Schema.String,
      verdict: PullVerdict,
      offers: Schema.Array(Schema.Struct({ key: CommentKey, where: Schema.String, text: Schema.String })),
      /** The `at` of the unanswered requests that the person has chosen to repeat. */
      repeats: Schema.optional(Schema.Number)
    }),
    output: result<ReviewView>()
  },

  /** Nothing if the review has no project, as for a URL or a patch. */
  projectFiles: { input: Nothing, output: result<ProjectListing | null>() },
  /** In a code review, as the compared revision has it. */
  projectText: { input: Schema.Struct({ path: Schema.String }), output: Schema.String },
  /** For each of the project's paths in turn, and nothing for one that cannot be shown. */
  lineCounts: {
    input: Schema.Struct({ paths: Schema.Array(Schema.String) }),
    output: result<ReadonlyArray<number | null>>()
  },
  /** Opens a file of the project to take comments. The path may also be the one that such a comment has. */
  code: { input: Schema.Struct({ path: Schema.String }), output: result<CodeFile>() },
  occurrences: {
    input: Schema.Struct({ word: Schema.String.pipe(Schema.pattern(IDENTIFIER)) }),
    output: result<Occurrences>()
  },

  answerers: { input: Nothing, output: result<ReadonlyArray<Answerer>>() },
  ask: { input: Question, output: Schema.Void },
  /** Waits for more than the page has. Its text is only what comes after `length`. */
  answer: {
    input: Schema.Struct({ key: CommentKey, state: Schema.String, length: Schema.Number }),
    output: result<Answer>()
  },
  cancel: { input: Schema.Struct({ key: CommentKey }), output: Schema.Void }
}

export type PageCall = keyof typeof calls
export type Payload<Name extends PageCall> = (typeof calls)[Name]["input"]["Type"]
export type Result<Name extends PageCall> = (typeof calls)[Name]["output"]["Type"]

export const PAGE_CALLS = calls as unknown as {
  readonly [Name in PageCall]: { readonly input: Schema.Schema<Payload<Name>, unknown> }
}
