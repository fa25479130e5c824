import type { ExportFormat } from "../../domain/export/blocks.ts"
import { call } from "./call.ts"
import { seenRevision } from "./documents.ts"
import { dialog } from "./layout.ts"
import { view } from "./review.ts"
import { complain, say } from "./toasts.ts"
import { storeEverything } from "./verdict.ts"

/**
 * Safari lets only a click itself write to the clipboard, so a text that is still on its way is handed over as a
 * promise. A browser gives no clipboard to a plain-HTTP link on another machine, so there the text is shown to be copied.
 */
export const copy = async (coming: string | Promise<string | undefined>): Promise<void> => {
  const blob = Promise.resolve(coming).then((text) =>
    text === undefined ? Promise.reject(new Error("Nothing to copy")) : new Blob([text], { type: "text/plain" })
  )
  // Where there is no clipboard, nothing else listens to it.
  blob.catch(() => {})
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])
    say({ text: "Copied." })
  } catch {
    const text = await coming
    if (text !== undefined) dialog.value = { kind: "text", text }
  }
}

/** The very text that Send would send. Where there is none, the person is told why. */
const feedback = async (): Promise<string | undefined> => {
  try {
    await storeEverything()
    const text = await call("feedback", { revision: seenRevision.peek() })
    if (text !== "") return text
    say({ text: "There is no feedback yet." })
  } catch (error) {
    complain(error)
  }
  return undefined
}

export const copyFeedback = (): Promise<void> => copy(feedback())

const FILE_TYPES = { markdown: ["md", "text/markdown"], html: ["html", "application/octet-stream"] } as const

// The HTML goes as bytes, so that no browser shows it as a page of this origin.
const download = (name: string, format: ExportFormat, text: string): void => {
  const [extension, type] = FILE_TYPES[format]
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type }))
  Object.assign(document.createElement("a"), { href, download: `${name}-${view.peek().id}.${extension}` }).click()
}

export const downloadFeedback = async (): Promise<void> => {
  const text = await feedback()
  if (text !== undefined) download("feedback", "markdown", text)
}

export const downloadExport = (format: ExportFormat): Promise<void> =>
  call("export", { format }).then((text) => download("review", format, text), complain)
