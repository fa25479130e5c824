import { lastAtMost } from "../text/lines.ts"

/** Where each word of one text starts, and the nearest place to that in the next. */
export interface Carriage {
  readonly from: Int32Array
  readonly to: Int32Array
}

/** Always an answer, so it suits a reader's place and never a comment's anchor. */
export const carried = ({ from, to }: Carriage, offset: number): number =>
  to[lastAtMost(from, offset, (start) => start)] ?? 0
