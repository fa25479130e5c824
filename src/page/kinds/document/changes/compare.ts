import type { Document } from "../../../../domain/review/subject.ts"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import { inWorker } from "../../../rendering/inWorker.ts"
import { textWith } from "../texts.ts"
import type { Order } from "./compare.worker.ts"
import workerUrl from "./compare.worker.ts?url"

let queue: Promise<unknown> = Promise.resolve()
const known = new Map<string, Promise<Changes>>()

const run = inWorker<Order, Changes>(workerUrl, "The revisions could not be compared.")

/** What changed from the text with one hash to a document. Each pair is worked out once, in the order of asking. */
export const compare = (before: string, { hash, format }: Document): Promise<Changes> => {
  const key = [before, hash, format].join()
  const changes =
    known.get(key) ??
    queue.then(async () => run([...(await Promise.all([textWith(before), textWith(hash)])), format === "markdown"]))
  known.set(key, changes)
  queue = Promise.all([queue, changes.catch(() => known.delete(key))])
  return changes
}
