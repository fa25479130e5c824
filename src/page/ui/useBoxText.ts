import type { RefObject } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { listen } from "./listen.ts"

/** Not before Safari 26.2 and Firefox 152. */
const GROWS_BY_ITSELF = CSS.supports("field-sizing", "content")

const fit = (box: HTMLTextAreaElement | null): void => {
  const holder = box?.parentElement
  if (GROWS_BY_ITSELF || !box || !holder) return
  // The box must shrink to be measured, and what is around it would scroll if it shrank too.
  holder.style.minHeight = `${holder.offsetHeight}px`
  box.style.height = "auto"
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`
  holder.style.minHeight = ""
}

/** Keeps a box's text equal to `text`, which another tab may change, and keeps the box as tall as its text. */
export const useBoxText = (ref: RefObject<HTMLTextAreaElement | null>, text: string): void => {
  useLayoutEffect(() => {
    // What was just typed is in the box already, and setting it again would break an IME's composition.
    if (ref.current && ref.current.value !== text) ref.current.value = text
  }, [text])
  useLayoutEffect(() => fit(ref.current))
  useLayoutEffect(() => listen(window, ["input", "resize"], () => fit(ref.current)), [])
}
