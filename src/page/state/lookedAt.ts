import { effect, signal } from "@preact/signals"
import { seenRevision } from "./documents.ts"
import { boot, view } from "./review.ts"
import { withStorage } from "./storage.ts"

// A revision can come unasked: with a reload, an agent's reply or a repeated command. Being on the screen does not make
// it seen, so the browser remembers, for all its tabs, the last one that the person opened, asked for or was led to.

interface Look {
  readonly round: number
  readonly revision: number
}

const KEY = `plannotator-look ${boot.view.id}`

let inMemory: Look | undefined

const remembered = (): Look | undefined =>
  withStorage("localStorage", (storage) => JSON.parse(storage.getItem(KEY) ?? "null")) ?? inMemory

const remember = (look: Look): void => {
  inMemory = look
  withStorage("localStorage", (storage) => storage.setItem(KEY, JSON.stringify(look)))
}

/** The revision that an approval may name. The server refuses any but the latest, and the page then shows the changes. */
export const lookedAt = (): number => Math.min(remembered()?.revision ?? 1, seenRevision.peek())

/** The person has the changes between two revisions before them. That counts if it leaves none out. */
export const lookAt = ({ from, to }: { readonly from: number; readonly to: number }): void => {
  const look = remembered()
  if (look && from <= look.revision && to > look.revision) remember({ ...look, revision: to })
}

const awaited = signal<{ readonly since: number; readonly request: string } | undefined>(undefined)

/** A refused verdict leads the person to the changes since this revision, which may still be on their way. */
export const awaitRevision = (since: number, request: string): void => {
  awaited.value = { since, request }
}

export const rememberLooks = (): void => {
  effect(() => {
    const [wanted, to, { request }] = [awaited.value, seenRevision.value, view.value]
    if (!wanted || (wanted.request === request.id && to <= wanted.since)) return
    awaited.value = undefined
    if (wanted.request === request.id) lookAt({ from: wanted.since, to })
  })
  // A round opens on its own changes.
  view.subscribe(({ request, revision, concluded }) => {
    if (concluded) withStorage("localStorage", (storage) => storage.removeItem(KEY))
    else if ((remembered()?.round ?? 0) < request.round) remember({ round: request.round, revision })
  })
}
