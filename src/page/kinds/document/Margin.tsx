import { useSignalEffect } from "@preact/signals"
import type { RefObject } from "preact"
import { useLayoutEffect, useMemo, useRef } from "preact/hooks"
import { activeKey, notes } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { stage } from "../../state/stage.ts"
import { Card } from "../../threads/Card.tsx"
import { isInPlace } from "./fixes/blockEditing.ts"
import type { Ranges } from "./highlights.ts"
import { stacked } from "./stacking.ts"

const GAP = 10

const arrange = (margin: HTMLElement, ranges: Ranges): void => {
  const origin = margin.getBoundingClientRect().top
  const rangeOf = new Map(ranges.peek().map(({ key, range }) => [key, range]))
  const cards = [...margin.querySelectorAll<HTMLElement>(":scope > .card")]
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

/** Cards beside their text. */
export const Margin = ({ ranges, text }: { readonly ranges: Ranges; readonly text: RefObject<HTMLElement | null> }) => {
  const ref = useRef<HTMLElement>(null)
  const held = notes.value.filter((note) => stage.value?.holds(note) && !isInPlace(note))
  const rearrange = (): void => void (ref.current && arrange(ref.current, ranges))
  const sizes = useMemo(() => new ResizeObserver(() => requestAnimationFrame(rearrange)), [])

  useLayoutEffect(() => {
    for (const element of [text.current, ...(ref.current?.children ?? [])]) if (element) sizes.observe(element)
    rearrange()
    return () => sizes.disconnect()
  }, [held.map(({ key }) => key).join()])

  useSignalEffect(() => {
    void [ranges.value, activeKey.value]
    rearrange()
  })

  return (
    <aside ref={ref} class="margin" aria-label="Comments">
      {held.map((note) => (
        <Card key={note.key} note={note} />
      ))}
      {notes.value.length === 0 && !view.value.concluded && (
        <p class="hint">
          Select any text to comment on it, strike it out or suggest new wording. Or select and just start typing.
        </p>
      )}
    </aside>
  )
}
