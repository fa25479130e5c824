import type { Reference } from "./resolve.ts"

/** How many lines a file has, for those that have been counted. */
export type LineCounts = ReadonlyMap<string, number>

/** Whether its lines start after the end of every file that it may mean. A range that only runs over still has a place. */
export const isPastEnd = ({ lines, matches }: Reference, counts: LineCounts): boolean =>
  lines !== undefined &&
  matches.length > 0 &&
  matches.every((path) => lines.first > (counts.get(path) ?? Number.POSITIVE_INFINITY))

export const isFound = (reference: Reference, counts: LineCounts): boolean =>
  reference.matches.length > 0 && !isPastEnd(reference, counts)

/** Counts each file once, however often and in whichever way it is named. Folders that are there do not count. */
export const summaryOf = (references: ReadonlyArray<Reference>, counts: LineCounts): string => {
  const absent = new Set(references.filter(({ matches }) => matches.length === 0).map(({ sought }) => sought))
  const tails = new Set(
    [...absent].flatMap((path) => [...path.matchAll(/\/(?=.)/g)].map(({ index }) => path.slice(index + 1)))
  )
  // `a.ts` is short for the `src/a.ts` that is not found either.
  const missing = [...absent].filter((path) => !tails.has(path)).length
  const files = references.filter(({ matches }) => matches.some((path) => !path.endsWith("/")))
  const distinct = (some: ReadonlyArray<Reference>): number =>
    new Set(some.map(({ matches }) => matches.join("\n"))).size
  const named = distinct(files) + missing
  const notFound = distinct(files.filter((file) => isPastEnd(file, counts))) + missing
  return named === 0
    ? ""
    : `${named} ${named === 1 ? "file" : "files"} named${notFound === 0 ? "" : `, ${notFound} not found`}`
}
