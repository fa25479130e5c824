import { useLayoutEffect, useRef } from "preact/hooks"
import { BLOCKS } from "../../../rendering/caret.ts"
import { elementOf } from "../../../rendering/textNodes.ts"
import type { Note } from "../../../state/notes.ts"
import { stage } from "../../../state/stage.ts"
import { Card } from "../../../threads/Card.tsx"
import type { Ranges } from "../../../threads/highlights.ts"
import { chosenWithin, inPlace } from "./blockEditing.ts"

const GAP = 8

const blockOf = (node: Node | undefined): HTMLElement | null | undefined => {
  const block = elementOf(node)?.closest<HTMLElement>(BLOCKS)
  return block?.closest("tr") ?? block
}

/** Lays the editor over its blocks, and moves what follows out from under it. Gives a function that moves that back. */
const cover = (editor: HTMLElement, range: Range | undefined): (() => void) => {
  const article = editor.parentElement?.querySelector("article")
  const [first, last] = [blockOf(range?.startContainer), blockOf(range?.endContainer)]
  if (!article) return () => {}
  const column = article.getBoundingClientRect()
  const top = (first ?? range ?? article).getBoundingClientRect().top - GAP / 2
  // A list item's box goes on around the lists within it.
  const end = last?.matches("li") ? last.querySelector(":scope > :is(ul, ol)")?.getBoundingClientRect().top : undefined
  const bottom = end ?? (last ?? range)?.getBoundingClientRect().bottom ?? top
  const origin = editor.offsetParent?.getBoundingClientRect() ?? new DOMRect()
  Object.assign(editor.style, {
    top: `${top - origin.top}px`,
    left: `${column.left - origin.left - GAP}px`,
    width: `${column.width + 2 * GAP}px`,
    minHeight: `${bottom - top + GAP / 2}px`
  })
  const isNested = end !== undefined
  const pushed = isNested
    ? last?.querySelector<HTMLElement>(":scope > :is(ul, ol)")
    : (last?.lastElementChild?.closest("td, th") ?? last)
  const side = isNested ? "padding-top" : "padding-bottom"
  if (!(pushed instanceof HTMLElement)) return () => {}
  const own = getComputedStyle(pushed).getPropertyValue(side)
  pushed.style.setProperty(side, `calc(${own} + ${top + editor.offsetHeight - bottom + GAP}px)`)
  return () => pushed.style.removeProperty(side)
}

const Editor = ({ note, ranges }: { readonly note: Note; readonly ranges: Ranges }) => {
  const ref = useRef<HTMLDivElement>(null)
  const range = ranges.value.find(({ key }) => key === note.key)?.range

  useLayoutEffect(() => {
    const editor = ref.current as HTMLElement
    let uncover = cover(editor, range)
    let frame = 0
    const sizes = new ResizeObserver(() => {
      cancelAnimationFrame(frame)
      frame = requestAnimationFrame(() => {
        uncover()
        uncover = cover(editor, range)
      })
    })
    for (const element of [editor, editor.parentElement]) if (element) sizes.observe(element)
    return () => {
      cancelAnimationFrame(frame)
      sizes.disconnect()
      uncover()
    }
  }, [range])

  // A Replace starts with all its text selected, where one stray key would wipe out the block.
  useLayoutEffect(() => {
    const box = ref.current?.querySelector("textarea")
    const { start = 0, end = 0 } = chosenWithin.peek() ?? {}
    if (note.body === note.anchor?.quote) box?.setSelectionRange(start, end)
  }, [])

  return (
    <div ref={ref} class="block-editor">
      <Card note={note} />
    </div>
  )
}

export const BlockEditor = ({ ranges }: { readonly ranges: Ranges }) => {
  const note = inPlace.value
  return note && stage.value?.holds(note) ? <Editor key={note.key} note={note} ranges={ranges} /> : null
}
