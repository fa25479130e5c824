import { computed, signal, useSignalEffect } from "@preact/signals"
import { commonFolder, withSlashes } from "../../../domain/targets/fileTree.ts"
import { call } from "../../state/call.ts"
import { currentDocument, openDocument, showDocument } from "../../state/documents.ts"
import { commentCounts } from "../../state/notes.ts"
import { view } from "../../state/review.ts"
import { computedData, into } from "../../state/signals.ts"
import { complain } from "../../state/toasts.ts"
import { FileTree } from "../../ui/FileTree.tsx"
import { changesPage } from "./changes/load.ts"

const listing = signal<{ readonly files: ReadonlyArray<string>; readonly cutShort: boolean }>({
  files: [],
  cutShort: false
})

const folder = computed(() => view.value.subject.files?.folder)
const opening = computed(() => `${view.value.request.id} ${view.value.fileChanges.length}`)

const opened = computedData(() => view.value.documents.flatMap(({ path, onDisk }) => (onDisk ? path : [])))

const tree = computed(() => {
  const prefix = folder.value === undefined ? undefined : withSlashes(folder.value).replace(/\/?$/, "/")
  const paths = opened.value
  const base = commonFolder([...(prefix ? [prefix] : []), ...paths.map(withSlashes)])
  const nameOf = (path: string): string => withSlashes(path).slice(base.length)
  const listed = new Map(listing.value.files.map((file) => [nameOf(prefix + file), file]))
  const held = new Map(paths.map((path) => [nameOf(path), path]))
  return { nameOf, listed, held, files: [...new Set([...held.keys(), ...listed.keys()])] }
})

export const hasTree = computed(() => folder.value !== undefined || tree.value.files.length > 1)

/** Among several files, the name of the one on the screen. */
export const openFile = computed(() =>
  hasTree.value && currentDocument.value?.onDisk ? tree.value.nameOf(currentDocument.value.path) : undefined
)

const open = (name: string): void => {
  const { held, listed } = tree.peek()
  const path = held.get(name)
  if (path === undefined) void openDocument({ listed: listed.get(name) ?? name })
  else showDocument(path)
}

/** The files of a folder or a list, and those that were reached by a link. */
export const Files = () => {
  useSignalEffect(() => {
    // Files may have come or gone by the time that the folder is opened again or a change is taken in.
    if (opening.value && folder.value !== undefined) {
      call("listing", {}).then(into(listing), complain)
    }
  })
  const { files, nameOf } = tree.value
  const byName = (counts: Iterable<readonly [string, number]>): ReadonlyMap<string, number> =>
    new Map([...counts].map(([path, count]) => [nameOf(path), count]))
  if (!hasTree.value) return null
  return (
    <>
      <FileTree
        files={files}
        current={openFile.value}
        counts={byName(commentCounts.value)}
        changes={byName(changesPage.value?.changeCounts.value ?? [])}
        onOpen={open}
      />
      {listing.value.cutShort && <p class="none">This folder is too large to list whole. Open a folder inside it.</p>}
    </>
  )
}
