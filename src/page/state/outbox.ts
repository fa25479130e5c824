import { batch, signal } from "@preact/signals"
import { keyOf, storedVersions, versionOf, withKey } from "../../domain/protocol/edits.ts"
import type { Edit } from "../../domain/protocol/pageProtocol.ts"
import { boxesIn } from "../../domain/review/boxes.ts"
import { saysSomething } from "../../domain/review/threads.ts"
import { messageOf } from "../../domain/text/text.ts"
import { uploadCopies } from "./boxedCopies.ts"
import { call, Refusal } from "./call.ts"
import { restoreImages, uploadImages } from "./images.ts"
import { accept, boot, view } from "./review.ts"
import { withStorage } from "./storage.ts"
import { complain, withdrawComplaint } from "./toasts.ts"

/** An edit that the server has not confirmed. It is kept in the browser's storage until then. */
export interface Pending {
  /** Sorts in the order of writing. */
  readonly id: string
  readonly edit: Edit
  /** The versions of the comment that the person had before them, which are all that this edit may overwrite. */
  readonly seen: ReadonlyArray<number> | undefined
  /** It was found in the storage, and the tab that wrote it may still be open. */
  readonly isLeftOver?: boolean
  readonly fromEditor?: boolean | undefined
  /** Why the last attempt failed. */
  readonly problem?: string | undefined
  /** Trying again will not help. */
  readonly isRefused?: boolean | undefined
}

const TYPING_PAUSE_MILLIS = 500
const RETRY_MILLIS = 2000
const PREFIX = `plannotator:${boot.view.id}:`

const leftOver = (): ReadonlyArray<Pending> =>
  withStorage("localStorage", (storage) =>
    Object.keys(storage)
      .filter((name) => name.startsWith(PREFIX))
      .sort()
      .map((name): Pending => {
        const { seen, ...edit } = JSON.parse(storage[name])
        return { id: name.slice(PREFIX.length), edit, seen, isLeftOver: true }
      })
  ) ?? []

/** In the order of writing. */
export const outbox = signal<ReadonlyArray<Pending>>(leftOver())

/** The last time that words went into a new comment, because theirs had been sent or changed in another tab. */
export const lastFork = signal<{ readonly from: string; readonly to: string } | undefined>(undefined)

let written = 0
const newId = (): string =>
  [Date.now(), String(++written).padStart(7, "0"), crypto.getRandomValues(new Uint32Array(1))].join("-")

const replace = (gone: ReadonlyArray<Pending>, added: ReadonlyArray<Pending> = []): void => {
  outbox.value = [...outbox.peek().filter(({ id }) => !gone.some((other) => other.id === id)), ...added]
  withStorage("localStorage", (storage) => {
    for (const { id } of gone) storage.removeItem(PREFIX + id)
    for (const { id, edit, seen } of added) storage.setItem(PREFIX + id, JSON.stringify({ ...edit, seen }))
  })
}

export const pendingOn = (key: string): ReadonlyArray<Pending> => outbox.value.filter(({ edit }) => keyOf(edit) === key)

/** Both wordings are kept: this tab's edits go on in a comment of their own. */
const fork = ({ id, edit }: Pending, version: number): void => {
  const from = keyOf(edit)
  // Two tabs that deliver the same edit make the same new comment.
  const to = `from-${id}`
  const moved = pendingOn(from).filter((other) => other.id === id || other.seen?.includes(version))
  batch(() => {
    replace(
      moved,
      moved.map((other) => ({ ...other, id: newId(), edit: withKey(other.edit, to), problem: undefined }))
    )
    if (moved.length > 0) lastFork.value = { from, to }
  })
}

/** A refusal is about one edit. Any other failure holds up all of them. */
const blame = (error: unknown, refused?: Pending): void => {
  const trouble = { problem: messageOf(error), isRefused: refused !== undefined }
  outbox.value = outbox.peek().map((other) => (!refused || other.id === refused.id ? { ...other, ...trouble } : other))
}

/** Says whether later edits are worth trying. */
const deliver = async (pending: Pending): Promise<boolean> => {
  const { id, edit, seen, isLeftOver } = pending
  if (isLeftOver && withStorage("localStorage", (storage) => storage.getItem(PREFIX + id)) === null) {
    replace([pending])
    return true
  }
  const comment = "comment" in edit ? edit.comment : undefined
  try {
    await uploadImages(comment?.images ?? [])
    if (comment) await uploadCopies(boxesIn(comment))
    const next = await call("edit", { ...edit, seen, since: view.peek().sequence })
    batch(() => {
      accept(next)
      replace([pending])
    })
  } catch (error) {
    // Trouble with the server or its disk may pass, so the edit is tried again.
    if (!(error instanceof Refusal) || error.tag === "WriteFailed" || error.tag === "Unreadable") {
      blame(error)
      flushIn(RETRY_MILLIS)
      return false
    }
    if (!comment || !saysSomething(comment)) {
      replace([pending])
      complain(error)
    } else if (error.tag === "CommentChanged") fork(pending, versionOf(comment))
    else blame(error, pending)
  }
  return true
}

let lastTurn: Promise<unknown> = Promise.resolve()

/** Runs after the changes that are under way, and before a verdict that is given meanwhile. */
export const inTurn = <A>(work: () => Promise<A>): Promise<A> => {
  const turn = lastTurn.then(work)
  lastTurn = turn.catch(() => {})
  return turn
}

/** Tries every pending edit once, in order. */
export const flush = (): Promise<void> =>
  inTurn(async () => {
    const tried = new Set<string>()
    const untried = (): Pending | undefined => outbox.peek().find(({ id }) => !tried.has(id))
    for (let next = untried(); next; next = untried()) {
      tried.add(next.id)
      if (!(await deliver(next))) return
    }
    if (outbox.peek().length === 0) withdrawComplaint((error) => error instanceof NotStored)
  })

const findImagesOf = (edits: ReadonlyArray<Pending>): void =>
  void inTurn(() => restoreImages(edits.flatMap(({ edit }) => ("comment" in edit && edit.comment.images) || [])))

/** Takes on what other tabs have left undelivered since this one was loaded. Says whether that holds any words. */
export const takeOverFromOtherTabs = (): boolean => {
  const found = leftOver().filter(({ id }) => !outbox.peek().some((own) => own.id === id))
  if (found.length === 0) return false
  outbox.value = [...outbox.peek(), ...found]
  findImagesOf(found)
  return found.some(({ edit }) => "comment" in edit && saysSomething(edit.comment))
}

class NotStored extends Error {}

export const flushOrFail = async (): Promise<void> => {
  await flush()
  const problem = outbox.peek().find((pending) => pending.problem)?.problem
  if (problem && !view.peek().concluded)
    throw new NotStored(`Nothing was sent, because a comment is not saved yet. ${problem}`)
}

let timer: ReturnType<typeof setTimeout> | undefined

const flushIn = (millis: number): void => {
  clearTimeout(timer)
  timer = setTimeout(flush, millis)
}

const touchesOnlyTheBox = ({ type }: Edit): boolean => type === "typed" || type === "discarded"

export const enqueue = (edit: Edit, { isTyping = edit.type === "typed", fromEditor = false } = {}): void => {
  const earlier = pendingOn(keyOf(edit))
  const last = earlier.at(-1)
  const onScreen = last && "comment" in last.edit ? [versionOf(last.edit.comment)] : []
  // Unless an edit of this tab's covers them, the page shows the stored words.
  const stored = earlier.every(({ edit }) => edit.type === "discarded") ? storedVersions(view.peek(), keyOf(edit)) : []
  const seen = [...(last?.seen ?? []), ...onScreen, ...stored]
  const { problem, isRefused } = (isTyping && last) || {}
  // Cancelling a box must leave the comment that was saved before it.
  const superseded = earlier.filter(
    (other) => (!other.isLeftOver || other.isRefused) && (touchesOnlyTheBox(other.edit) || !touchesOnlyTheBox(edit))
  )
  replace(superseded, [{ id: newId(), edit, seen, fromEditor, problem, isRefused }])
  if (isTyping) flushIn(TYPING_PAUSE_MILLIS)
  else void flush()
}

/** Delivers what an earlier page left undelivered. */
export const startOutbox = (): void => {
  // The person may be on their way to another tab of this review.
  addEventListener("blur", flush)
  if (outbox.peek().length === 0) return
  findImagesOf(outbox.peek())
  void flush()
}
