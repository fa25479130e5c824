import type { MadeOn } from "../diff/model.ts"
import type { Anchor } from "./comment.ts"

/** The commits that were in view when a comment was made, unless that was the whole diff. */
export const madeOn = (anchor: Anchor): MadeOn | undefined => (anchor.type === "rendered" ? undefined : anchor.madeOn)
