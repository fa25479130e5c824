import { computed, effect, signal } from "@preact/signals"
import { headingIds, idFor } from "../../domain/markdown/ids.ts"
import type { Heading } from "../../domain/markdown/outline.ts"
import type { Anchor } from "../../domain/review/comment.ts"
import { currentDocument, showDocument, shown, wantedSection } from "./documents.ts"
import { focusNote } from "./editing.ts"
import { isDrawerOpen } from "./layout.ts"
import type { Note } from "./notes.ts"

/** What the rest of the page needs from the view that shows the content. */
export interface Stage {
  /** The document that it shows. A view of several files at once has none. */
  readonly path?: string
  readonly headings: ReadonlyArray<Heading>
  /** Whether the view places this note's card itself. The dock shows the others. */
  readonly holds: (note: Note) => boolean
  readonly scrollToNote: (note: Note) => void
  readonly scrollToOffset: (offset: number) => void
  /** For a view that knows more targets of links than its headings. */
  readonly scrollToFragment?: ((fragment: string) => void) | undefined
  /** The offset of the text at the top of the window. */
  readonly readingOffset: () => number
  /** For a view of several files at once: their paths, from the top. */
  readonly order?: () => ReadonlyArray<string>
  /** And the one that is being read. */
  readonly readingPath?: () => string | undefined
  /** For a view whose text is not in this document. */
  readonly startSelecting?: () => void
  /** Gives the keyboard's focus back to the content. */
  readonly focus: () => void
}

export const stage = signal<Stage | undefined>(undefined)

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
  anchor !== undefined && anchor.path === shown.value?.path

/** The stage, unless it still shows the last document while the next one's text is fetched. */
const readyStage = computed(() =>
  (stage.value?.path ?? currentDocument.value?.path) === currentDocument.value?.path ? stage.value : undefined
)

const wantedNote = signal<Note | undefined>(undefined)

export const goToNote = (note: Note): void => {
  if (note.anchor && !stage.peek()?.order) showDocument(note.anchor.path)
  isDrawerOpen.value = false
  focusNote(note.key)
  wantedNote.value = note
}

effect(() => {
  const [current, note] = [readyStage.value, wantedNote.value]
  if (!current || !note) return
  wantedNote.value = undefined
  if (current.order || !note.anchor || note.anchor.path === current.path)
    requestAnimationFrame(() => stage.peek()?.scrollToNote(note))
})

const showSection = ({ headings, scrollToFragment, scrollToOffset }: Stage, fragment: string): void => {
  const id = idFor(new URLSearchParams(`name=${fragment}`).get("name")?.toLowerCase() ?? "")
  const [offset] = [...headingIds(headings)].find(([, other]) => other === id) ?? []
  if (scrollToFragment) scrollToFragment(fragment)
  else if (offset !== undefined) scrollToOffset(offset)
}

// A link such as `other.md#usage` is followed once its document is up. A framed page reports its headings later.
effect(() => {
  const [current, wanted] = [readyStage.value, wantedSection.value]
  if (!wanted || !current || (!current.scrollToFragment && current.headings.length === 0)) return
  wantedSection.value = undefined
  if (current.path === wanted.path) requestAnimationFrame(() => showSection(current, wanted.fragment))
})
