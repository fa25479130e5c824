import * as Effect from "effect/Effect"
import { MOST_COMMITS } from "../../../domain/diff/commits.ts"
import type { Commit, History } from "../../../domain/diff/model.ts"
import { withLineFeeds } from "../../../domain/text/lines.ts"
import { hasUncommitted, type Range, type Repository } from "./history.ts"
import * as git from "./runGit.ts"

// An amend and a rebase keep the author and the author's time.
const FORMAT = "--format=%x00%H%n%P%n%at %ae%n%an%n%B%x00"

const commitIn = (record: string): Commit => {
  const [id = "", parents = "", changeId, author = "", ...lines] = record.split("\n")
  const message = withLineFeeds(lines.join("\n")).trimEnd()
  return { id, parent: parents.split(" ")[0] || undefined, changeId, author, message }
}

/** The commits that lead to a diff's new side, and one more than are listed if there are too many. */
export const historyIn = Effect.fn("log.historyIn")(function* (repository: Repository, { commits: walk, to }: Range) {
  if (!walk) return {}
  // Unlike `log`, `rev-list` reads none of the person's display settings.
  const args = [
    "rev-list",
    "--topo-order",
    `--max-count=${MOST_COMMITS + 1}`,
    "--encoding=UTF-8",
    FORMAT,
    ...walk,
    "--"
  ]
  const records = (yield* git.text(repository, args)).split("\0").filter((_, n) => n % 2 === 1)
  if (records.length === 0) return {}
  return {
    commits: records.map(commitIn).reverse(),
    hasUncommitted: (to === "worktree" && (yield* hasUncommitted(repository))) || undefined
  } satisfies History as History
})
