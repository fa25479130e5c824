import { computed, signal } from "@preact/signals"
import type { Placed } from "../../domain/feedback/feedback.ts"
import { keyOf } from "../../domain/protocol/edits.ts"
import type { ReviewView } from "../../domain/protocol/pageProtocol.ts"
import { boxedAt } from "../../domain/review/boxes.ts"
import type { Comment, TextAnchor } from "../../domain/review/comment.ts"
import { saysSomething, type Thread, type Written } from "../../domain/review/threads.ts"
import { blockingAmong } from "../../domain/review/weights.ts"
import { carried } from "../../domain/revisions/carried.ts"
import type { Span } from "../../domain/text/lines.ts"
import { shown } from "./documents.ts"
import { outbox } from "./outbox.ts"
import { view } from "./review.ts"
import { tally } from "./tally.ts"

/** A comment as the page shows it: what the server holds, with this tab's unconfirmed edits on top. */
export interface Note
  extends Placed<Comment>,
    Partial<Pick<Thread, "author" | "resolved" | "reopened" | "sentIn" | "answersRevision" | "unread">> {
  /** `saving` is a box whose Save is under way, and `unsaved` a comment that the server does not have yet. */
  readonly status: "editing" | "saving" | "unsaved" | "draft" | "sent"
  readonly n?: number | undefined
  /** Where it stands in its document's present text. Absent for a general or an outdated comment. */
  readonly span?: Span | undefined
  readonly problem?: string | undefined
}

// `crypto.randomUUID` is missing on a plain-HTTP link to another machine.
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(3)).join("-")

export const commentIn = ({
  key,
  kind,
  body,
  weight,
  choices,
  images,
  boxes,
  anchor,
  replyTo,
  pullThread
}: Comment): Comment => ({
  key,
  kind,
  body,
  weight,
  choices,
  images,
  boxes,
  anchor,
  replyTo,
  pullThread
})

/**
 * The box that this tab last opened or typed in, as it would be if empty. It stays open whatever another tab does, and
 * shows the comment's latest words, so until it is typed in it has nothing to overwrite them with.
 */
export const heldBox = signal<Comment | undefined>(undefined)

/** The comments as last saved, and those with an open box as they stand in it, by key. */
type Layers = Record<"saved" | "boxes", Map<string, Note>>

const noteOf = (comment: Placed<Comment>, facts: Pick<Note, "status" | "n">): Note => ({
  ...comment,
  ...facts,
  span: comment.place?.state === "outdated" ? undefined : comment.place
})

// What the server has not sent again stays the same note, so its card is not drawn again.
const savedNotes = new WeakMap<Written, Note>()
const savedNote = (one: Written): Note => {
  const note = savedNotes.get(one) ?? noteOf(one, { status: one.status === "sent" ? "sent" : "draft" })
  savedNotes.set(one, note)
  return note
}

const stored = computed((): Layers => {
  const { threads, replies, unfinished } = view.value
  const saved = new Map([...threads, ...replies].map((one) => [one.key, savedNote(one)]))
  const boxes = new Map(
    unfinished.map((one) => [one.key, noteOf(one, { status: "editing", n: saved.get(one.key)?.n })])
  )
  return { saved, boxes }
})

const isCurrent = ({ documents }: ReviewView, anchor: TextAnchor): boolean =>
  documents.some(({ path, hash }) => path === anchor.path && hash === anchor.hash)

/** Keeps a box beside its text, and so keeps its focus, while the server has yet to place it in a new revision. */
const meanwhile = ({ path, hash, start, end }: TextAnchor): Span | undefined => {
  const document = shown.value
  if (document?.path !== path) return undefined
  if (document.hash === hash) return { start, end }
  const at = document.replaces?.hash === hash ? carried(document.replaces.carriage, start) : start
  return { start: at, end: at }
}

const unconfirmed = (comment: Comment, before: Note | undefined, status: Note["status"], problem?: string): Note => {
  const { anchor } = comment
  const placed = (text: TextAnchor) => (isCurrent(view.value, text) ? text : before ? before.span : meanwhile(text))
  const isBoxOutdated = boxedAt(anchor)?.copy === boxedAt(before?.anchor)?.copy && before?.isBoxOutdated
  const span = anchor?.type === "text" ? placed(anchor) : before?.span
  return { ...comment, n: before?.n, place: before?.place, isBoxOutdated, status, span, problem }
}

const edited = computed((): Layers => {
  const [saved, boxes] = [new Map(stored.value.saved), new Map(stored.value.boxes)]
  for (const { edit, fromEditor, problem } of outbox.value) {
    const key = keyOf(edit)
    const before = boxes.get(key) ?? saved.get(key)
    if (edit.type === "typed") boxes.set(key, unconfirmed(edit.comment, before, "editing", problem))
    else boxes.delete(key)
    if (edit.type === "removed") saved.delete(key)
    if (edit.type === "saved")
      saved.set(key, unconfirmed(edit.comment, before, fromEditor && !problem ? "saving" : "unsaved", problem))
  }
  const held = heldBox.value
  const before = held && saved.get(held.key)
  if (held && !boxes.has(held.key) && before?.status !== "sent")
    boxes.set(held.key, before ? { ...before, status: "editing" } : unconfirmed(held, undefined, "editing"))
  return { saved, boxes }
})

export const savedWith = (key: string): Note | undefined => edited.peek().saved.get(key)

export const noteWith = (key = ""): Note | undefined => edited.peek().boxes.get(key) ?? savedWith(key)

const NOWHERE = Number.MAX_SAFE_INTEGER

/** Threads and replies alike, in the order of writing. */
export const writings = computed(
  (): ReadonlyArray<Note> => [...new Map([...edited.value.saved, ...edited.value.boxes]).values()]
)

/** Where its card stands: by its text, or where that was. */
export const standOf = ({ span, place }: Note): Span | undefined => span ?? place?.vacancy

/** The threads, in the order of the text, then of writing. */
export const notes = computed(
  (): ReadonlyArray<Note> =>
    writings.value
      .filter(({ replyTo }) => replyTo === undefined)
      .sort(
        (a, b) => (standOf(a)?.start ?? NOWHERE) - (standOf(b)?.start ?? NOWHERE) || (a.n ?? NOWHERE) - (b.n ?? NOWHERE)
      )
)

// It stays the same list while a new comment is typed, so a keystroke does not draw every thread again.
let lastReplies: ReadonlyArray<Note> = []
const replies = computed((): ReadonlyArray<Note> => {
  const found = writings.value.filter(({ replyTo }) => replyTo !== undefined)
  if (found.length !== lastReplies.length || found.some((note, at) => note !== lastReplies[at])) lastReplies = found
  return lastReplies
})

export const repliesIn = (key: string): ReadonlyArray<Note> => replies.value.filter(({ replyTo }) => replyTo === key)

export const isOpenForTyping = ({ status }: Note): boolean => status === "editing" || status === "saving"

export const holdsOpenBox = (thread: Note): boolean => [thread, ...repliesIn(thread.key)].some(isOpenForTyping)

/** What the next verdict carries, half-typed text included. A reopened thread counts unless a reply in it does. */
export const draftCount = computed(() => {
  const drafts = writings.value.filter(
    (note) => note.status !== "sent" && (!isOpenForTyping(note) || saysSomething(note))
  )
  const reopened = writings.value.filter(
    ({ key, reopened }) => reopened === true && !drafts.some(({ replyTo }) => replyTo === key)
  )
  return drafts.length + reopened.length
})

/** The open threads that the person has marked as blocking, half-typed ones included. */
export const blockingThreads = computed(() =>
  blockingAmong(writings.value.filter((note) => !isOpenForTyping(note) || saysSomething(note)))
)

/** How many unresolved comments each document has, by its path. */
export const commentCounts = computed(() =>
  tally(view.value.threads.flatMap(({ anchor, resolved }) => (anchor && !resolved ? anchor.path : [])))
)

/** The comment whose text and card stand out. */
export const activeKey = signal<string | undefined>(undefined)

/** The card that takes the keyboard's focus as soon as it is on the page. */
export const focusKey = signal<string | undefined>(undefined)
