import { computed } from "@preact/signals"
import { unreadIn, type Written } from "../../domain/review/threads.ts"
import { call } from "./call.ts"
import { activeKey } from "./notes.ts"
import { accept, view } from "./review.ts"
import { computedData } from "./signals.ts"

const unread = computed(() => unreadIn(view.value))

/** The keys of the threads that hold something unread. */
export const unreadThreads = computedData(() => [...new Set(unread.value.map(({ key, replyTo = key }) => replyTo))])

/** If this fails, they are still shown as unread, which says all that there is to say. */
export const markRead = (isRead: (written: Written) => boolean): void => {
  const keys = unread.peek().flatMap((written) => (isRead(written) ? written.key : []))
  if (keys.length > 0) call("markRead", { keys }).then(accept, () => {})
}

export const markThreadRead = (thread: string | undefined): void =>
  markRead(({ key, replyTo = key }) => replyTo === thread)

const isOnScreen = ({ key }: Written): boolean => {
  const words = document.querySelector(`[data-key="${key}"] > .body`)
  const { left = 0, top = 0, width = 0, bottom = 0 } = words?.getBoundingClientRect() ?? {}
  // A panel, the header or the edge of a scrolling box may hide it.
  return [top + 4, bottom - 4].every((y) => words?.contains(document.elementFromPoint(left + width / 2, y)))
}

const READING_MILLIS = 1500

/** A reply is read once the person goes to its thread, or scrolls to it and stays. An unattended tab reads nothing. */
export const followReading = (): void => {
  activeKey.subscribe(markThreadRead)
  let timer: ReturnType<typeof setTimeout> | undefined
  const onScrolling = (): void => {
    clearTimeout(timer)
    const known = new Set(unread.peek().map(({ key }) => key))
    if (known.size > 0)
      timer = setTimeout(() => markRead((one) => known.has(one.key) && isOnScreen(one)), READING_MILLIS)
  }
  for (const type of ["wheel", "touchmove"]) addEventListener(type, onScrolling, { passive: true })
}
