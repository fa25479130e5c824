import { computed, effect, signal, untracked } from "@preact/signals"
import type { ShownThread } from "../../../../domain/forge/conversation.ts"
import { messageOf } from "../../../../domain/text/text.ts"
import { call } from "../../../state/call.ts"
import { view } from "../../../state/review.ts"

/** Each look counts against the person's rate limit. */
const STALE_MILLIS = 30_000

export const isPull = computed(() => view.value.subject.diff?.type === "pull")

export const pullThreads = signal<ReadonlyArray<ShownThread>>([])
export const threadsProblem = signal<string | undefined>(undefined)

export const threadsByPath = computed((): ReadonlyMap<string | undefined, ReadonlyArray<ShownThread>> => {
  const byPath = new Map<string | undefined, ReadonlyArray<ShownThread>>()
  for (const thread of pullThreads.value)
    byPath.set(thread.anchor?.path, [...(byPath.get(thread.anchor?.path) ?? []), thread])
  return byPath
})

let latest = { at: 0 }

export const loadThreads = async (): Promise<void> => {
  const look = { at: Date.now() }
  latest = look
  try {
    const threads = await call("pullThreads", {})
    if (latest !== look) return
    pullThreads.value = threads
    threadsProblem.value = undefined
  } catch (error) {
    if (latest === look) threadsProblem.value = messageOf(error)
  }
}

/** Reads the threads for each diff and each opening, and when the person comes back to the tab. */
export const followPullThreads = (): void => {
  if (!isPull.peek()) return
  const occasion = computed(() => `${view.value.diff?.snapshot} ${view.value.request.id}`)
  effect(() => void (occasion.value && untracked(loadThreads)))
  addEventListener("focus", () => Date.now() - latest.at > STALE_MILLIS && loadThreads())
}
