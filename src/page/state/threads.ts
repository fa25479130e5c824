import { effect } from "@preact/signals"
import type { Written } from "../../domain/review/threads.ts"
import { plural } from "../../domain/text/text.ts"
import { call } from "./call.ts"
import { focusNote, openReply } from "./editing.ts"
import { isOpenForTyping, type Note, notes, repliesIn } from "./notes.ts"
import { inTurn } from "./outbox.ts"
import { accept, view } from "./review.ts"
import { goToNote } from "./stage.ts"
import { complain, say } from "./toasts.ts"

export const startReply = ({ key }: Note): void => {
  const open = repliesIn(key).find(isOpenForTyping)
  if (open) focusNote(open.key, key)
  else openReply(key)
}

export const toggleResolved = ({ key, resolved }: Note): Promise<void> =>
  inTurn(() => call("settle", { key, resolved: !resolved }).then(accept, complain))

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
    say({ text, action: { label: "Show", run: () => goToNote(thread) } })
  })
}
