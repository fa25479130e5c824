import type { Side } from "../diff/model.ts"
import type { Anchor } from "../review/comment.ts"
import type { PullVerdict } from "../review/posts.ts"
import { linesLabel } from "../text/lines.ts"
import { joined } from "../text/text.ts"

export interface PullComment {
  readonly author: string
  readonly body: string
  /** In ISO form. */
  readonly at: string
  /** Part of a review that this account has begun on the forge. Nobody else sees it yet. */
  readonly isPending?: boolean
}

/** Lines of a file in the diff that ends at `commit`. */
export interface Spot {
  readonly commit: string
  readonly side: Side
  readonly first: number
  readonly last: number
}

/** A thread on the forge. A review's own text, or a remark on the whole request, is one with no path. */
export interface PullThread {
  readonly id: string
  readonly state: "open" | "resolved" | "approved" | "requestedChanges" | "dismissed" | "remark"
  readonly path?: string | undefined
  /** Where the forge has had it, latest first. None for a thread on a whole file. */
  readonly spots: ReadonlyArray<Spot>
  /** What a reply is addressed to, if it takes one. */
  readonly replyTarget?: string | undefined
  readonly comments: ReadonlyArray<PullComment>
}

/** All that has been said on a request, as one account finds it. */
export interface Conversation {
  readonly account: string
  readonly head: string | undefined
  readonly threads: ReadonlyArray<PullThread>
  /** The account's verdict that stands for the reviewed commit. */
  readonly given: PullVerdict | undefined
  /** Whether the forge takes no verdict from this account, because it opened the request. */
  readonly isOwn: boolean
  /** Whether comments can be put on the lines of the reviewed commit. */
  readonly takesLines: boolean
  /** What GitLab needs beside the head to name the reviewed diff. */
  readonly bases?: { readonly base_sha: string; readonly start_sha: string } | undefined
}

/** The name of an account that no longer exists. */
export const NOBODY = "ghost"

const MARK = /^<!-- plannotator((?: \w+)*) -->\s*/

/**
 * Neither forge takes an idempotency key, so each post hides the ids of its comments. They come first, where no open
 * fence can show them.
 */
export const withMarks = (marks: ReadonlyArray<string>, text: string): string =>
  joined("\n\n", [`<!-- ${["plannotator", ...marks].join(" ")} -->`, text])

export const marksIn = (body: string): ReadonlyArray<string> => MARK.exec(body)?.[1]?.match(/\w+/g) ?? []

export const withoutMarks = (body: string): string => body.replace(MARK, "")

/** A thread as the page shows it. */
export interface ShownThread extends Pick<PullThread, "id" | "state" | "comments"> {
  readonly takesReplies: boolean
  /** For its replies, and to forward it. A thread on a file that is not in the diff has none. */
  readonly anchor: Anchor | undefined
  readonly lines?: Omit<Spot, "commit"> | undefined
  /** Its file and lines, in words. */
  readonly where: string | undefined
  /** Why it is not at its lines. */
  readonly absence?: "outdated" | "later" | undefined
}

export const whereOf = (path: string, lines?: Omit<Spot, "commit">): string =>
  joined(", ", [path, lines && linesLabel(lines.first, lines.last), lines?.side === "old" && "before the change"])
