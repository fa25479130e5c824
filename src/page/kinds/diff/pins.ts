import { computed } from "@preact/signals"
import type { Side } from "../../../domain/diff/model.ts"
import type { LineRange } from "../../../domain/diff/rows.ts"
import type { Anchor } from "../../../domain/review/comment.ts"
import { madeOn } from "../../../domain/review/madeOn.ts"
import { lineAt, type Span } from "../../../domain/text/lines.ts"
import { seenRevision, seenSnapshot } from "../../state/documents.ts"
import { isOpenForTyping, type Note, notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { codeStage } from "../../state/stage.ts"
import type { Sides } from "./DiffFile.ts"

/** The lines that a comment is on. */
export interface Pin extends LineRange {
  readonly key: string
  /** Its offsets in the side's text. */
  readonly span: Span
  /** False for a resolved thread, and for one that only stands where its text was. */
  readonly isMarked: boolean
}

/** A comment goes by its file's latest name, except in the commits on which it was made. */
export const pathOnScreen = (anchor: Anchor): string => {
  const run = madeOn(anchor)
  return run && run.snapshot === seenSnapshot.value ? run.path : anchor.path
}

export const notesByPath = computed((): ReadonlyMap<string, ReadonlyArray<Note>> => {
  const byPath = new Map<string, Array<Note>>()
  for (const note of notes.value) {
    if (!note.anchor || codeStage.value?.holds(note)) continue
    const path = pathOnScreen(note.anchor)
    byPath.set(path, [...(byPath.get(path) ?? []), note])
  }
  return byPath
})

/** What a file on the screen knows of its texts. */
export interface Ground {
  readonly sides: Sides | undefined
  /** Whether it compares two revisions. Then both columns hold new sides, and only a hash tells which. */
  readonly isBetween: boolean
}

const pinOf = (note: Note, { sides, isBetween }: Ground): Pin | undefined => {
  const { key, anchor, place, resolved } = note
  if (anchor?.type !== "text") return undefined
  const own = anchor.side ?? "new"
  if (!sides) {
    if (isBetween || !place || place.state === "outdated") return undefined
    const span = { start: place.start, end: place.end }
    return { key, side: own, first: place.startLine, last: place.endLine, span, isMarked: !resolved }
  }
  const on = (side: Side, found: (Span & { readonly hash: string }) | undefined, isMarked = !resolved) => {
    const { hash, starts } = sides[side]
    if (found?.hash !== hash) return undefined
    const { start, end } = found
    const [first, last] = [lineAt(starts, start), lineAt(starts, Math.max(start, end - 1))]
    return { key, side, first, last, span: { start, end }, isMarked }
  }
  const inColumn = (side: Side) => on(side, anchor) ?? on(side, place)
  const inOld = isBetween ? inColumn("old") : undefined
  // A box stays in the column where it was opened.
  if (inOld && isOpenForTyping(note) && anchor.hash !== sides.new.hash) return on("old", anchor) ?? inOld
  const column = isBetween ? "new" : own
  return inColumn(column) ?? inOld ?? on(column, place?.vacancy, false)
}

/**
 * While a newer diff waits for typing to end, the server places threads in texts that are not on the screen. They
 * then keep the pins that they had `before`.
 */
export const pinsOf = (path: string, ground: Ground, before: ReadonlyArray<Pin>): ReadonlyArray<Pin> => {
  const isBehind = view.value.revision !== seenRevision.value || view.value.diff?.snapshot !== seenSnapshot.value
  return (notesByPath.value.get(path) ?? []).flatMap(
    (note) => (isBehind && before.find(({ key }) => key === note.key)) || (pinOf(note, ground) ?? [])
  )
}
