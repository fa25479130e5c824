import { computed, effect, signal } from "@preact/signals"
import { headingIds, idFor } from "../../../domain/markdown/ids.ts"
import { currentDocument, showDocument, wantedSection } from "../../state/documents.ts"
import type { Note } from "../../state/notes.ts"
import { type Stage, stage } from "../../state/stage.ts"

/** The stage, unless it still shows the last document while the next one's text is fetched. */
const readyStage = computed(() => (stage.value?.path === currentDocument.value?.path ? stage.value : undefined))

const wantedNote = signal<Note | undefined>(undefined)

export const revealNote = (note: Note): void => {
  if (note.anchor) showDocument(note.anchor.path)
  wantedNote.value = note
}

const showSection = ({ headings, scrollToFragment, scrollToOffset }: Stage, fragment: string): void => {
  const id = idFor(new URLSearchParams(`name=${fragment}`).get("name")?.toLowerCase() ?? "")
  const [offset] = [...headingIds(headings)].find(([, other]) => other === id) ?? []
  if (scrollToFragment) scrollToFragment(fragment)
  else if (offset !== undefined) scrollToOffset?.(offset)
}

/** Scrolls to a comment, or to where a link such as `other.md#usage` leads, once its document is on the screen. */
export const scrollToDestinations = (): void => {
  effect(() => {
    const [current, note] = [readyStage.value, wantedNote.value]
    if (!current || !note) return
    wantedNote.value = undefined
    if (!note.anchor || note.anchor.path === current.path) requestAnimationFrame(() => stage.peek()?.scrollToNote(note))
  })
  effect(() => {
    const [current, wanted] = [readyStage.value, wantedSection.value]
    // A framed page reports its headings later.
    if (!wanted || !current || (!current.scrollToFragment && current.headings.length === 0)) return
    wantedSection.value = undefined
    if (current.path === wanted.path) requestAnimationFrame(() => showSection(current, wanted.fragment))
  })
}
