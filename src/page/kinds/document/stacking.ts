/** Where cards go, in order and without overlap. The pinned one gets its wish, and the others give way. */
export const stacked = (
  wishes: ReadonlyArray<{ readonly top: number; readonly height: number }>,
  pinned: number
): ReadonlyArray<number> => {
  const tops = wishes.map(({ top }) => top)
  for (let index = pinned - 1; index >= 0; index--) {
    tops[index] = Math.min(tops[index] ?? 0, (tops[index + 1] ?? 0) - (wishes[index]?.height ?? 0))
  }
  let free = 0
  return tops.map((top, index) => {
    const placed = Math.max(top, free)
    free = placed + (wishes[index]?.height ?? 0)
    return placed
  })
}
