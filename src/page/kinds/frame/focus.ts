/**
 * After a click into a frame, WebKit sends the keys there but leaves `document.activeElement` as it was, and ignores a
 * call to focus that element again. This makes it the frame, as other browsers do. Gives a function that stops it.
 */
export const followFocusInto = (frame: () => HTMLIFrameElement | undefined): (() => void) => {
  const lifetime = new AbortController()
  let timer: ReturnType<typeof setTimeout> | undefined
  // A window that has lost the focus while its document still has it has lost it to a frame.
  const catchUp = (): void => void (document.hasFocus() && document.activeElement !== frame() && frame()?.focus())
  const onBlur = (): void => {
    timer = setTimeout(catchUp)
  }
  addEventListener("blur", onBlur, { signal: lifetime.signal })
  addEventListener("focus", () => clearTimeout(timer), { signal: lifetime.signal })
  return () => lifetime.abort()
}
