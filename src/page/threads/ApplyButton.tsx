import { useComputed } from "@preact/signals"
import { FilePen } from "lucide-preact"
import { saysSomething } from "../../domain/review/threads.ts"
import { applying, applyToFile, isApplicable } from "../state/fixes.ts"
import type { Note } from "../state/notes.ts"
import { stageOf } from "../state/stage.ts"
import { Button } from "../ui/Button.tsx"
import { isComposing } from "../ui/keyboard.ts"

const isOffered = (note: Note): boolean =>
  note.status !== "sent" && isApplicable(note) && (note.place?.state ?? "exact") === "exact"

const apply = (note: Note): void => {
  stageOf(note)?.focus()
  void applyToFile(note)
}

/** For the keys of a card, its box included. */
export const applyOnKey = (note: Note, event: KeyboardEvent): void => {
  if (event.key !== "Enter" || !event.altKey || isComposing(event) || !isOffered(note) || !saysSomething(note)) return
  event.preventDefault()
  apply(note)
}

/** On a Replace or a Delete whose text is in a file that the person may write. */
export const ApplyButton = ({ note }: { readonly note: Note }) => {
  const isUnderWay = useComputed(() => applying.value.includes(note.key)).value
  return isOffered(note) ? (
    <Button
      label="Apply to file"
      icon={FilePen}
      class="apply"
      title="Make this edit in the file yourself (Alt+Enter)"
      disabled={isUnderWay || !saysSomething(note)}
      onClick={() => apply(note)}
    />
  ) : null
}
