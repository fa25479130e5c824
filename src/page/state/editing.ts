import { batch, computed, effect, untracked } from "@preact/signals"
import type { Anchor, Comment } from "../../domain/review/comment.ts"
import { saysSomething, writtenWith } from "../../domain/review/threads.ts"
import { activeKey, commentIn, draftCount, focusKey, heldBox, type Note, newKey, noteWith, savedWith } from "./notes.ts"
import { enqueue, lastFork, pendingOn } from "./outbox.ts"
import { view } from "./review.ts"
import { say } from "./toasts.ts"
import { remember } from "./undo.ts"

export const focusNote = (key: string, threadKey = key): void =>
  batch(() => {
    activeKey.value = threadKey
    focusKey.value = key
  })

/** A replacement starts as the text that it replaces. */
const blank = ({ key, kind, anchor, replyTo, pullThread }: Omit<Comment, "body">): Comment => ({
  key,
  kind: kind === "delete" ? "comment" : kind,
  body: kind === "replace" ? (anchor?.quote ?? "") : "",
  anchor,
  replyTo,
  pullThread
})

/** Opening a box changes nothing that is stored. */
export const openBox = (comment: Omit<Comment, "body">): void =>
  batch(() => {
    heldBox.value = blank(comment)
    focusNote(comment.key, comment.replyTo)
  })

export const typeInto = (note: Comment): void =>
  batch(() => {
    if (heldBox.peek()?.key !== note.key) heldBox.value = blank(note)
    enqueue({ type: "typed", comment: commentIn(note) })
  })

export const compose = (kind: Comment["kind"], anchor: Anchor | undefined, typed = ""): void => {
  if (view.peek().concluded) return
  const comment = { key: newKey(), kind, anchor, body: typed }
  batch(() => {
    openBox(comment)
    if (typed !== "") typeInto(comment)
  })
}

export const openReply = (replyTo: string): void => openBox({ key: newKey(), kind: "reply", replyTo })

/** Whether a verdict given now would carry anything. */
export const hasFeedback = computed(() => draftCount.value > 0)

const letGo = (key: string): void => {
  if (heldBox.peek()?.key === key) heldBox.value = undefined
}

export const save = (note: Comment, fromEditor = false): void => {
  const before = savedWith(note.key)
  batch(() => {
    letGo(note.key)
    enqueue({ type: "saved", comment: commentIn(note) }, { fromEditor })
    activeKey.value = note.replyTo ?? note.key
  })
  remember(before ? { type: "saved", comment: commentIn(before) } : { type: "removed", key: note.key })
}

/** Saves a comment that needs no typing. */
export const mark = (kind: Comment["kind"], anchor: Anchor | undefined, body = ""): void =>
  save({ key: newKey(), kind, anchor, body })

export const cancel = (note: Note): void => {
  letGo(note.key)
  if (noteWith(note.key)?.status !== "editing") return
  enqueue({ type: "discarded", key: note.key })
  if (saysSomething(note)) remember({ type: "typed", comment: commentIn(note) }, "Text discarded.")
}

export const remove = (note: Note): void => {
  enqueue({ type: "removed", key: note.key })
  remember({ type: "saved", comment: commentIn(note) }, "Comment removed.")
}

const focusedBoxOf = (key: string): HTMLTextAreaElement | undefined => {
  const box = document.activeElement
  const isIts = box instanceof HTMLTextAreaElement && box.closest<HTMLElement>("[data-key]")?.dataset.key === key
  return isIts ? box : undefined
}

/** The keyboard follows words that had to go into a new comment, so that the next letters do not land on the page. */
const followFork = (fork: typeof lastFork.value): void => {
  const note = noteWith(fork?.to)
  if (!fork || !note) return
  const { selectionStart = 0, selectionEnd = 0 } = focusedBoxOf(fork.from) ?? {}
  if (heldBox.peek()?.key === fork.from) {
    openBox(note)
    setTimeout(() => {
      const box = focusedBoxOf(fork.to)
      if (box?.value === note.body) box.setSelectionRange(selectionStart, selectionEnd)
    })
  }
  if (!view.peek().concluded)
    say({ text: "That comment was sent or changed meanwhile, so your words are now a draft of their own." })
}

/** When another tab sends the comment that is being typed here, whatever is typed next is a reply to it. */
const followSending = (): void => {
  const held = heldBox.value
  if (!held || pendingOn(held.key).length > 0) return
  if (view.value.concluded) letGo(held.key)
  else if (writtenWith(view.value, held.key)?.status === "sent")
    untracked(() =>
      document.hasFocus() && focusedBoxOf(held.key) ? openReply(held.replyTo ?? held.key) : letGo(held.key)
    )
}

export const followOtherTabs = (): void => {
  lastFork.subscribe(followFork)
  effect(followSending)
}
