import type { ReadonlySignal } from "@preact/signals"
import type { RefObject } from "preact"
import { useEffect } from "preact/hooks"
import type { Surface } from "../../../rendering/surface.ts"
import type { Shown } from "../../../state/documents.ts"
import { complain } from "../../../state/toasts.ts"

/** Makes the questions of a rendered document answerable, as its parts appear. */
export const useQuestions = (
  article: RefObject<HTMLElement | null>,
  mounted: ReadonlySignal<{ readonly surface: Surface } | undefined>,
  document: Shown
): void =>
  useEffect(() => {
    if (!/:::[ \t]*question/i.test(document.text)) return
    const answerable = new Map<HTMLElement, () => void>()
    let isOver = false
    const look = async (): Promise<void> => {
      const { makeAnswerable } = await import("./Answer.tsx")
      const surface = mounted.peek()?.surface
      if (isOver || !surface) return
      for (const block of article.current?.querySelectorAll<HTMLElement>(".question") ?? [])
        if (!answerable.has(block)) answerable.set(block, makeAnswerable(block, surface, document))
    }
    const stop = mounted.subscribe(() => look().catch(complain))
    return () => {
      isOver = true
      stop()
      for (const letGo of answerable.values()) letGo()
    }
  }, [document])
