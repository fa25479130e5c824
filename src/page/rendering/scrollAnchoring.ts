import { JUMP } from "./gradual.ts"

// A browser's scroll anchoring is not enough: Safari has none before version 27, and the others give up when the text
// changes its width. This makes up whatever the browser has left undone, before the next paint.

/** Says how far down the window something stands, or nothing once it has left the page. */
export type Landmark = () => number | undefined

interface Sighting {
  readonly landmark: Landmark
  readonly top: number
  readonly scrolled: number
  readonly width: number
}

const hasScrollAnchoring = (content: Element): boolean =>
  [document.documentElement, document.body, content].every((one) => getComputedStyle(one).overflowAnchor === "auto")

const isAtEnd = (): boolean => scrollY + innerHeight >= document.documentElement.scrollHeight - 1

/** How far the page must scroll to undo what a change of layout, and not the reader, did to the landmark. */
const correction = (content: Element, before: Sighting, now: Sighting): number => {
  const moved = now.top - before.top
  const scrolled = now.scrolled - before.scrolled
  if (scrolled === 0 || now.width !== before.width) return moved
  if (now.scrolled === 0 || hasScrollAnchoring(content)) return 0
  // A page that has become too short has scrolled by itself.
  return scrolled < 0 && isAtEnd() ? moved : moved + scrolled
}

interface Options {
  /** Finds what is being read. It is asked whenever the reader has moved. */
  readonly find: () => Landmark | undefined
  /** What to hold until the reader first moves. */
  readonly first?: Landmark | undefined
  readonly afterChange?: () => void
  readonly signal: AbortSignal
}

/** Keeps what is being read still while the content around it changes its size. */
export const keepSteady = (content: HTMLElement, { find, first, afterChange, signal }: Options): void => {
  const sight = (landmark: Landmark | undefined): Sighting | undefined => {
    const top = landmark?.()
    return landmark && top !== undefined ? { landmark, top, scrolled: scrollY, width: content.offsetWidth } : undefined
  }
  let last = sight(first ?? find())
  let isAtTop = scrollY === 0

  const settle = (): void => {
    const now = sight(last?.landmark)
    const due = last && now ? correction(content, last, now) : 0
    if (Math.abs(due) >= 1) scrollBy(0, due)
    isAtTop = scrollY === 0
    // Finding it anew after each change would let the place drift by a line each time.
    const hasHeld = last && now && !isAtTop && Math.abs(now.top - due - last.top) < 1
    last = sight(hasHeld ? now.landmark : find())
    afterChange?.()
  }

  // A change is seen at once, before the reader's next step of scrolling could be mistaken for a part of it.
  const changes = new MutationObserver(() => isAtTop || settle())
  changes.observe(content, { subtree: true, childList: true, attributeFilter: ["style", "class", "open"] })
  const sizes = new ResizeObserver(settle)
  for (const element of [content, document.body]) sizes.observe(element)
  addEventListener("scroll", settle, { signal })
  const letGo = (): void => {
    last = undefined
    queueMicrotask(() => signal.aborted || settle())
  }
  content.addEventListener(JUMP, letGo, { signal })
  signal.addEventListener("abort", () => {
    changes.disconnect()
    sizes.disconnect()
  })
}
