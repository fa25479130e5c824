import { revisionsWord } from "../diff/scope.ts"
import { withSlashes } from "../targets/fileTree.ts"
import type { Reopening } from "./request.ts"
import type { Subject } from "./subject.ts"
import { kindOf } from "./subjectKinds.ts"

/** The flags of an opening, by their names. */
export type GivenFlags = Readonly<Record<string, unknown>>

/** The review itself keeps `--plan`, and the others are about one run alone. */
const REPEATED_FLAGS = [
  ...["gate", "json", "no-wait", "title", "browser", "tailscale"],
  ...["markdown", "jina", "no-jina", "app", "static", "base", "diff-type", "no-local"]
]

/** A code review's target is its root, which does not say what in it was named. */
const wordsFor = ({ diff, filter }: Subject, folder: string): ReadonlyArray<string> | undefined => {
  if (diff?.type === "files") return diff.paths.map((path) => `${diff.root}/${path}`)
  if (diff?.type !== "git") return undefined
  const [revisions, directory] = [revisionsWord(diff), filter && `${diff.root}/${filter}`]
  if (!revisions) return directory ? [directory] : undefined
  // A commit counts only when it stands alone, so it was named from inside the repository.
  const isInside = diff.diffType === "last-commit" || withSlashes(`${folder}/`).startsWith(withSlashes(`${diff.root}/`))
  return isInside && !directory ? [revisions] : [directory ?? diff.root, revisions]
}

/** Nothing for what is handed over and not named: a plan, a message, a piped patch. */
export const reopeningOf = (subject: Subject, given: GivenFlags, folder: string): Reopening | undefined => {
  const { command } = kindOf(subject)
  const { target, diff } = subject
  if (command === undefined || target === undefined) return undefined
  const flags: Reopening["flags"] = Object.fromEntries(
    REPEATED_FLAGS.flatMap((name) => {
      const value = given[name]
      return value === true || typeof value === "string" ? [[name, value]] : []
    })
  )
  return diff?.type === "patch"
    ? { command, folder, words: [], flags: { "patch-file": String(target), ...flags } }
    : { command, folder, words: wordsFor(subject, folder) ?? [target].flat(), flags }
}

/** Switches as they were typed, such as `--gate`. */
export const flagsFrom = (switches: ReadonlyArray<string>): GivenFlags =>
  Object.fromEntries(switches.map((flag) => [flag.slice(2), true]))
