import { useSignal } from "@preact/signals"
import type { ComponentChildren } from "preact"
import { useLayoutEffect, useRef } from "preact/hooks"

/** Heights as they were when last drawn. They outlive the components, which go with the part around them. */
const heights = new Map<string, number>()

export const heightOf = (id: string, estimate: number): number => heights.get(id) ?? estimate

interface Props {
  /** Names the content and whatever its height depends on. */
  readonly id: string
  readonly estimate: () => number
  /** Drawn from the start, without waiting to be seen. */
  readonly isEager: boolean
  /** Drawn wherever it is. */
  readonly isKept: boolean
  readonly children: ComponentChildren
}

/** Draws its content only near the window. Elsewhere an empty box holds its height. */
export const Near = ({ id, estimate, isEager, isKept, children }: Props) => {
  const ref = useRef<HTMLDivElement>(null)
  const isNear = useSignal(isEager)
  const latestId = useRef(id)
  latestId.current = id

  useLayoutEffect(() => {
    const box = ref.current as HTMLElement
    const onCrossing = (entries: ReadonlyArray<IntersectionObserverEntry>): void => {
      const near = entries.at(-1)?.isIntersecting
      if (!near && box.firstChild) heights.set(latestId.current, box.getBoundingClientRect().height)
      // Typing and selecting go on while the person scrolls away to look at something.
      const inUse = [document.activeElement, getSelection()?.anchorNode, getSelection()?.focusNode]
      isNear.value = near || inUse.some((node) => node && box.contains(node))
    }
    const observer = new IntersectionObserver(onCrossing, { rootMargin: "1200px 0px" })
    observer.observe(box)
    return () => observer.disconnect()
  }, [])

  const isDrawn = isNear.value || isKept
  return (
    <div
      ref={ref}
      class={isDrawn ? undefined : "far"}
      style={isDrawn ? "" : `height:${heights.get(id) ?? estimate()}px`}
    >
      {isDrawn && children}
    </div>
  )
}
