/**
 * A button of a card gives way to another as it acts: Resolve to Reopen, or Remove to the next card's Remove. So the
 * second half of a double click that began on one is dropped.
 */
export const ignoreDoubleClicksOnCards = (): void => {
  let beganOnButton = false
  const guard = (event: MouseEvent): void => {
    if (event.detail < 2)
      beganOnButton = (event.target as Element).closest(":is(.card, .toast, .dock, .question) button") !== null
    else if (beganOnButton) {
      event.preventDefault()
      event.stopPropagation()
    }
  }
  for (const type of ["mousedown", "click"] as const) addEventListener(type, guard, { capture: true })
}
