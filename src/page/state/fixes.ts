import { signal } from "@preact/signals"
import { isEdit, isTick, isWritable } from "../../domain/fixes/rules.ts"
import { isSameWording } from "../../domain/protocol/edits.ts"
import type { Comment } from "../../domain/review/comment.ts"
import { saysSomething } from "../../domain/review/threads.ts"
import { baseName } from "../../domain/text/baseName.ts"
import { messageOf, oneLine } from "../../domain/text/text.ts"
import { attaching } from "./attachments.ts"
import { call, Refusal } from "./call.ts"
import { lookAtDisk } from "./disk.ts"
import { seenRevision } from "./documents.ts"
import { save } from "./editing.ts"
import { commentIn, heldBox, isOpenForTyping, noteWith } from "./notes.ts"
import { flush, inTurn, pendingOn } from "./outbox.ts"
import { accept, view } from "./review.ts"
import { complain, say } from "./toasts.ts"
import { rememberWrite } from "./undo.ts"

/** The keys of the comments that are being written to their files. */
export const applying = signal<ReadonlyArray<string>>([])

/** Whether the person can carry it out themselves. */
export const isApplicable = (comment: Comment): boolean =>
  isEdit(comment) && !view.value.concluded && isWritable(comment.anchor, view.value.readOnly)

/** A refusal may come of a change on disk, which the page then announces at once. */
const refused = (text: string, cause: unknown): void => {
  say({ text, isError: true, cause })
  void lookAtDisk()
}

export const undoFix = (n: number): Promise<void> =>
  inTurn(() => call("undoFix", { n })).then(
    (next) => {
      accept(next)
      say({ text: "The edit is undone." })
    },
    (error) => refused(messageOf(error), error)
  )

const write = async (comment: Comment): Promise<void> => {
  const revision = seenRevision.peek()
  // The words are stored before the file is touched, so that they outlast whatever goes wrong.
  await flush()
  const problem = pendingOn(comment.key).find((pending) => pending.problem)?.problem
  if (problem) throw new Error(problem)
  accept(await inTurn(() => call("applyFix", { comment, revision })))
  const fix = view.peek().fixes.findLast((other) => other.comment.key === comment.key)
  if (!fix) return
  const isUndoable = (): boolean => view.peek().fixes.some(({ n }) => n === fix.n)
  rememberWrite(`Written to ${oneLine(baseName(fix.splice.path))}.`, isUndoable, () => void undoFix(fix.n))
}

/** Carries out a Replace or a Delete. If it cannot be written, it stays as a draft. */
export const applyToFile = async (given: Comment): Promise<void> => {
  const { key } = given
  if (applying.peek().includes(key) || !saysSomething(given)) return
  applying.value = [...applying.peek(), key]
  await attaching.catch(complain)
  const comment = commentIn(noteWith(key) ?? given)
  if (heldBox.peek()?.key === key) heldBox.value = undefined
  try {
    await write(comment)
  } catch (error) {
    const note = noteWith(key)
    if (note ? isOpenForTyping(note) && isSameWording(note, comment) : isTick(comment)) save(comment)
    const isKept = error instanceof Refusal && error.tag !== "CommentChanged" && error.tag !== "ReviewEnded"
    refused(isKept ? `${error.message.replace(/\.?$/, ".")} Your edit stays as a draft.` : messageOf(error), error)
  } finally {
    applying.value = applying.peek().filter((other) => other !== key)
  }
}
