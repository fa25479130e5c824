import { setTimeout as pause } from "node:timers/promises"
import type { Notice } from "../../../domain/agents/notices.ts"
import type { Context, ModelRequest } from "./api.ts"

/** The person is shown a notice's description. Its text is the same for all, since a fork changes ids. */
const NOTICE_TEXT = "[Plannotator showed the person a notice. It needs no answer.]"

/** A session that is not idle after this long is taken to be busy. */
const PATIENCE_MILLIS = 500

export const withoutNotices = (messages: ModelRequest["messages"]): ModelRequest["messages"] =>
  messages.filter(({ role, content }) => !(role === "user" && content.length === 1 && content[0]?.text === NOTICE_TEXT))

/**
 * What goes into a session. A notice costs a whole model turn unless it is steered in while the session is idle, and
 * whatever follows it is steered too. One goes in at a time, or a verdict could start a turn under a notice.
 */
export const inboxOf = (
  session: () => Context["session"],
  toast: (sessionID: string, notice: Notice) => Promise<void>
) => {
  const last = new Map<string, Promise<unknown>>()

  const onceIdle = (sessionID: string, post: () => Promise<unknown>): Promise<unknown> => {
    const send = () => session().wait({ sessionID }).then(post)
    const sent = (last.get(sessionID) ?? Promise.resolve()).then(send, send)
    last.set(sessionID, sent)
    return sent.finally(() => last.get(sessionID) === sent && last.delete(sessionID))
  }

  return {
    /** A notice that has to wait for a turn's end is shown as a toast meanwhile. */
    tell: async (sessionID: string, notice: Notice): Promise<void> => {
      const posting = onceIdle(sessionID, () =>
        session().synthetic({
          sessionID,
          text: NOTICE_TEXT,
          description: notice.text,
          resume: false,
          delivery: "steer"
        })
      )
      const isPosted = posting.then(
        () => true,
        () => false
      )
      if (!(await Promise.race([isPosted, pause(PATIENCE_MILLIS, false)]))) await toast(sessionID, notice)
    },
    startTurn: async (sessionID: string, text: string): Promise<void> => {
      await onceIdle(sessionID, () => session().prompt({ sessionID, text, delivery: "steer" }))
    }
  }
}
