import { signal } from "@preact/signals"
import { diffPage } from "../state/diffPage.ts"
import { currentDocument, type Shown, shown } from "../state/documents.ts"
import { boot } from "../state/review.ts"
import { complain } from "../state/toasts.ts"
import { changesPage } from "./document/changes/load.ts"
import { TextView } from "./document/TextView.tsx"

const frameModule = signal<typeof import("./frame/FrameView.tsx") | undefined>(undefined)

const LazyFrameView = ({ document }: { readonly document: Shown }) => {
  const loaded = frameModule.value
  if (loaded) return <loaded.FrameView document={document} />
  import("./frame/FrameView.tsx").then((module) => {
    frameModule.value = module
  }, complain)
  return <p class="placeholder">Loading…</p>
}

/** Picks the view for what is under review. */
export const Workspace = () => {
  const diff = diffPage.value
  if (boot.diff) return diff ? <diff.DiffView /> : null
  const changes = changesPage.value
  const document = changes?.earlierShown.value ?? shown.value
  if (document?.format === "html" && !changes?.showsMarks.value) return <LazyFrameView document={document} />
  if (document) return <TextView document={document} />
  return <p class="placeholder">{currentDocument.value ? "Loading…" : "Choose a file."}</p>
}
