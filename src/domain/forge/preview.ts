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
  readonly given: PullVerdict | undefined
  /** Why a verdict cannot be given. */
  readonly barred: Partial<Record<PullVerdict, string | undefined>>
}
