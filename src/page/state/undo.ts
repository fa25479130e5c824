import { keyOf, versionOf, withKey } from "../../domain/protocol/edits.ts"
import type { Edit } from "../../domain/protocol/pageProtocol.ts"
import { commentIn, newKey, noteWith } from "./notes.ts"
import { enqueue } from "./outbox.ts"
import { dismissToast, say } from "./toasts.ts"

interface Step {
  /** The edit that takes it back. */
  readonly inverse: Edit
  /** The version of the comment that it left, if it left one. */
  readonly left: number | undefined
  /** Whether it threw words away. */
  readonly isLoss: boolean
}

/** An edit that was written to a file. It can also be undone elsewhere, or be sent. */
interface Write {
  readonly isUndoable: () => boolean
  readonly run: () => void
}

let steps: ReadonlyArray<Step | Write> = []

const presentVersion = (key: string): number | undefined => {
  const note = noteWith(key)
  return note && versionOf(note)
}

const takeBack = (step: Step): void => {
  const { inverse, left, isLoss } = step
  const key = keyOf(inverse)
  const note = noteWith(key)
  steps = steps.filter((other) => other !== step)
  dismissToast()
  if (note?.status !== "sent" && presentVersion(key) === left) {
    enqueue(inverse, { isTyping: false })
    if (note && !isLoss) offerBack("Undone.", "Redo", { type: "saved", comment: commentIn(note) })
  } else if (!isLoss) say({ text: "That comment has been sent or changed since, so it stays as it is." })
  // The words come back beside those that have taken their place.
  else if ("comment" in inverse && versionOf(inverse.comment) !== presentVersion(key))
    enqueue(withKey(inverse, newKey()), { isTyping: false })
}

const stepFor = (inverse: Edit, isLoss: boolean): Step => ({ inverse, left: presentVersion(keyOf(inverse)), isLoss })

/** The button takes back this very step, whatever has been done since. */
const offerBack = (text: string, label: string, inverse: Edit): Step => {
  const step = stepFor(inverse, true)
  say({ text, action: { label, run: () => takeBack(step) } })
  return step
}

/** Call it just after an edit. With `loss`, which says what was thrown away, a toast offers to undo it. */
export const remember = (inverse: Edit, loss?: string): void => {
  steps = [...steps, loss ? offerBack(loss, "Undo", inverse) : stepFor(inverse, false)]
}

const takeBackWrite = (write: Write): void => {
  steps = steps.filter((other) => other !== write)
  dismissToast()
  write.run()
}

export const rememberWrite = (text: string, isUndoable: Write["isUndoable"], run: Write["run"]): void => {
  const write = { isUndoable, run }
  steps = [...steps, write]
  say({ text, action: { label: "Undo", run: () => takeBackWrite(write) } })
}

export const undo = (): void => {
  const last = steps.findLast((step) => "inverse" in step || step.isUndoable())
  if (!last) say({ text: "Nothing to undo." })
  else if ("inverse" in last) takeBack(last)
  else takeBackWrite(last)
}
