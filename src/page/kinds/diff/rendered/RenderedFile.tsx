import { useComputed, useSignal, useSignalEffect } from "@preact/signals"
import { useEffect, useLayoutEffect, useRef } from "preact/hooks"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import { messageOf } from "../../../../domain/text/text.ts"
import { compareTexts } from "../../../rendering/changes/compare.ts"
import type { MarkedText } from "../../../rendering/changes/drawing.ts"
import { paintMarks } from "../../../rendering/changes/painter.ts"
import { showsMargin } from "../../../state/layout.ts"
import { into } from "../../../state/signals.ts"
import { CardColumn } from "../../../threads/CardColumn.tsx"
import { activateAt, noteRange, paintHighlights, type Ranges } from "../../../threads/highlights.ts"
import { lookOf } from "../../../threads/looks.ts"
import type { DiffFile, Sides } from "../DiffFile.ts"
import { notesByPath } from "../pins.ts"
import { mountFile } from "./mount.ts"
import { renderedSide } from "./state.ts"
import "../../../rendering/changes/marks.css"
import "./rendered.css"

/** An unmarked text would pass for an unchanged one, so it says why it has no marks. */
const remarkOn = (changes: Changes | Error | undefined): string | undefined => {
  if (changes instanceof Error) return `The changes could not be marked. ${messageOf(changes)}`
  return changes?.rendered.length === 0 ? "It reads as it did. Only the lines of its source have changed." : undefined
}

/** A Markdown file as it will look, with what changed marked in it and its comments beside it. */
export const RenderedFile = ({ file, sides }: { readonly file: DiffFile; readonly sides: Sides }) => {
  const articleRef = useRef<HTMLElement>(null)
  const canvas = useSignal<MarkedText | undefined>(undefined)
  const redrawn = useSignal(0)
  const picturesChanged = useSignal(0)
  const changes = useSignal<Changes | Error | undefined>(undefined)
  const side = renderedSide(file)

  const standing = useComputed(() => {
    const pins = new Map(file.pins.value.flatMap((pin) => (pin.side === side ? [[pin.key, pin]] : [])))
    return (notesByPath.value.get(file.change.path) ?? []).flatMap((note) => {
      const pin = pins.get(note.key)
      return pin ? { note, pin } : []
    })
  })
  const ranges: Ranges = useComputed(() => {
    void redrawn.value
    return standing.value.flatMap(({ note, pin: { key, span, isMarked } }) => {
      const look = isMarked ? lookOf(note) : undefined
      return (canvas.value && noteRange(canvas.value.surface, span, { key, look, isMarked })) ?? []
    })
  })

  useLayoutEffect(() => {
    const article = articleRef.current as HTMLElement
    const refresh = (): void => {
      redrawn.value = redrawn.peek() + 1
    }
    const onStale = (): void => {
      picturesChanged.value = picturesChanged.peek() + 1
    }
    const surface = mountFile(article, file, sides[side], { onChange: refresh, onStale })
    canvas.value = { article, surface, document: sides[side], refresh }
    return surface.dispose
  }, [sides, picturesChanged.value])
  useEffect(() => {
    const { old, new: added } = sides
    if (!file.hasBothSides || old.hash === added.hash) return
    const textWith = (hash: string): string => (hash === old.hash ? old : added).text
    compareTexts([old.hash, added.hash], true, textWith).then(into(changes), into(changes))
  }, [sides])
  useEffect(() => {
    const [text, found] = [canvas.value, changes.value]
    return text && found && "rendered" in found ? paintMarks(text, found.rendered).takeAway : undefined
  }, [canvas.value, changes.value])
  useSignalEffect(() => paintHighlights(ranges.value, articleRef.current))

  const remark = remarkOn(changes.value)
  const held = standing.value.toSorted((a, b) => a.pin.span.start - b.pin.span.start).map(({ note }) => note)
  return (
    <>
      {remark && <p class="course">{remark}</p>}
      <div class="rendered-file" data-side={side}>
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the keys for comments are listed under "?" */}
        <article
          ref={articleRef}
          class="prose"
          // Scripts know the diff as the page's one article.
          role="document"
          aria-label={file.change.path}
          onClick={(event) => activateAt(ranges.peek(), event)}
        />
        {showsMargin.value && (
          <CardColumn label={`Comments on ${file.change.path}`} notes={held} ranges={ranges} text={articleRef} />
        )}
      </div>
    </>
  )
}
