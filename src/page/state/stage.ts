import { signal } from "@preact/signals"
import type { Heading } from "../../domain/markdown/outline.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import { isInProject } from "../../domain/review/threads.ts"
import { openCodeAt } from "./code.ts"
import type { Command } from "./commands.ts"
import { shown } from "./documents.ts"
import { focusNote } from "./editing.ts"
import { kind } from "./kind.ts"
import { isDrawerOpen } from "./layout.ts"
import type { Note } from "./notes.ts"

/** What the rest of the page needs from the view that shows the content. */
export interface Stage {
  /** The document that it shows. A view of several files at once has none, and so no offsets either. */
  readonly path?: string
  readonly headings: ReadonlyArray<Heading>
  /** The keys that it adds while it is on the screen. */
  readonly commands?: ReadonlyArray<Command>
  /** Whether the view places this note's card itself. The dock shows the others. */
  readonly holds: (note: Note) => boolean
  readonly scrollToNote: (note: Note) => void
  readonly scrollToOffset?: (offset: number) => void
  /** For a view that knows more targets of links than its headings. */
  readonly scrollToFragment?: ((fragment: string) => void) | undefined
  /** The offset of the text at the top of the window. */
  readonly readingOffset?: () => number
  /** For a view whose text is not in this document. */
  readonly startSelecting?: () => void
  /** Opens the source of the blocks around a selection, in their place. */
  readonly editBlock?: ((anchor: Anchor) => void) | undefined
  /** Gives the keyboard's focus back to the content. */
  readonly focus: () => void
}

export const stage = signal<Stage | undefined>(undefined)

/** The code view, while it shows a file beside the stage. It has first claim on a note. */
export const codeStage = signal<Stage | undefined>(undefined)

export const stageOf = (note: Note): Stage | undefined => (codeStage.value?.holds(note) ? codeStage : stage).value

/** The offset of the text at the top of the window, as of the last frame. */
export const readingAt = signal(0)

/** Something that the person has selected, and where it is in the window. */
export interface Selected {
  readonly anchor: Anchor
  readonly box: { readonly left: number; readonly top: number; readonly bottom: number; readonly width: number }
  readonly clear: () => void
}

export const selected = signal<Selected | undefined>(undefined)

/** Uses up the selection. */
export const withSelection = (use: (anchor: Anchor) => void): void => {
  const current = selected.peek()
  if (!current) return
  selected.value = undefined
  current.clear()
  use(current.anchor)
}

export const isOnShownDocument = ({ anchor }: Note): boolean =>
  anchor !== undefined && !isInProject(anchor) && anchor.path === shown.value?.path

export const goToNote = (note: Note): void => {
  if (codeStage.peek()?.holds(note)) codeStage.peek()?.scrollToNote(note)
  else if (isInProject(note.anchor) && !stage.peek()?.holds(note)) openCodeAt(note)
  else kind.reveal(note)
  isDrawerOpen.value = false
  focusNote(note.key)
}
