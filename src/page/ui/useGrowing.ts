import type { RefObject } from "preact"
import { useLayoutEffect } from "preact/hooks"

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

/**
 * Keeps a text box as tall as its text where `field-sizing` cannot: before Safari 26.2 and Firefox 152. Call it after
 * any effect that sets the box's value.
 */
export const useGrowing = (ref: RefObject<HTMLTextAreaElement | null>): void => {
  useLayoutEffect(() => fit(ref.current))
  useLayoutEffect(() => {
    const lifetime = new AbortController()
    const refit = (): void => fit(ref.current)
    ref.current?.addEventListener("input", refit, { signal: lifetime.signal })
    addEventListener("resize", refit, { signal: lifetime.signal })
    return () => lifetime.abort()
  }, [])
}
