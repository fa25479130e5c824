import { useComputed } from "@preact/signals"
import type { RefObject } from "preact"
import { useLayoutEffect } from "preact/hooks"
import { focusKey, isOpenForTyping, type Note } from "../state/notes.ts"
import { Composer } from "./Composer.tsx"
import { Images } from "./Images.tsx"
import { PlainWords, Words } from "./Words.tsx"

export const useWantedFocus = (ref: RefObject<HTMLElement | null>, note: Note): void => {
  const wantsFocus = useComputed(() => focusKey.value === note.key).value
  const isTyping = isOpenForTyping(note)
  useLayoutEffect(() => {
    if (!wantsFocus) return
    const target = isTyping ? ref.current?.querySelector("textarea") : ref.current
    target?.focus({ preventScroll: true })
    focusKey.value = undefined
    if (isTyping) requestAnimationFrame(() => ref.current?.scrollIntoView({ block: "nearest" }))
  }, [wantsFocus, isTyping])
}

/** The words and images of a comment or reply, or the box in which they are being written. */
export const CommentBody = ({ note }: { readonly note: Note }) =>
  isOpenForTyping(note) ? (
    <Composer note={note} />
  ) : (
    <>
      {note.choices && (
        <p class="body" dir="auto">
          <strong>{note.choices.join("\n") || "No choice"}</strong>
        </p>
      )}
      {/* A replacement is source text, to be taken character for character. */}
      {note.body !== "" && (note.kind === "replace" ? <PlainWords text={note.body} /> : <Words text={note.body} />)}
      <Images note={note} />
    </>
  )
