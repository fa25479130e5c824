const DOUBLE_TAP_MILLIS = 500
const FINGER_PIXELS = 24

const controlOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest("button, a, summary, input") : null

const labelOf = (control: Element): string | null => control.getAttribute("aria-label") ?? control.textContent

/**
 * A button often goes away or changes its job when it is clicked. The second half of a double click on it must not
 * reach whatever has taken its place. A button that stays as it was can still be clicked as fast as anyone likes.
 */
export const dropStrayDoubleClicks = (): void => {
  let first: { readonly control: Element; readonly label: string | null; readonly click: MouseEvent } | undefined
  let isTouch = false

  // The system counts a mouse's clicks, by the person's own setting. Safari does not count taps.
  const repeats = (click: MouseEvent, { timeStamp, clientX, clientY, detail }: MouseEvent): boolean =>
    isTouch && detail === 1 && /^Apple/.test(navigator.vendor)
      ? timeStamp - click.timeStamp < DOUBLE_TAP_MILLIS &&
        Math.hypot(clientX - click.clientX, clientY - click.clientY) < FINGER_PIXELS
      : detail > 1

  const screen = (event: MouseEvent): void => {
    const control = controlOf(event)
    if (first && repeats(first.click, event) && (control !== first.control || labelOf(control) !== first.label)) {
      event.preventDefault()
      event.stopImmediatePropagation()
    } else if (event.type === "click" && event.detail > 0) {
      first = control?.matches("button") ? { control, label: labelOf(control), click: event } : undefined
    }
  }

  addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      isTouch = pointerType === "touch"
    },
    true
  )
  addEventListener("mousedown", screen, true)
  addEventListener("click", screen, true)
}
