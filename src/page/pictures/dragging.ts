import type { Box, Size } from "../../domain/pictures/box.ts"
import { boxBetween, type Point, pointIn } from "../../domain/pictures/geometry.ts"

/** A press that moves less than this many pixels of the screen is a click. */
const leastDrag = ({ pointerType }: PointerEvent): number => (pointerType === "mouse" ? 5 : 12)

interface Drag {
  /** The element that covers the picture exactly. */
  readonly layer: HTMLElement
  readonly size: Size
  /** Nothing when the drag is given up. */
  readonly onChange: (box: Box | undefined) => void
  readonly onEnd: (box: Box) => void
}

/** Follows one press. Its start is kept in the picture's pixels, so scrolling meanwhile does not shift the box. */
export const followDrag = (press: PointerEvent, { layer, size, onChange, onEnd }: Drag): void => {
  const lifetime = new AbortController()
  const on = <E extends Event>(type: string, listener: (event: E) => void): void =>
    addEventListener(type, listener as EventListener, { capture: true, signal: lifetime.signal })
  const pointOf = ({ clientX: x, clientY: y }: PointerEvent): Point =>
    pointIn(size, layer.getBoundingClientRect(), { x, y })
  const start = pointOf(press)
  let box: Box | undefined

  const giveUp = (): void => {
    lifetime.abort()
    if (box) onChange(undefined)
  }
  on("pointermove", (event: PointerEvent) => {
    if (event.pointerId !== press.pointerId) return
    if (!box && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < leastDrag(press)) return
    box = boxBetween(size, start, pointOf(event))
    onChange(box)
  })
  on("pointerup", (event: PointerEvent) => {
    lifetime.abort()
    if (!box) return
    // The picture may be inside a link, which the click that ends a drag must not follow.
    const swallow = (click: Event): void => {
      click.preventDefault()
      click.stopPropagation()
    }
    addEventListener("click", swallow, { capture: true, once: true })
    setTimeout(() => removeEventListener("click", swallow, { capture: true }))
    onEnd(boxBetween(size, start, pointOf(event)))
  })
  // The browser has taken the finger for scrolling, or a second one has come to zoom.
  on("pointercancel", giveUp)
  on("pointerdown", (event) => event !== press && giveUp())
  // Otherwise the browser selects text, or drags the picture away.
  for (const type of ["mousedown", "dragstart"]) on(type, (event) => event.preventDefault())
  on("keydown", (event: KeyboardEvent) => {
    if (event.key !== "Escape") return
    event.preventDefault()
    giveUp()
  })
}
