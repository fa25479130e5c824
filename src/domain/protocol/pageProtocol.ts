import type { Changes } from "../diff/model.ts"
import { Comment, CommentKey } from "../review/comment.ts"
import type { FileChange } from "../review/inventory.ts"
import * as Schema from "../Schema.ts"
import type { reviewView } from "./reviewView.ts"
import type { Update } from "./viewChanges.ts"

// Internal: what the page and the server say to each other. The page imports only the types.

/** A change to the comments. Repeating one has no further effect. */
export const Edit = Schema.Union(
  Schema.Struct({ type: Schema.Literal("typed", "saved"), comment: Comment }),
  Schema.Struct({ type: Schema.Literal("discarded", "removed"), key: CommentKey })
)
export type Edit = typeof Edit.Type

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
export type ViewUpdate = Update<ReviewView>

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
