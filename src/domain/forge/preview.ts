import type { PullVerdict } from "../review/posts.ts"
import type { HunkRange } from "./placement.ts"

/** GitHub takes 65,536 in one text. The rest is room for the hidden ids. */
export const MOST_CHARACTERS = 60_000

interface OnFile {
  readonly path: string
  readonly oldPath: string
}

export type Target =
  | { readonly type: "body" }
  | { readonly type: "reply"; readonly to: string }
  | ({ readonly type: "file" } & OnFile)
  | ({ readonly type: "lines"; readonly range: HunkRange } & OnFile)

/** One comment, exactly as it would be posted. */
export interface Offer {
  readonly key: string
  readonly n: number
  readonly version: number
  readonly target: Target
  readonly where: string
  readonly text: string
  /** Whether it is ticked at first, or cannot be. */
  readonly choice: "on" | "off" | "barred"
  readonly remark: string
}

/** What went out in requests that got no answer, and is not on the forge. It may yet arrive, however late. */
export interface Unanswered {
  /** When the latest of them was given up. */
  readonly at: number
  readonly keys: ReadonlyArray<string>
  readonly hasVerdict: boolean
}

/** Whether this post would send any of that again. */
export const isRepeat = (
  unanswered: Unanswered | undefined,
  offers: ReadonlyArray<Pick<Offer, "key">>,
  verdict: PullVerdict
): boolean =>
  unanswered !== undefined &&
  ((unanswered.hasVerdict && verdict !== "comment") || offers.some(({ key }) => unanswered.keys.includes(key)))

export interface Preview {
  /** Such as `acme/shop#7`. */
  readonly name: string
  readonly host: string
  readonly account: string
  readonly commit: string
  /** Whether there has been a push since that commit. */
  readonly isBehind: boolean
  readonly offers: ReadonlyArray<Offer>
  /** How many of the review's comments are on the forge already. */
  readonly posted: number
  /** How many new comments are still being typed. */
  readonly unsaved: number
  readonly unanswered: Unanswered | undefined
  /** Why the last post failed, for a page that was not there to hear it. */
  readonly failure?: string | undefined
  readonly given: PullVerdict | undefined
  /** Why a verdict cannot be given. */
  readonly barred: Partial<Record<PullVerdict, string | undefined>>
}
