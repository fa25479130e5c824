import { rowAt, type Spot } from "../../../../domain/diff/rows.ts"
import { localPathOf } from "../../../../domain/protocol/serving.ts"
import { lastAtMost, lineAt } from "../../../../domain/text/lines.ts"
import { BLOCKS } from "../../../rendering/caret.ts"
import { mountMarkdown } from "../../../rendering/markdown.ts"
import { boxAt, NEARBY } from "../../../rendering/scrolling.ts"
import type { Surface } from "../../../rendering/surface.ts"
import { elementOf } from "../../../rendering/textNodes.ts"
import { openCode } from "../../../state/code.ts"
import { watchSelection } from "../../../threads/selection.ts"
import type { DiffFile, Text } from "../DiffFile.ts"
import { anchorIn } from "../picking.ts"
import { ceiling, FILE_HEAD_HEIGHT, goTo } from "../position.ts"
import { comparison } from "../shownComparison.ts"
import { type Rendering, renderedSide, renderings } from "./state.ts"

/** To a changed file in the diff, and to any other in the code view. */
const followLink = ({ change }: DiffFile, reference: string): void => {
  const target = localPathOf(reference) ?? ""
  const names = target.startsWith("/") ? [] : change.path.split("/").slice(0, -1)
  for (const name of target.split("/")) {
    if (name === "..") names.pop()
    else if (name !== "." && name !== "") names.push(name)
  }
  const changed = comparison.peek().byPath.get(names.join("/"))
  if (changed) goTo({ file: changed })
  else openCode(names.join("/"))
}

const renderingOf = (file: DiffFile, surface: Surface, { text, starts }: Text): Rendering => {
  const side = renderedSide(file)
  /** A removed line has no text here, so the next line that was kept stands in for it. */
  const offsetOf = (spot: Spot): number => {
    const rows = file.rows.peek()
    const line = spot.side === side ? spot.line : rows.slice(rowAt(rows, spot)).find((row) => row[side])?.[side]?.number
    return starts[(line ?? 0) - 1] ?? text.length
  }
  const elementAt = (spot: Spot): Element | undefined => {
    const start = offsetOf(spot)
    const shown = surface.reveal(start)
    return elementOf(surface.rangeOf({ start, end: start + NEARBY })?.startContainer) ?? shown
  }
  return {
    elementAt,
    spotInView: () => {
      const top = ceiling() + FILE_HEAD_HEIGHT
      const lastAbove = lastAtMost(starts, top, (start) => boxAt(surface, start)?.top ?? Number.POSITIVE_INFINITY)
      return { side, line: lineAt(starts, starts[lastAbove + 1] ?? text.length) }
    },
    selectAt: (spot) => {
      const block = elementAt(spot)?.closest(BLOCKS)
      if (block) getSelection()?.selectAllChildren(block)
    }
  }
}

/** Draws a changed file's text, and offers what is selected in it as a comment on the diff's own lines. */
export const mountFile = (article: HTMLElement, file: DiffFile, shown: Text, onChange: () => void): Surface => {
  // The disk's pictures may not be those of the compared revision, so none is shown.
  const options = { assetUrl: () => "data:,", onLink: (reference: string) => followLink(file, reference), onChange }
  const surface = mountMarkdown(article, shown.text, options)
  const stopWatching = watchSelection(article, surface, (span) => anchorIn(file, renderedSide(file), shown, span))
  renderings.set(file, renderingOf(file, surface, shown))
  const dispose = (): void => {
    renderings.delete(file)
    stopWatching()
    surface.dispose()
  }
  return { ...surface, dispose }
}
