import { THREAD_FILTERS } from "../../domain/review/threadFilters.ts"
import { weightOf } from "../../domain/review/weights.ts"
import { baseName } from "../../domain/text/baseName.ts"
import { linesLabel } from "../../domain/text/lines.ts"
import { joined, oneLine } from "../../domain/text/text.ts"
import { activeKey, type Note, repliesIn } from "../state/notes.ts"
import { gistOf } from "./gist.ts"
import { WeightBadge } from "./Weights.tsx"

const whereOf = ({ anchor, place }: Note): string =>
  joined(", ", [
    anchor ? oneLine(baseName(anchor.path)) : "The whole review",
    place && (place.state === "outdated" ? "outdated" : linesLabel(place.startLine, place.endLine))
  ])

export const UnreadBadge = () => <span class="badge unread">Unread</span>

/** A thread in a list: where it is, how it began and what was last said. */
export const ThreadRow = ({ thread, onChosen }: { readonly thread: Note; readonly onChosen: () => void }) => {
  const replies = repliesIn(thread.key)
  const last = replies.findLast(({ body }) => body !== "")
  const isUnread = THREAD_FILTERS.Unread(thread, replies)
  return (
    <li>
      <button type="button" class="plain" aria-current={activeKey.value === thread.key} onClick={onChosen}>
        <span class="card-head">
          {thread.n && <span class="number">#{thread.n}</span>} <span class="lines truncated">{whereOf(thread)}</span>{" "}
          <WeightBadge weight={weightOf(thread, replies)} /> {isUnread && <UnreadBadge />}{" "}
          {thread.resolved && <span class="badge good">Resolved</span>}
          {thread.status !== "sent" && <span class="badge">Draft</span>}
        </span>{" "}
        <bdi class="said">
          {thread.author === "agent" && "Agent: "}
          {gistOf(thread)}
        </bdi>{" "}
        {last && (
          <bdi class="said last">
            {last.author === "agent" ? "Agent" : "You"}: {gistOf(last)}
          </bdi>
        )}
      </button>
    </li>
  )
}
