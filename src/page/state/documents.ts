import { batch, computed, signal } from "@preact/signals"
import type { Payload } from "../../domain/protocol/pageCalls.ts"
import type { Document } from "../../domain/review/subject.ts"
import type { Carriage } from "../../domain/revisions/carried.ts"
import { call } from "./call.ts"
import { isDrawerOpen } from "./layout.ts"
import { startVisit } from "./places.ts"
import { accept, boot, view } from "./review.ts"
import { complain } from "./toasts.ts"

const pathInAddress = (): string | null => new URLSearchParams(location.search).get("path")

const chosenPath = signal(pathInAddress())

/** Lets Back and Forward go from one document to another. */
export const followHistory = (): void =>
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

export const openDocument = (wanted: Payload<"document">): Promise<void> =>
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

export interface Shown extends Document {
  readonly text: string
  /** How places in the text that it replaced on the screen lead into it. */
  readonly replaces?: { readonly hash: string; readonly carriage: Carriage } | undefined
}

/** The document on the screen. It trails `currentDocument` while a text is being fetched. */
export const shown = signal<Shown | undefined>(undefined)

/** The revision that the person has before them, which is the one that a verdict names. The kind sets it. */
export const seenRevision = signal(boot.view.revision)

/** Which of that revision's diffs it is, where there is a choice. A verdict names this too. */
export const seenSnapshot = signal<string | undefined>(undefined)
