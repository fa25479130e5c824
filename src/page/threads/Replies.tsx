import { useComputed } from "@preact/signals"
import { Bot, Check, Pencil, Reply as ReplyIcon, RotateCcw, Trash2, User } from "lucide-preact"
import { useRef } from "preact/hooks"
import { unchangedRemark } from "../../domain/revisions/unchangedRemark.ts"
import { isUpToDate } from "../state/disk.ts"
import { openBox, remove } from "../state/editing.ts"
import { isOpenForTyping, type Note, repliesIn } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { startReply, toggleResolved } from "../state/threads.ts"
import { Button, IconButton } from "../ui/Button.tsx"
import { CommentBody, useWantedFocus } from "./CommentBody.tsx"
import { WeightBadge } from "./Weights.tsx"

const Reply = ({ note }: { readonly note: Note }) => {
  const ref = useRef<HTMLLIElement>(null)
  const { author, status, problem } = note
  const isDraft = status !== "sent" && !isOpenForTyping(note)
  useWantedFocus(ref, note)
  return (
    <li ref={ref} data-author={author} data-key={note.key}>
      <div class="card-head">
        {author === "agent" ? <Bot /> : <User />}
        <span class="kind">{author === "agent" ? "Agent" : "You"}</span>
        {!isOpenForTyping(note) && <WeightBadge weight={note.weight} />}
        {problem ? <span class="badge danger">Not saved</span> : isDraft && <span class="badge">Not sent yet</span>}
        {isDraft && (
          <span class="card-actions">
            <IconButton label="Edit the reply" icon={Pencil} onClick={() => openBox(note)} />
            <IconButton label="Remove the reply" icon={Trash2} onClick={() => remove(note)} />
          </span>
        )}
      </div>
      <CommentBody note={note} />
    </li>
  )
}

/** What follows a thread that was sent: the replies, and what the person can do next. */
export const Replies = ({ thread }: { readonly thread: Note }) => {
  const replies = repliesIn(thread.key)
  const revision = useComputed(() => view.value.revision).value
  const isConcluded = useComputed(() => view.value.concluded).value
  // A question asks for no edit, so unchanged text is as it should be.
  const wantsEdit = [thread, ...replies].findLast(({ author }) => author === "person")?.weight !== "question"
  const warning = wantsEdit && !thread.resolved && isUpToDate.value && unchangedRemark(thread, replies.at(-1), revision)
  return (
    <>
      {replies.length > 0 && (
        <ol class="replies">
          {replies.map((reply) => (
            <Reply key={reply.key} note={reply} />
          ))}
        </ol>
      )}
      {warning && <p class="unchanged warning">{warning}</p>}
      {!isConcluded && !replies.some(isOpenForTyping) && (
        <div class="thread-actions">
          <Button label="Reply" icon={ReplyIcon} class="plain" title="Reply (R)" onClick={() => startReply(thread)} />
          <button type="button" class="plain" title="Resolve or reopen (D)" onClick={() => toggleResolved(thread)}>
            {thread.resolved ? <RotateCcw /> : <Check />}
            {thread.resolved ? "Reopen" : "Resolve"}
          </button>
        </div>
      )}
    </>
  )
}
