import { compose } from "./editing.ts"
import { keepImage } from "./images.ts"
import { activeKey, commentIn, isOpenForTyping, noteWith } from "./notes.ts"
import { enqueue } from "./outbox.ts"
import { view } from "./review.ts"
import { selected, withSelection } from "./stage.ts"
import { complain, withdrawComplaint } from "./toasts.ts"

/** Settles when every file that was given so far has been attached or refused. A verdict waits for it. */
export let attaching: Promise<unknown> = Promise.resolve()

let lastRefusal: unknown

/** Reads the files in their order, and hands over each image's name. */
export const takeImages = (files: Iterable<File>, add: (name: string) => void): void => {
  withdrawComplaint((error) => error === lastRefusal)
  for (const file of files)
    attaching = attaching
      .then(() => keepImage(file))
      .then(add, (error) => {
        lastRefusal = error
        complain(error)
      })
}

export const attach = (key: string | undefined, files: Iterable<File>): void => {
  const atFirst = noteWith(key)
  takeImages(files, (name) => {
    // The box may have been saved or closed while the file was read.
    const note = noteWith(key) ?? atFirst
    if (!note) return
    const comment = { ...commentIn(note), images: [...(note.images ?? []), name] }
    enqueue({ type: note.status === "editing" ? "typed" : "saved", comment }, { isTyping: false })
  })
}

/** The files of a paste or a drop, which the browser is then kept from handling. */
export const filesIn = (event: ClipboardEvent | DragEvent): ReadonlyArray<File> => {
  const data = "clipboardData" in event ? event.clipboardData : event.dataTransfer
  // Office programs copy a picture of the text along with the text.
  const isText = event.type === "paste" && data?.types.includes("text/rtf")
  if (event.defaultPrevented || !data?.files.length || isText) return []
  // Left to itself, the browser would replace the review with a dropped file.
  event.preventDefault()
  return [...data.files]
}

/** The box or draft that was aimed at, or the box being typed in; else a new one, on the selection if there is one. */
const commentFor = (target: Element): string | undefined => {
  const aimedAt = noteWith(target.closest<HTMLElement>("[data-key]")?.dataset.key)
  if (aimedAt && aimedAt.status !== "sent") return aimedAt.key
  const beingTyped = noteWith(document.activeElement?.closest<HTMLElement>("[data-key]")?.dataset.key)
  const open = [beingTyped, noteWith(activeKey.peek())].find((note) => note && isOpenForTyping(note))
  if (selected.peek()) withSelection((anchor) => compose("comment", anchor))
  else if (open) return open.key
  else compose("general", undefined)
  return activeKey.peek()
}

export const listenForImages = (): void => {
  const take = (event: ClipboardEvent | DragEvent): void => {
    const files = filesIn(event)
    if (files.length === 0 || view.peek().concluded) return
    const target = event.composedPath()[0] as Element
    const isOtherBox = target.matches("textarea, input:read-write") && !target.closest("[data-key]")
    if (isOtherBox) complain("This box takes only text. An image goes in a comment or an answer.")
    else attach(commentFor(target), files)
  }
  document.addEventListener("paste", take)
  document.addEventListener("drop", take)
  document.addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()
  )
}
