import { signal } from "@preact/signals"
import { CheckCheck } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { THREAD_FILTERS, type ThreadFilter } from "../../domain/review/threadFilters.ts"
import { closeSidePanel, hasRoomForMargin } from "../state/layout.ts"
import { activeKey, type Note, repliesIn } from "../state/notes.ts"
import { goToThread, threadsInOrder } from "../state/threads.ts"
import { markRead, unreadThreads } from "../state/unread.ts"
import { IconButton } from "../ui/Button.tsx"
import { SidePanel } from "./SidePanel.tsx"
import { ThreadRow } from "./ThreadRow.tsx"

const chosen = signal<ThreadFilter>("All")

const show = (thread: Note): void => {
  // On a narrow screen the list lies over the text.
  if (hasRoomForMargin.peek()) return void goToThread(thread)
  closeSidePanel()
  requestAnimationFrame(() => goToThread(thread))
}

/** Every thread of the review, whichever file it is in. */
export const ThreadList = () => {
  const ref = useRef<HTMLDivElement>(null)
  const threads = threadsInOrder().filter(({ n }) => n !== undefined)
  const passes = (filter: ThreadFilter, thread: Note): boolean => THREAD_FILTERS[filter](thread, repliesIn(thread.key))
  // The thread that was just read or resolved keeps its row, so that the others do not move under the pointer.
  const before = useRef({ filter: chosen.value, keys: [] as ReadonlyArray<string> })
  const stays = ({ key }: Note): boolean =>
    key === activeKey.value && before.current.filter === chosen.value && before.current.keys.includes(key)
  const shown = threads.filter((thread) => passes(chosen.value, thread) || stays(thread))
  before.current = { filter: chosen.value, keys: shown.map(({ key }) => key) }

  useLayoutEffect(() => ref.current?.querySelector<HTMLElement>('[aria-pressed="true"]')?.focus(), [])

  return (
    <SidePanel
      name="Threads"
      class="thread-list"
      head={
        unreadThreads.value.length > 0 && (
          <IconButton label="Mark all as read" icon={CheckCheck} onClick={() => markRead(() => true)} />
        )
      }
    >
      <div ref={ref} class="filters">
        {(Object.keys(THREAD_FILTERS) as Array<ThreadFilter>).map((filter) => (
          <button
            key={filter}
            type="button"
            aria-pressed={filter === chosen.value}
            onClick={() => {
              chosen.value = filter
            }}
          >
            {filter} <small>{threads.filter((thread) => passes(filter, thread)).length}</small>
          </button>
        ))}
      </div>
      <div class="side-body">
        <ul class="thread-rows">
          {shown.map((thread) => (
            <ThreadRow key={thread.key} thread={thread} onChosen={() => show(thread)} />
          ))}
        </ul>
        {shown.length === 0 && (
          <p class="placeholder">
            {chosen.value === "All" ? "There are no threads yet." : `No thread is ${chosen.value.toLowerCase()}.`}
          </p>
        )}
      </div>
    </SidePanel>
  )
}
