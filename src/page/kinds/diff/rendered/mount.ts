import { rowAt, type Spot } from "../../../../domain/diff/rows.ts"
import { linkedPath } from "../../../../domain/protocol/linkedPath.ts"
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
import { picturesOf } from "./pictures.ts"
import { type Rendering, renderedSide, renderings } from "./state.ts"

/** To a changed file in the diff, and to any other in the code view. */
const followLink = ({ change }: DiffFile, reference: string): void => {
  const path = linkedPath(change.path, reference)
  const changed = comparison.peek().byPath.get(path)
  if (changed) goTo({ file: changed })
  else openCode(path)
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
export const mountFile = (
  article: HTMLElement,
  file: DiffFile,
  shown: Text,
  { onChange, onStale }: Readonly<Record<"onChange" | "onStale", () => void>>
): Surface => {
  const { assetUrl, stopFollowing } = picturesOf(file, onStale)
  const options = { assetUrl, onLink: (reference: string) => followLink(file, reference), onChange }
  const surface = mountMarkdown(article, shown.text, options)
  const stopWatching = watchSelection(article, surface, (span) => anchorIn(file, renderedSide(file), shown, span))
  renderings.set(file, renderingOf(file, surface, shown))
  const dispose = (): void => {
    renderings.delete(file)
    stopWatching()
    stopFollowing()
    surface.dispose()
  }
  return { ...surface, dispose }
}
