/**
 * A press on a link's first letter puts the caret just before the link, and the focus on it. Chromium then does not
 * extend the selection, so the focus goes to the text around the link.
 */
export const selectFromLinks = (): void =>
  document.addEventListener("selectstart", () => {
    const focused = document.activeElement
    if (focused?.matches(":is(a, [role='link']):hover")) focused.closest("article")?.focus({ preventScroll: true })
  })
