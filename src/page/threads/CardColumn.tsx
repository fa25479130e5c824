import { useSignalEffect } from "@preact/signals"
import type { ComponentChildren, RefObject } from "preact"
import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { activeKey, type Note } from "../state/notes.ts"
import { Card } from "./Card.tsx"
import type { Ranges } from "./highlights.ts"
import { stacked } from "./stacking.ts"

const GAP = 10

const arrange = (margin: HTMLElement, ranges: Ranges): void => {
  const cards = [...margin.querySelectorAll<HTMLElement>(":scope > .card")]
  // Measuring would lay the text out an extra time for each part that comes in.
  if (cards.length === 0) return void margin.style.removeProperty("min-height")
  const origin = margin.getBoundingClientRect().top
  const rangeOf = new Map(ranges.peek().map(({ key, range }) => [key, range]))
  const wanted = cards.map((card) => {
    const range = rangeOf.get(card.dataset.key ?? "")
    // Text inside a closed `details` has no box of its own.
    const box =
      range?.getClientRects()[0] ?? range?.startContainer.parentElement?.closest("details")?.getBoundingClientRect()
    return { top: box ? box.top - origin - GAP : 0, height: card.offsetHeight + GAP }
  })
  const tops = stacked(
    wanted,
    cards.findIndex((card) => card.dataset.key === activeKey.peek())
  )
  cards.forEach((card, index) => {
    card.style.top = `${tops[index]}px`
  })
  margin.style.minHeight = `${(tops.at(-1) ?? 0) + (wanted.at(-1)?.height ?? 0)}px`
}

interface Props {
  readonly label: string
  /** In the order of the text. */
  readonly notes: ReadonlyArray<Note>
  readonly ranges: Ranges
  readonly text: RefObject<HTMLElement | null>
  readonly children?: ComponentChildren
}

/** Cards beside their text. */
export const CardColumn = ({ label, notes, ranges, text, children }: Props) => {
  const ref = useRef<HTMLElement>(null)
  const rearrange = (): void => void (ref.current && arrange(ref.current, ranges))
  const sizes = useMemo(() => new ResizeObserver(() => requestAnimationFrame(rearrange)), [])

  useLayoutEffect(() => {
    for (const element of [text.current, ...(ref.current?.children ?? [])]) if (element) sizes.observe(element)
    rearrange()
    return () => sizes.disconnect()
  }, [notes.map(({ key }) => key).join()])

  useSignalEffect(() => {
    void [ranges.value, activeKey.value]
    rearrange()
  })

  return (
    <aside ref={ref} class="margin" aria-label={label}>
      {notes.map((note) => (
        <Card key={note.key} note={note} />
      ))}
      {children}
    </aside>
  )
}
