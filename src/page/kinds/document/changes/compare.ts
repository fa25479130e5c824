import type { Document } from "../../../../domain/review/subject.ts"
import type { Changes } from "../../../../domain/revisions/changes.ts"
import { textWith } from "../texts.ts"
import type { Order, Outcome } from "./compare.worker.ts"
import workerUrl from "./compare.worker.ts?url"

let worker: Worker | undefined
let queue: Promise<unknown> = Promise.resolve()
const known = new Map<string, Promise<Changes>>()

const inWorker = (order: Order): Promise<Outcome> =>
  new Promise((resolve, reject) => {
    worker ??= new Worker(new URL(workerUrl, import.meta.url))
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => resolve(data)
    worker.onerror = ({ message = "Reload the page to try again." }) => {
      worker?.terminate()
      worker = undefined
      reject(new Error(`The revisions could not be compared. ${message}`))
    }
    worker.postMessage(order)
  })

/** What changed from the text with one hash to a document. Each pair is worked out once, in the order of asking. */
export const compare = (before: string, { hash, format }: Document): Promise<Changes> => {
  const key = [before, hash, format].join()
  const changes =
    known.get(key) ??
    queue.then(async () =>
      inWorker([...(await Promise.all([textWith(before), textWith(hash)])), format === "markdown"])
    )
  known.set(key, changes)
  queue = Promise.all([queue, changes.catch(() => known.delete(key))])
  return changes
}
