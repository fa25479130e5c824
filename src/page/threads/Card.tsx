import { useComputed } from "@preact/signals"
import { Pencil, TextSelect, Trash2 } from "lucide-preact"
import { useRef } from "preact/hooks"
import { KIND_NAMES } from "../../domain/review/commentKinds.ts"
import { isInProject } from "../../domain/review/threads.ts"
import { visibleText } from "../../domain/review/visibleText.ts"
import { linesLabel } from "../../domain/text/lines.ts"
import { standingOf } from "../../domain/text/place.ts"
import { capitalised, joined } from "../../domain/text/text.ts"
import { openCodeAt } from "../state/code.ts"
import { openBox, remove } from "../state/editing.ts"
import { startMoving } from "../state/moving.ts"
import { activeKey, holdsOpenBox, isOpenForTyping, type Note } from "../state/notes.ts"
import { view } from "../state/review.ts"
import { stageOf } from "../state/stage.ts"
import { markThreadRead, unreadThreads } from "../state/unread.ts"
import { IconButton } from "../ui/Button.tsx"
import { ApplyButton, applyOnKey } from "./ApplyButton.tsx"
import { BoxFacts } from "./BoxFacts.tsx"
import { CommentBody, useWantedFocus } from "./CommentBody.tsx"
import { gistOf } from "./gist.ts"
import { PostedBadge, PullLink } from "./PullLink.tsx"
import { QuoteChange } from "./QuoteChange.tsx"
import { Replies } from "./Replies.tsx"
import { UnreadBadge } from "./ThreadRow.tsx"
import { WeightBadge } from "./Weights.tsx"

const Badge = ({ note, isUnread }: { readonly note: Note; readonly isUnread: boolean }) => {
  if (note.problem) return <span class="badge danger">Not saved</span>
  if (note.reopened) return <span class="badge">Reopened</span>
  if (note.resolved) return <span class="badge good">Resolved</span>
  const standing = note.isBoxOutdated ? "outdated" : note.place && standingOf(note.place)
  if (standing) return <span class={standing === "outdated" ? "badge warning" : "badge"}>{capitalised(standing)}</span>
  const isWaiting = note.status === "sent" && note.author !== "agent" && !isUnread
  return isWaiting ? <span class="badge">Sent</span> : null
}

/** One comment, or the box in which it is being written. */
export const Card = ({ note, withQuote = false }: { readonly note: Note; readonly withQuote?: boolean }) => {
  const { key, kind, n, place, anchor, status } = note
  const ref = useRef<HTMLElement>(null)
  const isActive = useComputed(() => activeKey.value === key).value
  const isConcluded = useComputed(() => view.value.concluded).value
  const isUnread = useComputed(() => unreadThreads.value.includes(key)).value
  const isTyping = isOpenForTyping(note)

  const isFolded = note.resolved === true && !isActive && !holdsOpenBox(note)
  // An open box shows its weight on the toggles, and beside a weight the word "Comment" says nothing.
  const weight = isFolded || isTyping ? undefined : note.weight
  const isPlain = kind === "comment" || kind === "general"
  const isUncompared = place?.reason === "uncompared"
  const hasChanged = place !== undefined && place.state !== "exact" && !isUncompared
  const showsQuote = !hasChanged && (withQuote || isUncompared || (kind === "delete" && !isTyping))
  useWantedFocus(ref, note)

  const activate = (): void => {
    if (activeKey.peek() === key) markThreadRead(key)
    activeKey.value = key
  }
  // An active card moves and grows. Under a press, that would take its button away before the click is complete.
  const isPressed = useRef(false)
  const notePress = (): void => {
    isPressed.current = true
    setTimeout(() => {
      isPressed.current = false
    })
  }
  const showText = ({ target }: Event): void => {
    if ((target as Element).closest("button, textarea, a") || !getSelection()?.isCollapsed) return
    if (isInProject(anchor) && !stageOf(note)?.holds(note)) openCodeAt(note)
    else stageOf(note)?.scrollToNote(note)
  }

  return (
    <section
      ref={ref}
      class="card"
      tabIndex={-1}
      aria-label={n ? `Thread ${n}` : joined(" on ", ["New thread", anchor?.quote?.slice(0, 60)])}
      data-key={key}
      data-kind={kind}
      data-status={status}
      data-author={note.author}
      data-folded={isFolded}
      data-active={isActive}
      onMouseDownCapture={notePress}
      onFocusIn={() => isPressed.current || activate()}
      onClickCapture={activate}
      onClick={showText}
      onKeyDown={(event) => applyOnKey(note, event)}
    >
      <div class="card-head">
        {n && <span class="number">{n}</span>}
        {!isFolded && !(weight && isPlain) && (
          <span class="kind">{note.author === "agent" ? "Agent" : KIND_NAMES[kind]}</span>
        )}
        <WeightBadge weight={weight} />
        {!isFolded && place && place.state !== "outdated" && (
          <span class="lines truncated">{linesLabel(place.startLine, place.endLine)}</span>
        )}
        {isUnread && <UnreadBadge />}
        <Badge note={note} isUnread={isUnread} />
        <PostedBadge note={note} />
        {isFolded && <bdi class="gist truncated">{gistOf(note)}</bdi>}
        {!isTyping && status !== "sent" && !isConcluded && (
          <span class="card-actions">
            <IconButton label="Edit" icon={Pencil} onClick={() => openBox(note)} />
            {anchor && <IconButton label="Change its range" icon={TextSelect} onClick={() => startMoving(note)} />}
            <IconButton label="Remove" icon={Trash2} onClick={() => remove(note)} />
          </span>
        )}
      </div>
      {!isFolded && (
        <>
          {anchor && anchor.type !== "file" && showsQuote && (
            <blockquote class="quote" dir="auto">
              {(visibleText(anchor) || anchor.selector || (place?.quote ?? anchor.quote)).slice(0, 400)}
            </blockquote>
          )}
          <BoxFacts note={note} />
          <PullLink note={note} />
          <CommentBody note={note} />
          <ApplyButton note={note} />
          {hasChanged && <QuoteChange note={note} />}
          {status === "sent" && <Replies thread={note} />}
        </>
      )}
    </section>
  )
}
