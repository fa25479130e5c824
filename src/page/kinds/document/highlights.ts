import { type ReadonlySignal, useComputed } from "@preact/signals"
import { boxedAt } from "../../../domain/review/boxes.ts"
import type { Surface } from "../../rendering/surface.ts"
import { notes, standOf } from "../../state/notes.ts"
import { computedData } from "../../state/signals.ts"
import { isOnShownDocument } from "../../state/stage.ts"
import { noteRange, type Ranges } from "../../threads/highlights.ts"
import { lookOf } from "../../threads/looks.ts"

const marks = computedData(() =>
  notes.value.filter(isOnShownDocument).flatMap((note) => {
    const stand = standOf(note)
    // A tint would falsify a picture's colours, and its box marks it already.
    const isBoxed = boxedAt(note.anchor) !== undefined
    const look = note.span && !note.resolved && !isBoxed ? lookOf(note) : undefined
    return stand
      ? { key: note.key, look, isMarked: note.span !== undefined && !isBoxed, start: stand.start, end: stand.end }
      : []
  })
)

/** The DOM ranges of the shown document's notes. */
export const useRanges = (mounted: ReadonlySignal<{ readonly surface: Surface } | undefined>): Ranges =>
  useComputed(() =>
    marks.value.flatMap((mark) => (mounted.value && noteRange(mounted.value.surface, mark, mark)) ?? [])
  )
