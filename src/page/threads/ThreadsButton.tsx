import { MessagesSquare } from "lucide-preact"
import { sidePanel } from "../state/layout.ts"
import { view } from "../state/review.ts"
import { toggleThreadList } from "../state/threads.ts"
import { unreadThreads } from "../state/unread.ts"

/** It is always in view, so its count is the sign of a reply that arrived off screen. */
export const ThreadsButton = () => {
  const unread = unreadThreads.value.length
  if (view.value.threads.length === 0) return null
  return (
    <button
      type="button"
      class="icon threads-button"
      aria-label={unread > 0 ? `Threads, ${unread} unread` : "Threads"}
      title={unread > 0 ? "Threads (T). U goes to the next unread" : "Threads (T)"}
      aria-expanded={sidePanel.value === "threads"}
      onClick={toggleThreadList}
    >
      <MessagesSquare />
      {unread > 0 && <span class="badge unread">{unread}</span>}
    </button>
  )
}
