const VANISHING_BUTTONS = ":is(.card, .toast, .dock, .question, .selection-bar) button"

/**
 * Some buttons give way to something else as they act: Resolve to Reopen, Remove to the next card's Remove, Comment to
 * the text beneath it. So the second half of a double click that began on one is dropped.
 */
export const dropSecondClicks = (): void => {
  let beganOnOne = false
  const guard = (event: MouseEvent): void => {
    if (event.detail < 2) beganOnOne = (event.target as Element).closest(VANISHING_BUTTONS) !== null
    else if (beganOnOne) {
      event.preventDefault()
      event.stopPropagation()
    }
  }
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, { capture: true })
}
