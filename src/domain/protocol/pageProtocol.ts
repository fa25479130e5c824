import type { Changes } from "../diff/model.ts"
import { Comment, CommentKey } from "../review/comment.ts"
import { Decision } from "../review/events.ts"
import type { FileChange } from "../review/inventory.ts"
import * as Schema from "../Schema.ts"
import { Hash } from "../text/ids.ts"
import type { reviewView } from "./reviewView.ts"

// Internal: what the page and the server say to each other. The page imports only the types.

/** A change to the comments. Repeating one has no further effect. */
export const Edit = Schema.Union(
  Schema.Struct({ type: Schema.Literal("typed", "saved"), comment: Comment }),
  Schema.Struct({ type: Schema.Literal("discarded", "removed"), key: CommentKey })
)
export type Edit = typeof Edit.Type

/** `seen` names the versions of the comment that the edit may overwrite. Without it, any may be. */
export const EditCall = Schema.extend(Edit, Schema.Struct({ seen: Schema.optional(Schema.Array(Schema.Number)) }))
export type EditCall = typeof EditCall.Type

/** The person's click, with what the page was showing. */
export const Click = Schema.Struct({
  decision: Decision,
  choice: Schema.optional(Schema.String),
  request: Schema.String,
  revision: Schema.Number,
  snapshot: Schema.optional(Hash),
  verdicts: Schema.Number
})
export type Click = typeof Click.Type

export const Settlement = Schema.Struct({ key: CommentKey, resolved: Schema.Boolean })
export type Settlement = typeof Settlement.Type

export const Preferences = Schema.partial(
  Schema.Struct({
    theme: Schema.Literal("system", "light", "dark"),
    hideNavigation: Schema.Boolean,
    choice: Schema.String,
    hideComments: Schema.Boolean,
    diffLayout: Schema.Literal("split", "unified"),
    hideWhitespace: Schema.Boolean
  })
)
export type Preferences = typeof Preferences.Type

export type ReviewView = ReturnType<typeof reviewView>

/** Hunks by file path, as git prints them from the first `@@` on, with carriage returns and `\ No newline` lines. */
export type Patches = Readonly<Record<string, string>>

/** Comes inside the page, so that the first text needs no further request. */
export interface Boot {
  readonly view: ReviewView
  readonly texts: Readonly<Record<string, string>>
  readonly diff?: { readonly changes: Changes; readonly patches: Patches } | undefined
  readonly preferences: Preferences
}

/** What the review offers that is no longer as the page shows it. */
export interface DiskState {
  readonly stamp: string
  readonly changes: ReadonlyArray<Pick<FileChange, "path" | "what"> & { readonly problem: string | undefined }>
}
