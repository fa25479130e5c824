import { computed } from "@preact/signals"
import { filterOf } from "../../../domain/targets/fileTree.ts"
import { keep, keptSignal, recall } from "../../state/kept.ts"
import { view } from "../../state/review.ts"
import type { DiffFile } from "./DiffFile.ts"
import { comparison } from "./shownComparison.ts"

/** The text in the tree's filter. It narrows what is drawn, and never what a verdict covers. */
export const fileFilter = keptSignal("filter", "")

let lastShown: ReadonlyArray<DiffFile> = []

/** The files that pass the filter. It stays the same list while a keystroke leaves them as they are. */
export const shownFiles = computed((): ReadonlyArray<DiffFile> => {
  const { files } = comparison.value
  const passes = filterOf(fileFilter.value)
  const shown = passes ? files.filter(({ change }) => passes(change.path)) : files
  if (shown.length !== lastShown.length || shown.some((file, at) => file !== lastShown[at])) lastShown = shown
  return lastShown
})

export const hiddenFiles = computed((): ReadonlySet<DiffFile> => {
  const shown = new Set(shownFiles.value)
  return new Set(comparison.value.files.filter((file) => !shown.has(file)))
})

export const clearFilter = (): void => {
  fileFilter.value = ""
}

/** `review src/` starts filtered to that folder, and so does a later opening in this tab. A reload is no opening. */
export const filterAsAsked = (): void => {
  computed(() => view.value.subject.filter).subscribe((folder) => {
    if (folder === recall("folder")) return
    keep("folder", folder)
    fileFilter.value = folder ? `./${folder}` : ""
  })
}
