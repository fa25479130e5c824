import { computed, useSignalEffect } from "@preact/signals"
import { useRef } from "preact/hooks"
import type { Heading } from "../../../domain/markdown/outline.ts"
import { lastAtMost, type Span } from "../../../domain/text/lines.ts"
import { isDrawerOpen } from "../../state/layout.ts"
import { notes } from "../../state/notes.ts"
import { computedData } from "../../state/signals.ts"
import { isOnShownDocument, readingAt, stage } from "../../state/stage.ts"
import { tally } from "../../state/tally.ts"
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

const headings = computed(() => listable(stage.value?.headings ?? []))

const sectionAt = (offset: number): number => lastAtMost(headings.value, offset, (heading) => heading.offset)

/** What was removed just before a heading is drawn above it. */
const sectionOfChange = ({ start, end }: Span): number => sectionAt(start === end ? start - 1 : start)

const commentedSections = computedData(() =>
  notes.value
    .filter(isOnShownDocument)
    .flatMap(({ span, n, resolved }) => (span && n && !resolved ? sectionAt(span.start) : []))
)

const current = computed(() => Math.max(0, sectionAt(readingAt.value)))

/** The document's headings, with the number of comments under each. */
export const Contents = () => {
  const ref = useRef<HTMLOListElement>(null)
  useSignalEffect(() => keepInList(ref.current?.children[current.value]))
  if (headings.value.length === 0) return null
  const counts = tally(commentedSections.value)
  const changed = tally(changesPage.value?.shownChanges.value.map(sectionOfChange) ?? [])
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
              <CommentCount count={counts.get(index)} />
            </a>
          </li>
        ))}
      </ol>
    </>
  )
}
