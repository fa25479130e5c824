import { computed, effect, signal } from "@preact/signals"
import { type Spot, spotOf } from "../../../domain/diff/rows.ts"
import type { Span } from "../../../domain/text/lines.ts"
import type { DiffFile } from "./DiffFile.ts"
import { hiddenFiles, shownFiles } from "./filter.ts"
import { cursor, goTo } from "./position.ts"
import { pattern, query } from "./query.ts"
import { setRendered } from "./rendered/state.ts"

export interface Match extends Span {
  readonly file: DiffFile
  readonly spot: Spot
}

export const MOST_MATCHES = 5000

export const spansIn = (text: string, wanted: RegExp): ReadonlyArray<Span> =>
  Array.from(text.matchAll(wanted), (match) => ({ start: match.index, end: match.index + match[0].length }))

/** The files that the search has read. Nothing while it is reading them. */
const searched = signal<ReadonlyArray<DiffFile> | undefined>(undefined)

const isWanted = computed(() => query.value !== "")

const readFiles = (): void => {
  const files = shownFiles.value
  searched.value = undefined
  if (!isWanted.value) return
  void Promise.all(files.map((file) => file.prepare())).then(() => {
    if (files === shownFiles.peek()) searched.value = files
  })
}

/** Stubs, files that could not be loaded, and those that the filter hides. */
export const unsearched = computed(
  () => hiddenFiles.value.size + (searched.value?.filter(({ patch }) => patch.value === undefined).length ?? 0)
)

export const matches = computed((): ReadonlyArray<Match> | undefined => {
  const wanted = pattern.value
  if (!wanted || !searched.value) return undefined
  const found: Array<Match> = []
  for (const file of searched.value) {
    // Making a file's rows costs more than ruling it out.
    if ((file.patch.value ?? "").search(wanted) < 0 && !file.sides.value) continue
    for (const row of file.rows.value) {
      for (const side of row.isChange ? (["old", "new"] as const) : (["new"] as const)) {
        const spot = row[side] && spotOf(row, side)
        if (!spot) continue
        for (const span of spansIn(row[side]?.text ?? "", wanted))
          if (found.push({ file, spot, ...span }) === MOST_MATCHES) return found
      }
    }
  }
  return found
})

export const currentMatch = signal<Match | undefined>(undefined)

export const matchIndex = computed(() => {
  const { file, spot, start } = currentMatch.value ?? {}
  const isIt = (match: Match): boolean =>
    match.file === file && match.spot.side === spot?.side && match.spot.line === spot.line && match.start === start
  return matches.value?.findIndex(isIt) ?? -1
})

export const stepMatch = (by: 1 | -1): void => {
  const all = matches.peek() ?? []
  const at = matchIndex.peek()
  const next = all.at(at < 0 ? Math.min(by, 0) : (at + by) % all.length)
  currentMatch.value = next
  if (!next) return
  setRendered(next.file, false)
  cursor.value = next
  goTo({ file: next.file, spot: next.spot })
}

export const searchWhileTyping = (): void => {
  effect(readFiles)
  // Typing goes to the first match.
  effect(() => {
    void [query.value, searched.value]
    currentMatch.value = undefined
    queueMicrotask(() => stepMatch(1))
  })
}
