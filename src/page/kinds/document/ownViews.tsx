import type { FunctionComponent } from "preact"
import type { Format } from "../../../domain/targets/fileTypes.ts"
import type { Shown } from "../../state/documents.ts"
import { wantsSource } from "../../state/sourceView.ts"
import { lazy } from "../../ui/lazy.tsx"

const LOADING = <p class="placeholder">Loading…</p>

/** The formats that are not read as text. One folder can hold documents of every format. */
const OWN_VIEWS: Partial<Record<Format, FunctionComponent<{ readonly document: Shown }>>> = {
  html: lazy(async () => (await import("../frame/FrameView.tsx")).FrameView, LOADING)
}

/** It shows the document, except while its source or the changes in it are shown. A live app has no source. */
export const ownViewOf = (document: Pick<Shown, "format" | "onDisk"> | undefined) =>
  !document || (wantsSource.value && document.onDisk) ? undefined : OWN_VIEWS[document.format]

export const hasOwnFormat = ({ format }: Pick<Shown, "format">): boolean => format in OWN_VIEWS
