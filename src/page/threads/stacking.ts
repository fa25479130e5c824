/** Where cards go, in order and without overlap. The active one stays beside its text, and the others give way. */
export const stacked = (
  wanted: ReadonlyArray<{ readonly top: number; readonly height: number }>,
  active: number
): ReadonlyArray<number> => {
  const tops = wanted.map(({ top }) => top)
  for (let index = active - 1; index >= 0; index--) {
    tops[index] = Math.min(tops[index] ?? 0, (tops[index + 1] ?? 0) - (wanted[index]?.height ?? 0))
  }
  let free = 0
  return tops.map((top, index) => {
    const placed = Math.max(top, free)
    free = placed + (wanted[index]?.height ?? 0)
    return placed
  })
}
