import { batch, computed, effect, signal } from "@preact/signals"
import type { DocumentWanted } from "../../domain/protocol/pageProtocol.ts"
import type { Document } from "../../domain/review/subject.ts"
import type { Carriage } from "../../domain/revisions/carried.ts"
import { call } from "./call.ts"
import { isDrawerOpen } from "./layout.ts"
import { lastRead, startVisit } from "./places.ts"
import { accept, boot, view } from "./review.ts"
import { complain } from "./toasts.ts"

const pathInAddress = (): string | null => new URLSearchParams(location.search).get("path")

const chosenPath = signal(pathInAddress())
addEventListener("popstate", () => {
  chosenPath.value = pathInAddress()
})

export const currentDocument = computed((): Document | undefined => {
  const { documents } = view.value
  return documents.find(({ path }) => path === chosenPath.value) ?? documents[0]
})

/** The last revision in which an image, a style or a script changed. */
export const assetsRevision = computed(() => view.value.fileChanges.findLast(({ assetOf }) => assetOf)?.revision ?? 0)

export const showDocument = (path: string): void => {
  isDrawerOpen.value = false
  if (path === currentDocument.peek()?.path) return
  startVisit(`?${new URLSearchParams({ path })}`)
  chosenPath.value = path
}

/** The heading that the last followed link named, until its document is on the screen. */
export const wantedSection = signal<{ readonly path: string; readonly fragment: string } | undefined>(undefined)

export const openDocument = (wanted: DocumentWanted): Promise<void> =>
  call("document", wanted).then(
    (opened) =>
      batch(() => {
        accept(opened.view)
        const fragment = "reference" in wanted ? wanted.reference.split("#")[1] : undefined
        if (fragment && opened.path === currentDocument.peek()?.path) startVisit()
        showDocument(opened.path)
        wantedSection.value = fragment ? { path: opened.path, fragment } : undefined
      }),
    complain
  )

const texts = new Map(Object.entries(boot.texts))

export const textWith = async (hash: string): Promise<string> => {
  const text = texts.get(hash) ?? (await call("text", { hash }))
  texts.set(hash, text)
  return text
}

export interface Shown extends Document {
  readonly text: string
  /** How places in the text that it replaced on the screen lead into it. */
  readonly replaces?: { readonly hash: string; readonly carriage: Carriage } | undefined
}

/** Gets a text ready for the screen. If it takes over from another of the same document, the reader's place can follow. */
export const readied = async (
  document: Document,
  before: Pick<Document, "path" | "hash"> | undefined
): Promise<Shown> => {
  const text = await textWith(document.hash)
  if (before?.path !== document.path || before.hash === document.hash) return { ...document, text }
  // Losing the place is better than not showing the text. The bar of changes reports the failure.
  const replaces = await import("../kinds/document/changes/compare.ts")
    .then(({ compare }) => compare(before.hash, document))
    .then(
      ({ carriage }) => ({ hash: before.hash, carriage }),
      () => undefined
    )
  return { ...document, text, replaces }
}

/** The document on the screen. It trails `currentDocument` while a text is being fetched. */
export const shown = signal<Shown | undefined>(undefined)

/** The text of a document that holds the reader's place: the one on the screen, or else the one that was left. */
const lastSeen = (path: string): Pick<Document, "path" | "hash"> | undefined => {
  const read = lastRead(path)
  return shown.peek()?.path === path ? shown.peek() : read?.place && { path, hash: read.hash }
}

/** The revision that the person has before them, which is the one that a verdict names. */
export const seenRevision = signal(boot.view.revision)

effect(() => {
  const document = currentDocument.value
  const { revision, diff } = view.value
  // A code review says for itself when a revision is on the screen.
  if (diff) return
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
