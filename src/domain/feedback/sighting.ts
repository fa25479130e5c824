import { isMessagePath } from "../diff/messages.ts"
import type { Anchor } from "../review/comment.ts"
import { madeOn } from "../review/madeOn.ts"
import { namesOneElement } from "../review/selectors.ts"
import type { Place } from "../text/place.ts"
import { joined, oneLine } from "../text/text.ts"

const madeOnText = (anchor: Anchor, place: Place | undefined): string | undefined => {
  const run = madeOn(anchor)
  if (!run) return undefined
  const isNewest = anchor.type === "text" && anchor.side === "new" && place?.state !== "outdated"
  return joined(" ", [
    `Made on ${oneLine(run.name)}${run.path === anchor.path ? "" : `, in ${oneLine(run.path)}`}.`,
    isNewest && "The lines and the quote are those of the newest text."
  ])
}

/**
 * How to find something in a web page. A selector describes the page as it was seen, and after an edit may name
 * another element, so it is then left out. The page's own script has a say in all of this, so none of it may start a line.
 */
export const sighting = (anchor: Anchor, place: Place | undefined, wasSentBefore: boolean): string | undefined => {
  const made = madeOnText(anchor, place)
  if (anchor.type === "file")
    return joined("\n", [!anchor.boxed && `On the ${isMessagePath(anchor.path) ? "text" : "file"} as a whole.`, made])
  if (made) return made
  if (anchor.selector === undefined) return undefined
  const selector = oneLine(anchor.selector)
  if (anchor.type === "text") {
    const isExact = place === undefined || place.state === "exact"
    return joined("\n", [
      isExact && (place?.hash ?? anchor.hash) === anchor.hash && `Selector: ${selector}`,
      isExact && anchor.visible && `Visible text: ${oneLine(anchor.visible)}`
    ])
  }
  const { route, quote, within, occurrence = 1 } = anchor
  const hasOnlySelector = quote === "" && within === undefined
  return joined("\n", [
    route && `Route: ${oneLine(route)}`,
    (!wasSentBefore || hasOnlySelector || namesOneElement(selector)) && `Selector: ${selector}`,
    quote && `Visible text: ${oneLine(quote)}`,
    occurrence > 1 && `Occurrence ${occurrence} of that text in the element.`,
    within && `Within: ${oneLine(within)}`,
    wasSentBefore && "This describes the page as it was when the thread began.",
    !route && "A script made or changed this, so it has no source lines."
  ])
}
