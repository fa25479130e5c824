import { computed, effect, signal } from "@preact/signals"
import type { DiskState } from "../../domain/protocol/pageProtocol.ts"
import { expectChange, seekChange } from "./awaitedChange.ts"
import { call } from "./call.ts"
import { seenRevision, seenSnapshot } from "./documents.ts"
import { lookAt, lookedAt } from "./lookedAt.ts"
import { accept, view } from "./review.ts"
import { complain } from "./toasts.ts"

const LOOK_EVERY_MILLIS = 2500

/** A look at a huge folder takes a while, and must not keep the server busy for more than this share of the time. */
const MOST_BUSY = 0.1

const UNKNOWN: DiskState = { stamp: "", changes: [] }

export const disk = signal(UNKNOWN)

/** Whether the page may say that something has not changed. */
export const isUpToDate = computed(() => view.value.isCompared && disk.value.changes.length === 0)

export const lookAtDisk = async (): Promise<void> => {
  const { revision, concluded, uncollected } = view.peek()
  // A change still voids an approval that has not been collected.
  if (document.hidden || (concluded && !uncollected)) return
  // A lost server has its own notice.
  const found = await call("disk", { stamp: disk.peek().stamp }).catch(() => null)
  if (found && revision === view.peek().revision) disk.value = found
}

const keepLooking = async (): Promise<void> => {
  const start = performance.now()
  await lookAtDisk()
  setTimeout(keepLooking, Math.min(Math.max(LOOK_EVERY_MILLIS, (performance.now() - start) / MOST_BUSY), 30_000))
}

/** Changes are announced and not applied, so that the text never moves under the reader. */
export const watchDisk = (): void => {
  setTimeout(keepLooking, LOOK_EVERY_MILLIS)
  document.addEventListener("visibilitychange", lookAtDisk)
  effect(() => {
    if ((seenRevision.value > 1 || seenSnapshot.value) && disk.peek().changes.length > 0) disk.value = UNKNOWN
  })
}

export const takeDiskChanges = (): Promise<void> => {
  const since = lookedAt()
  expectChange()
  seekChange(since, { keepsPlace: true })
  return call("refresh", {}).then((next) => {
    accept(next)
    lookAt({ from: since, to: next.revision })
  }, complain)
}
