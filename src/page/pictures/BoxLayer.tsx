import { useSignal } from "@preact/signals"
import { SquareDashed } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import type { Box, Size } from "../../domain/pictures/box.ts"
import { boxLabel, middleBox, moved, type Point, pointIn, resized } from "../../domain/pictures/geometry.ts"
import { headerHeight } from "../rendering/scrolling.ts"
import { activeKey, focusKey } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { Button, IconButton } from "../ui/Button.tsx"
import { listen } from "../ui/listen.ts"
import { followDrag } from "./dragging.ts"
import type { Mark } from "./marks.ts"
import "./pictures.css"

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 }
}

const STEPS_ACROSS = 50

const styleOf = (box: Box, { width, height }: Size) => ({
  left: `${(100 * box.x) / width}%`,
  top: `${(100 * box.y) / height}%`,
  width: `${(100 * box.width) / width}%`,
  height: `${(100 * box.height) / height}%`
})

/** The middle of what is on the screen, which in a tall picture is not the picture's middle. */
const firstBox = (layer: HTMLElement, size: Size): Box => {
  const frame = layer.getBoundingClientRect()
  const from = pointIn(size, frame, { x: Math.max(frame.left, 0), y: Math.max(frame.top, headerHeight()) })
  const to = pointIn(size, frame, { x: Math.min(frame.right, innerWidth), y: Math.min(frame.bottom, innerHeight) })
  return middleBox(size, { ...from, width: to.x - from.x, height: to.y - from.y })
}

const Marked = ({ boxed, note }: Mark) => (
  <div
    class="box"
    style={styleOf(boxed.box, boxed.size)}
    data-box={note?.key}
    data-status={note?.status}
    data-active={note !== undefined && activeKey.value === note.key}
  >
    {note?.n && (
      <Button
        label={String(note.n)}
        aria-label={`Go to thread ${note.n}`}
        onClick={() => {
          activeKey.value = note.key
          focusKey.value = note.key
          requestAnimationFrame(() => document.activeElement?.scrollIntoView({ block: "nearest" }))
        }}
      />
    )}
  </div>
)

interface Props {
  /** What the picture is called, to tell its button from another's. */
  readonly label: string
  readonly size: Size
  readonly marks: ReadonlyArray<Mark>
  /** Without it the picture takes no new box. */
  readonly onBox: ((box: Box) => void) | undefined
  /** For a picture in a text, which keeps the pointer so that it can still be selected, scrolled over and clicked. */
  readonly image?: HTMLElement
}

/** Covers a picture, shows its boxes, and lets a mouse, a finger or the keyboard draw another. */
export const BoxLayer = ({ label, size, marks, onBox, image }: Props) => {
  const ref = useRef<HTMLDivElement>(null)
  const draftRef = useRef<HTMLDivElement>(null)
  const draft = useSignal<Box | undefined>(undefined)
  // From the button until a box is made. The arrow keys then steer it, and a finger draws where it would scroll.
  const isArmed = useSignal(false)
  const takesBoxes = onBox !== undefined && !view.value.concluded

  const end = (box?: Box): void => {
    if (!box && isArmed.peek()) ref.current?.querySelector<HTMLElement>(".draw-box")?.focus({ preventScroll: true })
    draft.value = undefined
    isArmed.value = false
    if (box) onBox?.(box)
  }
  const press = (event: PointerEvent): void => {
    if (!takesBoxes || event.button !== 0 || !event.isPrimary || (event.target as Element).closest("button, .box-help"))
      return
    const before = draft.peek()
    const onChange = (box: Box | undefined): void => {
      draft.value = box ?? before
    }
    followDrag(event, { layer: ref.current as HTMLElement, size, onChange, onEnd: end })
  }
  const arm = (): void => {
    draft.value = firstBox(ref.current as HTMLElement, size)
    isArmed.value = true
    // On a phone the active card lies over the picture.
    activeKey.value = undefined
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const [box, arrow] = [draft.peek(), ARROWS[event.key]]
    if (!box || !isArmed.peek()) return
    const step = event.altKey ? 1 : Math.ceil(Math.min(size.width, size.height) / STEPS_ACROSS)
    if (arrow) draft.value = (event.shiftKey ? resized : moved)(size, box, { x: arrow.x * step, y: arrow.y * step })
    else if (event.key === "Enter" && event.target === draftRef.current) end(box)
    else if (event.key === "Escape") end()
    else return
    event.preventDefault()
    requestAnimationFrame(() => draftRef.current?.scrollIntoView({ block: "nearest", inline: "nearest" }))
  }

  useLayoutEffect(() => image && listen(image, ["pointerdown"], press))
  useLayoutEffect(() => void (isArmed.value && draftRef.current?.focus({ preventScroll: true })), [isArmed.value])

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its button and the box that this makes take the keyboard
    <div
      ref={ref}
      class="box-layer"
      data-takes={takesBoxes}
      data-armed={isArmed.value}
      onPointerDown={press}
      onKeyDown={onKeyDown}
    >
      {marks.map((mark) => (
        <Marked key={mark.boxed.copy} {...mark} />
      ))}
      {takesBoxes && <IconButton class="draw-box" label={`Draw a box on ${label}`} icon={SquareDashed} onClick={arm} />}
      {draft.value && (
        <div
          ref={draftRef}
          class="box draft"
          role="application"
          tabIndex={-1}
          aria-label="New box"
          style={styleOf(draft.value, size)}
        />
      )}
      {draft.value && isArmed.value && (
        <div class="toast box-help">
          <span role="status">
            <strong>{boxLabel(draft.value)}</strong>
            Drag on the picture<span class="wide-only">, or move the box with the arrow keys. Shift resizes it</span>.
          </span>
          <Button label="Cancel" class="plain" onClick={() => end()} />
          <Button label="Use this box" class="primary" onClick={() => end(draft.peek())} />
        </div>
      )}
    </div>
  )
}
