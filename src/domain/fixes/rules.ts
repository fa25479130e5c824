import { UNCOMMITTED } from "../diff/commits.ts"
import type { Anchor, Comment, TextAnchor } from "../review/comment.ts"

/** The paths of a review that cannot be written. */
export type ReadOnly = ReadonlyArray<string> | "all"

/** Whether it points at the present side of a file that the review may write. */
export const isWritable = (anchor: Anchor | undefined, readOnly: ReadOnly): anchor is TextAnchor =>
  anchor?.type === "text" &&
  anchor.side !== "old" &&
  anchor.earlierThan === undefined &&
  !anchor.inProject &&
  (anchor.madeOn?.last ?? UNCOMMITTED) === UNCOMMITTED &&
  readOnly !== "all" &&
  !readOnly.includes(anchor.path)

export const isEdit = ({ kind }: Comment): boolean => kind === "replace" || kind === "delete"

export const isTaskBox = (text: string): boolean => /^\[[ xX]\]$/.test(text)

/** Whether all that it does is tick a task, or take the tick away. */
export const isTick = ({ kind, body, anchor }: Comment): boolean =>
  kind === "replace" && isTaskBox(body) && isTaskBox(anchor?.quote ?? "")
