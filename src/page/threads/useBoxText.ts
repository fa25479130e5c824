import type { RefObject } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { useGrowing } from "../ui/useGrowing.ts"

/** Keeps a box's text that of its comment, which another tab may change. */
export const useBoxText = (ref: RefObject<HTMLTextAreaElement | null>, text: string): void => {
  useLayoutEffect(() => {
    // What was just typed is in the box already, and setting it again would break an IME's composition.
    if (ref.current && ref.current.value !== text) ref.current.value = text
  }, [text])
  useGrowing(ref)
}
