import { ImagePlus } from "lucide-preact"
import { useLayoutEffect, useRef } from "preact/hooks"
import { ATTACHMENT_TYPES } from "../../domain/review/attachments.ts"
import type { Comment } from "../../domain/review/comment.ts"
import { saysSomething } from "../../domain/review/threads.ts"
import { attach } from "../state/attachments.ts"
import { cancel, save, typeInto } from "../state/editing.ts"
import type { Note } from "../state/notes.ts"
import { stageOf } from "../state/stage.ts"
import { Button, IconButton } from "../ui/Button.tsx"
import { isComposing, MODIFIER } from "../ui/keyboard.ts"
import { useBoxText } from "../ui/useBoxText.ts"
import { Images } from "./Images.tsx"
import { useFileCompletion } from "./useFileCompletion.tsx"
import { WeightToggles } from "./Weights.tsx"

const PROMPTS: Record<Comment["kind"], string> = {
  comment: "What should change here?",
  delete: "Why should it go? (optional)",
  replace: "The new text",
  label: "The label",
  answer: "Your answer",
  reply: "Reply…",
  general: "About the whole review…"
}

const chooseImages = (key: string): void => {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: ATTACHMENT_TYPES.join()
  })
  input.onchange = () => attach(key, input.files ?? [])
  input.click()
}

export const Composer = ({ note }: { readonly note: Note }) => {
  const ref = useRef<HTMLTextAreaElement>(null)
  const isSaving = note.status === "saving"
  const canSave = saysSomething(note) && !isSaving
  const completion = useFileCompletion(ref)
  useBoxText(ref, note.body)

  useLayoutEffect(() => {
    if (note.kind === "replace" && note.body === note.anchor?.quote) ref.current?.setSelectionRange(0, note.body.length)
  }, [])

  const finish = (end: () => void): void => {
    end()
    stageOf(note)?.focus()
  }
  const submit = (): void => void (saysSomething(note) && finish(() => save(note, true)))

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return
    if (completion.onKey(event)) return void event.preventDefault()
    if (event.key === "Escape") finish(() => cancel(note))
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.shiftKey) submit()
    else return
    event.preventDefault()
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus in the box
    <div class="composer" onMouseDown={completion.onMouseDown}>
      <textarea
        ref={ref}
        aria-label="Comment text"
        dir="auto"
        rows={3}
        placeholder={PROMPTS[note.kind]}
        readOnly={isSaving}
        onInput={({ currentTarget }) => {
          typeInto({ ...note, body: currentTarget.value })
          // In new source text, `@` is a decorator or an import.
          if (note.kind !== "replace") completion.onInput()
        }}
        onKeyDown={onKeyDown}
        {...completion.boxProps}
      />
      {completion.list}
      <Images note={note} onChange={isSaving ? undefined : (images) => typeInto({ ...note, images })} />
      <WeightToggles note={note} />
      <div class="composer-actions">
        <IconButton label="Attach an image" icon={ImagePlus} onClick={() => chooseImages(note.key)} />
        <kbd class="quiet">{MODIFIER}+Enter</kbd>
        <Button label="Cancel" class="plain" onClick={() => finish(() => cancel(note))} />
        <Button label="Save" aria-label="Save comment" class="primary" disabled={!canSave} onClick={submit} />
      </div>
    </div>
  )
}
