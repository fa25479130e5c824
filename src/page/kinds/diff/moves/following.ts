import { batch, effect, untracked } from "@preact/signals"
import type { DiffFile } from "../DiffFile.ts"
import { redrawLines } from "../redrawing.ts"
import { comparison } from "../shownComparison.ts"

const LEAST_LINES = 2

const mayHoldMoves = ({ change }: DiffFile): boolean =>
  !change.stub && !change.generated && change.additions + change.deletions >= LEAST_LINES

const afterPainting = (): Promise<unknown> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))

const mark = async (changed: ReadonlyArray<DiffFile>, signal: AbortSignal): Promise<void> => {
  const files = changed.filter(mayHoldMoves)
  const has = (kind: "additions" | "deletions"): boolean => files.some(({ change }) => change[kind] >= LEAST_LINES)
  if (!has("additions") || !has("deletions")) return
  await afterPainting()
  const found = await (await import("./finding.ts")).findMoves(files, signal)
  await redrawLines(() =>
    batch(() => {
      if (!signal.aborted) for (const file of files) file.moved.value = found.get(file.change.path)
    })
  )
}

/** Marks what has moved in each comparison, once that is on the screen. */
export const followMoves = (): void =>
  void effect(() => {
    const { changed } = comparison.value
    const lifetime = new AbortController()
    // A file may be kept from the last comparison, though the other end of its move has changed.
    for (const file of changed) file.moved.value = undefined
    // Without the marks every line still shows as removed or added, so a failure hides nothing.
    untracked(() => mark(changed, lifetime.signal)).catch(() => {})
    return () => lifetime.abort()
  })
