import type { Anchor } from "./comment.ts"

/** What the person saw of a place in a web page. Nothing for a place in a text. */
export const visibleText = (anchor: Anchor): string | undefined =>
  anchor.type === "rendered" ? anchor.quote : anchor.type === "text" ? anchor.visible : undefined
