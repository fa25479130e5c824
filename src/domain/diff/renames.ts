import type { Snapshot } from "./snapshot.ts"

// Git's own floor for calling two files one.
const LEAST_SHARE = 0.5
const LEAST_LEAD = 0.15

const linesOf = (text: string): ReadonlySet<string> => new Set(text.split("\n").map((line) => line.trim()))

const lengthOf = (lines: Iterable<string>): number => [...lines].reduce((sum, line) => sum + line.length, 0)

/** The file that a vanished one became. Nothing when none is like it, or when two are. */
export const renamedTo = <A>(
  text: string,
  candidates: ReadonlyArray<A>,
  textOf: (candidate: A) => string
): A | undefined => {
  const before = linesOf(text)
  const [best, second] = candidates
    .map((candidate) => {
      const after = linesOf(textOf(candidate))
      const shared = lengthOf([...before].filter((line) => after.has(line)))
      return { candidate, share: shared / Math.max(1, lengthOf(before), lengthOf(after)) }
    })
    .sort((a, b) => b.share - a.share)
  return best && best.share >= LEAST_SHARE && best.share - (second?.share ?? 0) >= LEAST_LEAD
    ? best.candidate
    : undefined
}

/** What a file of one snapshot is called in the next. Git pairs only files that the base has, and not new ones. */
export const pathInNext = (before: Snapshot, after: Snapshot, path: string): string => {
  const was = before.files.find((file) => file.path === path)
  const inBase = was?.oldPath ?? path
  const now = after.files.find((file) => file.path === path)
  if (!was || (now && (now.status !== "deleted" || was.status === "deleted"))) return path
  const known = new Set(before.files.map((file) => file.path))
  const arrivals = after.files.filter((file) => !known.has(file.path))
  const paired = arrivals.find((file) => file.status !== "copied" && (file.oldPath ?? file.path) === inBase)
  const added = was.status === "added" ? arrivals.filter(({ status }) => status === "added") : []
  return (paired ?? renamedTo(was.patch, added, ({ patch }) => patch))?.path ?? path
}
