import { isMessagePath } from "../../../domain/diff/messages.ts"
import type { MadeOn } from "../../../domain/diff/model.ts"
import { comparison } from "./shownComparison.ts"

/** What an anchor on this file says of the commits on the screen. A message's own name says which it belongs to. */
export const runOf = (path: string): MadeOn | undefined => {
  const { listed, showing } = comparison.peek()
  const { snapshot } = showing
  return listed.run && snapshot && !isMessagePath(path) ? { ...listed.run, snapshot, path } : undefined
}
