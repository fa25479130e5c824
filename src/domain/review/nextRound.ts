import type { Subject } from "./subject.ts"

/** A message or a piped patch starts a new review each time. */
export const canHaveNextRound = ({ kind, diff, target }: Subject): boolean =>
  kind !== "message" && !(diff?.type === "patch" && target === undefined)
