export interface FileQuery {
  readonly letters: string
  readonly line: number | undefined
}

/** `app.ts:42` asks for a line. Spaces only separate. */
export const fileQueryOf = (typed: string): FileQuery => {
  const [, name = "", line] = /^(.*?)(?::(\d*)(?:[:-]\d*)?)?$/s.exec(typed.trim()) ?? []
  return {
    letters: name.replaceAll("\\", "/").replace(/^\.\/|\s+/g, ""),
    line: Number(line) || undefined
  }
}

/** How many runs the letters make in the text, when each is taken as late as it can be. Nothing if one is missing. */
const runsOf = (letters: string, text: string): number | undefined => {
  let runs = 0
  let at = text.length
  for (let index = letters.length - 1; index >= 0; index--) {
    const found = at > 0 ? text.lastIndexOf(letters.charAt(index), at - 1) : -1
    if (found < 0) return undefined
    if (found !== at - 1 || runs === 0) runs++
    at = found
  }
  return runs
}

/** Lower is better: the file's own name counts before its folders, and whole pieces before scattered letters. */
const rankOf = (letters: string, path: string): number | undefined => {
  const name = path.slice(path.lastIndexOf("/") + 1)
  if (name === letters || name.startsWith(`${letters}.`)) return 0
  if (name.startsWith(letters)) return 1
  if (name.includes(letters)) return 2
  if (path.includes(letters)) return 3
  const runs = runsOf(letters, path)
  return runs && 3 + runs + Number(runsOf(letters, name) === undefined)
}

/** The paths that hold the letters in order, best first. Their case only decides between equals. */
export const bestPaths = (paths: ReadonlyArray<string>, letters: string, most: number): ReadonlyArray<string> => {
  const lowered = letters.toLowerCase()
  return paths
    .flatMap((path) => {
      const rank = letters === "" ? 0 : rankOf(lowered, path.toLowerCase())
      return rank === undefined ? [] : { path, rank: 2 * rank + Number(!path.includes(letters)) }
    })
    .sort((a, b) => a.rank - b.rank || a.path.length - b.path.length)
    .slice(0, most)
    .map(({ path }) => path)
}
