import { batch, effect } from "@preact/signals"
import type { Document } from "../../../domain/review/subject.ts"
import { currentDocument, type Shown, seenRevision, shown } from "../../state/documents.ts"
import { lastRead } from "../../state/places.ts"
import { view } from "../../state/review.ts"
import { complain } from "../../state/toasts.ts"
import { texts, textWith } from "./texts.ts"

/** Gets a text ready for the screen. If it takes over from another of the same document, the reader's place can follow. */
export const readied = async (
  document: Document,
  before: Pick<Document, "path" | "hash"> | undefined
): Promise<Shown> => {
  const text = await textWith(document.hash)
  if (before?.path !== document.path || before.hash === document.hash) return { ...document, text }
  // Losing the place is better than not showing the text. The bar of changes reports the failure.
  const replaces = await import("./changes/compare.ts")
    .then(({ compare }) => compare(before.hash, document))
    .then(
      ({ carriage }) => ({ hash: before.hash, carriage }),
      () => undefined
    )
  return { ...document, text, replaces }
}

/** The text of a document that holds the reader's place: the one on the screen, or else the one that was left. */
const lastSeen = (path: string): Pick<Document, "path" | "hash"> | undefined => {
  const read = lastRead(path)
  return shown.peek()?.path === path ? shown.peek() : read?.place && { path, hash: read.hash }
}

/** Keeps `shown` in step with the current document, once its text is here. */
export const showCurrentDocument = (): void =>
  void effect(() => {
    const document = currentDocument.value
    const { revision } = view.value
    const show = (next: Shown | undefined): void =>
      batch(() => {
        if (document !== currentDocument.peek()) return
        const before = shown.peek()
        if (before?.path !== document?.path || before?.hash !== document?.hash || before?.format !== document?.format) {
          shown.value = next
        }
        seenRevision.value = revision
      })
    if (!document) return show(undefined)
    const [before, text] = [lastSeen(document.path), texts.get(document.hash)]
    if (text !== undefined && (before?.hash ?? document.hash) === document.hash) show({ ...document, text })
    else readied(document, before).then(show, complain)
  })
