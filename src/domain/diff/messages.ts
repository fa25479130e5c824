import { some } from "../text/text.ts"
import { shortId, subjectOf } from "./commits.ts"
import type { Commit, History } from "./model.ts"

// A commit's message and a description take comments as files do, under a name that stands in for a path.

export const DESCRIPTION = "Description of the changes"

export const messagePath = ({ id }: Commit): string => `Message of commit ${shortId(id)}`

export const isMessagePath = (path: string): boolean => path === DESCRIPTION || /^Message of commit \w+$/.test(path)

/** Each text by its name. */
export const messagesIn = ({ commits = [], description }: History): ReadonlyMap<string, string> =>
  new Map([
    ...(description ? [[DESCRIPTION, `${description}\n`] as const] : []),
    ...commits.map((commit) => [messagePath(commit), `${commit.message}\n`] as const)
  ])

/** The messages whose words are gone. A rebase keeps them, and committing what was seen takes none away. */
export const messagesChanged = (before: History, after: History): ReadonlyArray<string> => {
  const kept = new Set(messagesIn(after).values())
  return [...messagesIn(before)].flatMap(([path, text]) => (kept.has(text) ? [] : path))
}

/** What a message is called once its commit has been amended or rebased. A doubtful match is none. */
export const messagePathInNext = (before: History, after: History, path: string): string => {
  const onlyIn = ({ commits = [] }: History, other: History) =>
    commits.filter(({ id }) => !other.commits?.some((commit) => commit.id === id))
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)]
  const was = gone.find((commit) => messagePath(commit) === path)
  if (!was) return path
  const byKey = (keyOf: (commit: Commit) => string | undefined): Commit | undefined => {
    const [earlier = [], later = []] = [gone, come].map((all) => all.filter((one) => keyOf(one) === keyOf(was)))
    return keyOf(was) && earlier.length === 1 && later.length === 1 ? later[0] : undefined
  }
  // Commits that a script made within one second share a change id. The subject then tells which was not reworded.
  const isReworded = (commit: Commit): boolean =>
    !(gone.includes(commit) ? come : gone).some((other) => subjectOf(other) === subjectOf(commit))
  const next =
    byKey(({ changeId }) => changeId) ??
    byKey(subjectOf) ??
    byKey((commit) => (isReworded(commit) ? commit.changeId : undefined))
  return next ? messagePath(next) : path
}

/** Between two revisions no file shows that a message has changed, though that stops an approval. */
export const messageNotices = (before: History, after: History): ReadonlyArray<string> => {
  const changed = new Set(messagesChanged(before, after))
  const commits = (before.commits ?? [])
    .filter((commit) => changed.has(messagePath(commit)))
    .map((was) => {
      const path = messagePathInNext(before, after, messagePath(was))
      return { was, now: after.commits?.find((commit) => messagePath(commit) === path) }
    })
  const reworded = commits.flatMap(({ was, now }) => {
    if (!now) return []
    return `${shortId(now.id)}${subjectOf(now) === subjectOf(was) ? "" : ` (it was "${subjectOf(was)}")`}`
  })
  const gone = commits.flatMap(({ was, now }) => (now ? [] : `${shortId(was.id)} "${subjectOf(was)}"`))
  return [
    ...(changed.has(DESCRIPTION) ? ["The description has changed."] : []),
    ...(reworded.length > 0 ? [`Commits whose message was reworded: ${some(reworded)}.`] : []),
    ...(gone.length > 0 ? [`Commits that are no longer listed: ${some(gone)}.`] : [])
  ]
}
