import type { Written } from "./threads.ts"

type Listed = Partial<Pick<Written, "author" | "unread">> & { readonly status: string; readonly resolved?: boolean }

/** The person had the last word, or the agent started the thread and has heard nothing. */
const isUnanswered = (thread: Listed, replies: ReadonlyArray<Listed>): boolean => {
  if (thread.status !== "sent" || thread.resolved) return false
  const last = replies.findLast(({ status }) => status === "sent")
  return last ? last.author === "person" : thread.author === "person" || replies.length === 0
}

/** The filters of a list of threads, by name. */
export const THREAD_FILTERS = {
  All: () => true,
  Unread: (thread, replies) => [thread, ...replies].some(({ unread }) => unread),
  Unanswered: isUnanswered,
  Open: ({ resolved }) => !resolved,
  Resolved: ({ resolved }) => resolved === true
} satisfies Record<string, (thread: Listed, replies: ReadonlyArray<Listed>) => boolean>

export type ThreadFilter = keyof typeof THREAD_FILTERS
