import { useComputed, useSignalEffect } from "@preact/signals"
import { useRef } from "preact/hooks"
import type { Heading } from "../../../domain/markdown/outline.ts"
import { lastAtMost } from "../../../domain/text/lines.ts"
import { isDrawerOpen } from "../../state/layout.ts"
import { notes } from "../../state/notes.ts"
import { isOnShownDocument, readingAt, stage } from "../../state/stage.ts"
import { ChangeCount, CommentCount } from "../../ui/Counts.tsx"
import { changesPage } from "./changes/load.ts"

const MOST_ENTRIES = 500

/** A very long outline loses its deepest levels. */
const listable = (headings: ReadonlyArray<Heading>): ReadonlyArray<Heading> =>
  [6, 3, 2, 1]
    .map((depth) => headings.filter(({ level }) => level <= depth))
    .find((kept) => kept.length <= MOST_ENTRIES && kept.length > 1) ??
  headings.filter((_, index) => index % Math.ceil(headings.length / MOST_ENTRIES) === 0)

/** Scrolls only the list. `scrollIntoView` could interrupt the scrolling of the text. */
const keepInList = (entry: Element | undefined): void => {
  const list = entry?.closest("nav")
  if (!entry || !list || scrollY === 0) return
  const [box, room] = [entry.getBoundingClientRect(), list.getBoundingClientRect()]
  list.scrollTop += Math.min(0, box.top - room.top) + Math.max(0, box.bottom - room.bottom)
}

/** The document's headings, with the number of comments under each. */
export const Contents = () => {
  const ref = useRef<HTMLOListElement>(null)
  const headings = useComputed(() => listable(stage.value?.headings ?? []))
  const sectionAt = (offset: number): number => lastAtMost(headings.value, offset, (heading) => heading.offset)
  const sections = useComputed(() =>
    notes.value
      .flatMap((note) =>
        note.span && note.n && !note.resolved && isOnShownDocument(note) ? sectionAt(note.span.start) : []
      )
      .join()
  )
  const current = useComputed(() => Math.max(0, sectionAt(readingAt.value)))

  useSignalEffect(() => keepInList(ref.current?.children[current.value]))

  if (headings.value.length === 0) return null
  const counts = new Map<string, number>()
  for (const section of sections.value.split(",")) counts.set(section, (counts.get(section) ?? 0) + 1)
  const changed = new Map<number, number>()
  for (const { start } of changesPage.value?.shownChanges.value ?? [])
    changed.set(sectionAt(start), (changed.get(sectionAt(start)) ?? 0) + 1)
  const top = Math.min(...headings.value.map(({ level }) => level))
  return (
    <>
      <h2>Contents</h2>
      <ol ref={ref} class="entries">
        {headings.value.map(({ text, level, offset }, index) => (
          <li key={offset}>
            <a
              href={`#${index}`}
              style={{ "--depth": level - top }}
              aria-current={index === current.value ? "location" : undefined}
              onClick={(event) => {
                event.preventDefault()
                isDrawerOpen.value = false
                stage.peek()?.scrollToOffset?.(offset)
              }}
            >
              <span dir="auto">{text || "(untitled)"}</span>
              <ChangeCount count={changed.get(index)} />
              <CommentCount count={counts.get(String(index))} />
            </a>
          </li>
        ))}
      </ol>
    </>
  )
}
