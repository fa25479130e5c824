import type { Changes } from "../../../domain/revisions/changes.ts"
import { inWorker } from "../inWorker.ts"
import type { Order } from "./compare.worker.ts"
import workerUrl from "./compare.worker.ts?url"

let queue: Promise<unknown> = Promise.resolve()
const known = new Map<string, Promise<Changes>>()

const run = inWorker<Order, Changes>(workerUrl, "The revisions could not be compared.")

/** What changed between the texts with two hashes. Each pair is worked out once, in the order of asking. */
export const compareTexts = (
  [before, after]: readonly [string, string],
  isMarkdown: boolean,
  textWith: (hash: string) => Promise<string> | string
): Promise<Changes> => {
  const key = [before, after, isMarkdown].join()
  const changes =
    known.get(key) ??
    queue.then(async () => run([...(await Promise.all([textWith(before), textWith(after)])), isMarkdown]))
  known.set(key, changes)
  queue = Promise.all([queue, changes.catch(() => known.delete(key))])
  return changes
}
