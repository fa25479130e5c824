import type { RevisionPair } from "../review/history.ts"
import type { FileChange, PastFileChange } from "../review/inventory.ts"

const after = (first: FileChange, next: FileChange): FileChange | undefined => {
  const origin = first.from ?? first.path
  if (next.what === "removed") return first.what === "added" ? undefined : { ...next, path: origin }
  if (first.what === "added") return { ...next, what: "added", from: undefined }
  if (first.what === "removed" || next.path === origin) return { ...next, what: "edited", from: undefined }
  return { ...next, what: "renamed", from: origin }
}

/** What became of each file from one revision to another. One that came and went between them is left out. */
export const fileChangesBetween = (
  history: ReadonlyArray<PastFileChange>,
  { from, to }: RevisionPair
): ReadonlyArray<FileChange> => {
  const byPath = new Map<string, FileChange>()
  for (const { revision, ...change } of history) {
    if (revision <= from || revision > to) continue
    const known = change.from ?? change.path
    const first = byPath.get(known)
    const both = first ? after(first, change) : change
    byPath.delete(known)
    if (both) byPath.set(both.path, both)
  }
  return [...byPath.values()]
}
