export interface Span {
  readonly start: number
  readonly end: number
}

/** The offset at which each line starts. */
export const lineStarts = (text: string): ReadonlyArray<number> => {
  const starts = [0]
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1)
  return starts
}

/** The index of the last item whose key is at most `limit`, or -1. The keys must ascend. */
export const lastAtMost = <A>(items: ArrayLike<A>, limit: number, keyOf: (item: A) => number): number => {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (keyOf(items[middle] as A) <= limit) low = middle + 1
    else high = middle
  }
  return low - 1
}

/** The line of an offset, counted from 1. */
export const lineAt = (starts: ReadonlyArray<number>, offset: number): number =>
  lastAtMost(starts, offset, (start) => start) + 1

export const linesLabel = (first: number, last: number): string =>
  first === last ? `line ${first}` : `lines ${first}–${last}`

/** Every offset at which `part` starts, overlaps included. */
export const occurrences = (text: string, part: string, most = Number.POSITIVE_INFINITY): ReadonlyArray<number> => {
  const found: Array<number> = []
  if (part === "") return found
  for (let at = text.indexOf(part); at >= 0 && found.length < most; at = text.indexOf(part, at + 1)) found.push(at)
  return found
}

/** One kind of line end, so that offsets and line numbers are the same however the text was saved. */
export const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n")
