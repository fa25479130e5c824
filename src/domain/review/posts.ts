import * as Schema from "../Schema.ts"

// Part of the storage format: whatever this has once accepted, it must go on accepting.

const Said = Schema.Struct({ author: Schema.String, body: Schema.String })

/** Ties a comment to a thread of a pull request. With `quoted` it forwards that thread, and otherwise it replies in it. */
export const PullThreadLink = Schema.Struct({
  id: Schema.String,
  /** Who began the thread. */
  author: Schema.String,
  /** Other people's words, as the person saw them. */
  quoted: Schema.optional(Schema.Array(Said)),
  /** Where the thread is, if the comment's anchor does not say. */
  where: Schema.optional(Schema.String)
})
export type PullThreadLink = typeof PullThreadLink.Type

/** One request to the forge. It is stored as `begun` before it is made, and stays so if no clear answer comes. */
export const PostAttempt = Schema.Struct({
  /** `unplaced` is a refusal because of where its comments point. */
  outcome: Schema.Literal("begun", "done", "refused", "unplaced"),
  commit: Schema.String,
  /** The comments in it, each with its version, and perhaps `VERDICT_KEY`. */
  parts: Schema.Array(Schema.Struct({ key: Schema.String, version: Schema.Number }))
})
export type PostAttempt = typeof PostAttempt.Type

/** The latest attempt to post each comment, by its key. */
export type Posts = Readonly<
  Record<string, (Omit<PostAttempt, "parts"> & { readonly version: number; readonly at: number }) | undefined>
>

export const withAttempt = (posts: Posts | undefined, { outcome, commit, parts }: PostAttempt, at: number): Posts => ({
  ...posts,
  ...Object.fromEntries(parts.map(({ key, version }) => [key, { outcome, commit, version, at }]))
})

/** No comment can have this key. Its version is a place in `PullVerdict.literals`. */
export const VERDICT_KEY = "the verdict"

export const PullVerdict = Schema.Literal("comment", "approve", "requestChanges")
export type PullVerdict = typeof PullVerdict.Type
