import { numeral, oneLine, plural } from "../text/text.ts"
import type { Commit, History, Run } from "./model.ts"
import type { Comparison } from "./snapshot.ts"

export const MOST_COMMITS = 250

/** Stands for the working tree's own changes among the ids of commits. */
export const UNCOMMITTED = "uncommitted"

export const shortId = (id: string): string => id.slice(0, 7)

export const subjectOf = ({ message }: Commit): string => oneLine(message.split("\n", 1)[0] ?? "")

/** Keeps the latest commits, and says so if there were more. */
export const withHistory = (comparison: Comparison, history: History): Comparison => {
  const { commits = [] } = history
  if (commits.length <= MOST_COMMITS) return { ...comparison, ...history }
  const notice = `Only the latest ${numeral(MOST_COMMITS)} commits are listed. The diff covers them all.`
  return { ...comparison, ...history, commits: commits.slice(-MOST_COMMITS), notices: [...comparison.notices, notice] }
}

/** What can be looked at one by one: the ids of the commits, and then the uncommitted rest. */
export const stepsOf = ({ commits = [], hasUncommitted }: History): ReadonlyArray<string> => [
  ...commits.map(({ id }) => id),
  ...(hasUncommitted ? [UNCOMMITTED] : [])
]

/** Empty unless the list has both ends, in that order. */
export const stepsIn = (history: History, { first, last }: Run): ReadonlyArray<string> => {
  const steps = stepsOf(history)
  return steps.includes(first) ? steps.slice(steps.indexOf(first), steps.indexOf(last) + 1) : []
}

const nameOf = (commits: ReadonlyArray<Commit>): string => {
  const [first, last] = [commits[0], commits.at(-1)].map(
    (commit) => commit && `${shortId(commit.id)} "${subjectOf(commit)}"`
  )
  return commits.length === 1 ? `commit ${first}` : `the ${plural(commits.length, "commit")} from ${first} to ${last}`
}

/** The two ends of a run's diff, where nothing is the empty tree or the working tree, and what to call it. */
export const spanOf = (history: History, run: Run) => {
  const steps = stepsIn(history, run)
  if (steps.length === 0) return undefined
  const commits = (history.commits ?? []).filter(({ id }) => steps.includes(id))
  const hasRest = run.last === UNCOMMITTED
  const isOneLine = commits.every(({ parent }, n) => n === 0 || !parent || parent === commits[n - 1]?.id)
  return {
    from: commits[0] ? commits[0].parent : history.commits?.at(-1)?.id,
    to: hasRest ? undefined : run.last,
    name: [...(commits.length > 0 ? [nameOf(commits)] : []), ...(hasRest ? ["the uncommitted changes"] : [])].join(
      " and "
    ),
    notices: isOneLine
      ? []
      : [
          "These commits are not one line of history, so this is all that differs between the first one's parent and the last."
        ]
  }
}
