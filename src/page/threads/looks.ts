import type { Look } from "../../domain/protocol/frameProtocol.ts"
import { activeKey, type Note } from "../state/notes.ts"

/** How a comment's text is highlighted. */
export const lookOf = ({ kind, status }: Note): Look => {
  if (status === "sent") return "sent"
  return kind === "delete" || kind === "replace" ? kind : "comment"
}

/** Where marks overlap, further clicks go through them. */
export const activateNext = (hits: ReadonlyArray<string>): void => {
  activeKey.value = hits[(hits.indexOf(activeKey.peek() ?? "") + 1) % hits.length]
}
