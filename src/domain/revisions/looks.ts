import type { DiffType } from "../diff/model.ts"
import type { DiffView } from "../protocol/diffCalls.ts"
import { type Review, requestsOf } from "../review/review.ts"

/** Whether two revisions compare the same things. With another diff type or base, a difference need not be an edit. */
export const haveSameScope = ({ diff }: Review, from: number, to: number): boolean =>
  diff?.scopes[from - 1] === diff?.scopes[to - 1]

const NEW_SIDES: Readonly<Record<DiffType, "worktree" | "index" | "commit">> = {
  "since-base": "worktree",
  uncommitted: "worktree",
  unstaged: "worktree",
  "local-vs-remote": "worktree",
  all: "worktree",
  staged: "index",
  "last-commit": "commit",
  branch: "commit",
  "merge-base": "commit"
}

/** Where a revision's new side was read. A patch or a pull request has only one such place. */
export const newSideAt = ({ diff }: Review, revision: number): string =>
  NEW_SIDES[diff?.scopes[revision - 1]?.split(":")[0] as DiffType] ?? ""

/** The revision that the last feedback was about, once the review has gone on. It may be the present one. */
const answered = (review: Review): number | undefined => {
  const past = requestsOf(review).flatMap(({ id, round }) => (round < review.request.round ? id : []))
  return review.verdicts.findLast(
    ({ decision, request, revision }) =>
      decision === "annotated" && (revision < review.revision || past.includes(request))
  )?.revision
}

export const diffViewOf = (review: Review): DiffView | undefined => {
  const since = answered(review)
  return (
    review.diff && {
      snapshot: review.diff.snapshot,
      viewed: review.diff.viewed,
      since: since && haveSameScope(review, since, review.revision) ? since : undefined
    }
  )
}
