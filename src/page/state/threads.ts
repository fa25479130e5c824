import { effect } from "@preact/signals"
import type { Written } from "../../domain/review/threads.ts"
import { plural } from "../../domain/text/text.ts"
import { call } from "./call.ts"
import { focusNote, openReply } from "./editing.ts"
import { kind } from "./kind.ts"
import { isDrawerOpen, sidePanel } from "./layout.ts"
import { activeKey, isOpenForTyping, type Note, notes, repliesIn } from "./notes.ts"
import { inTurn } from "./outbox.ts"
import { accept, view } from "./review.ts"
import { goToNote } from "./stage.ts"
import { complain, say } from "./toasts.ts"
import { markThreadRead, unreadThreads } from "./unread.ts"

export const startReply = ({ key }: Note): void => {
  const open = repliesIn(key).find(isOpenForTyping)
  if (open) focusNote(open.key, key)
  else openReply(key)
}

export const toggleResolved = ({ key, resolved }: Note): Promise<void> =>
  inTurn(() => call("settle", { key, resolved: !resolved }).then(accept, complain))

/** The threads in the order in which the review is read, general ones last. */
export const threadsInOrder = (): ReadonlyArray<Note> => {
  const order = kind.paths()
  const rank = ({ anchor }: Note): number => (anchor ? order.indexOf(anchor.path) : order.length)
  return notes.value.toSorted((a, b) => rank(a) - rank(b))
}

/** Going to the thread that is active already also reads what has arrived in it since. */
export const goToThread = (thread: Note): void => {
  if (activeKey.peek() === thread.key) markThreadRead(thread.key)
  goToNote(thread)
}

/** Goes on from the active thread to the next that is wanted, and round again at the end. */
export const stepToThread = (by: 1 | -1, isWanted: (thread: Note) => boolean): void => {
  const all = threadsInOrder().filter((thread) => isWanted(thread) || thread.key === activeKey.peek())
  const at = all.findIndex(({ key }) => key === activeKey.peek())
  const next = all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)
  if (next) goToThread(next)
}

export const goToNextUnread = (): void => {
  const keys = unreadThreads.peek()
  if (keys.length === 0) say({ text: "Nothing is unread." })
  else stepToThread(1, ({ key }) => keys.includes(key))
}

export const toggleThreadList = (): void => {
  isDrawerOpen.value = false
  sidePanel.value = sidePanel.peek() === "threads" ? undefined : "threads"
}

const agentsWords = (): ReadonlyArray<Written> =>
  [...view.value.threads, ...view.value.replies].filter(({ author }) => author === "agent")

/** What the agent writes may be far from where the person is reading. */
export const announceAgent = (): void => {
  let known = new Set(agentsWords().map(({ key }) => key))
  effect(() => {
    const all = agentsWords()
    const [first, ...more] = all.filter(({ key }) => !known.has(key))
    known = new Set(all.map(({ key }) => key))
    const thread = first && notes.peek().find(({ key }) => key === (first.replyTo ?? first.key))
    if (!thread) return
    const others = more.length > 0 ? ` and ${plural(more.length, "other")}` : ""
    const text = `The agent ${first.replyTo ? "replied in" : "started"} thread ${thread.n}${others}.`
    say({ text, action: { label: "Show", run: () => goToThread(thread) } })
  })
}
