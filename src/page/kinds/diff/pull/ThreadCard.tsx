import { useSignal } from "@preact/signals"
import { ChevronDown, ChevronRight, Forward, GitPullRequest, Reply } from "lucide-preact"
import type { PullComment, ShownThread } from "../../../../domain/forge/conversation.ts"
import { joined, oneLine } from "../../../../domain/text/text.ts"
import { focusNote, openBox, save } from "../../../state/editing.ts"
import { newKey, notes } from "../../../state/notes.ts"
import { view } from "../../../state/review.ts"
import { toggle } from "../../../state/signals.ts"
import { Words } from "../../../threads/Words.tsx"
import { Button, IconButton } from "../../../ui/Button.tsx"

const STATES: Record<ShownThread["state"], readonly [label: string, tone: string] | undefined> = {
  open: ["Open", ""],
  resolved: ["Resolved", "good"],
  approved: ["Approved", "good"],
  requestedChanges: ["Changes requested", "warning"],
  dismissed: ["Dismissed", ""],
  remark: undefined
}

const ABSENCES = { outdated: "Outdated", later: "On a later commit" }

const draftFor = ({ id, anchor, comments }: ShownThread) =>
  ({
    key: newKey(),
    kind: anchor ? "comment" : "general",
    anchor,
    pullThread: { id, author: comments[0]?.author ?? "" }
  }) as const

/** Only this puts other people's words into a draft, where the person sees them whole before they are sent. */
const forward = (thread: ShownThread): void => {
  const { pullThread, ...draft } = draftFor(thread)
  const quoted = thread.comments.map(({ author, body }) => ({ author, body }))
  const where = thread.lines ? undefined : joined(", ", [thread.where, thread.absence && "in another commit"])
  save({ ...draft, body: "", pullThread: { ...pullThread, quoted, where } })
  focusNote(draft.key)
}

const Time = ({ comment: { at, isPending } }: { readonly comment: PullComment }) =>
  isPending ? (
    <span class="badge">Pending</span>
  ) : (
    <time class="lines truncated" dateTime={at}>
      {new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" })}
    </time>
  )

/** On a forge, `#3` is an issue. */
const Said = ({ body }: { readonly body: string }) => (body === "" ? null : <Words text={body} isFromElsewhere />)

interface Props {
  readonly thread: ShownThread
  readonly isAtLines: boolean
  /** Whether it is about other commits than those on the screen. */
  readonly isAside: boolean | undefined
}

/** A thread of the pull request. One that is resolved, or aside, starts folded. */
export const ThreadCard = ({ thread, isAtLines, isAside = false }: Props) => {
  const { id, state, where, absence, takesReplies, comments } = thread
  const isToggled = useSignal(false)
  const [opening, ...replies] = comments
  if (!opening) return null
  const isFolded = (state === "resolved" || isAside) !== isToggled.value
  const [label, tone] = STATES[state] ?? []
  const isForwarded = notes.value.some(
    ({ pullThread }) => pullThread?.id === id && pullThread.quoted?.length === comments.length
  )
  const hasWords = comments.some(({ body }) => body !== "")
  return (
    // biome-ignore lint/a11y/useSemanticElements: it holds no form, and two threads may have one name
    <div
      role="group"
      class="card pull-thread"
      aria-label={joined(" on ", [`Thread of ${opening.author}`, where])}
      data-folded={isFolded}
    >
      <div class="card-head">
        <GitPullRequest />
        <bdi class="kind truncated">{oneLine(opening.author)}</bdi>
        {!isFolded && <Time comment={opening} />}
        {label && <span class={`badge ${tone}`}>{label}</span>}
        {absence && <span class="badge warning">{ABSENCES[absence]}</span>}
        {isFolded && <bdi class="gist truncated">{opening.body.slice(0, 200)}</bdi>}
        <IconButton
          label={isFolded ? "Unfold this thread" : "Fold this thread"}
          icon={isFolded ? ChevronRight : ChevronDown}
          onClick={() => toggle(isToggled)}
        />
      </div>
      {!isFolded && (
        <>
          {where && (!isAtLines || thread.lines?.first !== thread.lines?.last) && (
            <p class="whereabouts">{oneLine(where)}</p>
          )}
          <Said body={opening.body} />
          {replies.length > 0 && (
            <ol class="replies">
              {replies.map((reply) => (
                <li key={`${reply.at} ${reply.author} ${reply.body}`}>
                  <div class="card-head">
                    <bdi class="kind truncated">{oneLine(reply.author)}</bdi>
                    <Time comment={reply} />
                  </div>
                  <Said body={reply.body} />
                </li>
              ))}
            </ol>
          )}
          {!view.value.concluded && hasWords && (
            <div class="thread-actions">
              {takesReplies && (
                <Button label="Reply" icon={Reply} class="plain" onClick={() => openBox(draftFor(thread))} />
              )}
              <Button
                label={isForwarded ? "Forwarded" : "Forward to agent"}
                icon={Forward}
                class="plain"
                disabled={isForwarded}
                onClick={() => forward(thread)}
              />
            </div>
          )}
        </>
      )}
    </div>
  )
}
