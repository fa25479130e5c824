import { computed, effect, signal } from "@preact/signals"
import type { DiskState } from "../../domain/protocol/pageProtocol.ts"
import { call } from "./call.ts"
import { expectChange, hasHistory, seekChange } from "./comparison.ts"
import { seenRevision } from "./documents.ts"
import { accept, view } from "./review.ts"
import { complain } from "./toasts.ts"

const LOOK_EVERY_MILLIS = 2500

/** A look at a huge folder takes a while, and must not keep the server busy for more than this share of the time. */
const MOST_BUSY = 0.1

const UNKNOWN: DiskState = { stamp: "", changes: [] }

export const disk = signal(UNKNOWN)

/** Whether the page may say that something has not changed. */
export const isUpToDate = computed(() => view.value.isCompared && disk.value.changes.length === 0)

const look = async (): Promise<void> => {
  if (document.hidden || view.peek().concluded) return
  const { revision } = view.peek()
  // A lost server has its own notice.
  const found = await call("disk", { stamp: disk.peek().stamp }).catch(() => null)
  if (found && revision === view.peek().revision) disk.value = found
}

const keepLooking = async (): Promise<void> => {
  const start = performance.now()
  await look()
  setTimeout(keepLooking, Math.min(Math.max(LOOK_EVERY_MILLIS, (performance.now() - start) / MOST_BUSY), 30_000))
}

/** Changes are announced and not applied, so that the text never moves under the reader. */
export const watchDisk = (): void => {
  // A later round says at once what has changed, and that has to include what is not yet taken in.
  setTimeout(keepLooking, hasHistory.peek() ? 0 : LOOK_EVERY_MILLIS)
  document.addEventListener("visibilitychange", look)
  effect(() => {
    if (seenRevision.value > 1 && disk.peek().changes.length > 0) disk.value = UNKNOWN
  })
}

export const takeDiskChanges = (): Promise<void> => {
  expectChange()
  seekChange(seenRevision.peek(), { keepsPlace: true })
  return call("refresh", {}).then(accept, complain)
}
