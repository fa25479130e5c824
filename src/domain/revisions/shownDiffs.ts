import type { DiffOrigin, Scope } from "../diff/model.ts"
import { usesBase } from "../diff/refs.ts"
import { isSameScope, newSideOf, scopeOf } from "../diff/scope.ts"
import type { Verdict } from "../review/events.ts"
import type { RevisionPair } from "../review/history.ts"
import { type Review, requestsOf, type ShownDiff } from "../review/review.ts"
import { oneLine } from "../text/text.ts"

// One revision of a code review can be shown as several diffs, one for each diff type and base that was chosen.

export const diffsShown = ({ diff }: Review): ReadonlyArray<ShownDiff> => diff?.shown ?? []

/** Every diff that the page has had, those of runs included, roughly the latest first. */
export const snapshotsShown = (review: Review): ReadonlyArray<string> =>
  [...diffsShown(review).map(({ snapshot }) => snapshot), ...(review.diff?.runs ?? [])].reverse()

export const diffsIn = (review: Review, revision: number): ReadonlyArray<ShownDiff> =>
  diffsShown(review).filter((shown) => shown.revision === revision)

/** Those that show the present revision as it stands. */
export const presentDiffs = (review: Review): ReadonlyArray<ShownDiff> =>
  diffsIn(review, review.revision).filter(({ isSuperseded }) => !isSuperseded)

/** The diff of the present revision that, read again, tells whether anything that `scope` shows has been edited. */
export const baselineFor = (review: Review, scope: Scope): ShownDiff | undefined => {
  const alike = presentDiffs(review).filter((shown) => newSideOf(shown.scope) === newSideOf(scope))
  return alike.findLast((shown) => isSameScope(shown.scope, scope)) ?? alike.at(-1)
}

/** Feedback that was sent from a run is about the whole diff. */
const judgedIn = (review: Review, { revision, snapshot }: Verdict): ShownDiff | undefined => {
  const own = diffsIn(review, revision)
  return own.findLast((shown) => shown.snapshot === snapshot) ?? own.at(-1)
}

/**
 * The two diffs that stand for two revisions: where possible, with the diff type and base of the `snapshot` in view.
 * A revision is compared with itself from the diff that the last feedback was about.
 */
export const endsOf = (review: Review, { from, to, snapshot }: RevisionPair & { snapshot?: string | undefined }) => {
  const like = (model: ShownDiff | undefined, revision: number): ShownDiff | undefined => {
    const own = diffsIn(review, revision)
    return own.findLast(({ scope }) => isSameScope(scope, model?.scope)) ?? own.at(-1)
  }
  const inView = diffsShown(review).findLast((shown) => snapshot === undefined || shown.snapshot === snapshot)
  const later = like(inView, to)
  const feedback = review.verdicts.findLast(({ decision, revision }) => decision === "annotated" && revision === to)
  const earlier = from === to && feedback ? judgedIn(review, feedback) : like(later, from)
  return earlier && later && { earlier, later }
}

/** The last feedback, once the review has gone on to another round or revision. */
const answeredFeedback = (review: Review): Verdict | undefined => {
  const past = requestsOf(review).flatMap(({ id, round }) => (round < review.request.round ? id : []))
  return review.verdicts.findLast(
    ({ decision, request, revision }) =>
      decision === "annotated" && (revision < review.revision || past.includes(request))
  )
}

/** What the page is told of a code review. */
export const diffViewOf = (review: Review) => {
  const feedback = answeredFeedback(review)
  const isComparable = feedback && isSameScope(judgedIn(review, feedback)?.scope, diffsShown(review).at(-1)?.scope)
  return (
    review.diff && {
      /** Names the diff in view. */
      snapshot: review.diff.run?.snapshot ?? review.diff.snapshot,
      run: review.diff.run,
      viewed: review.diff.viewed,
      /** In a later round, the page opens on the changes since this revision. It may be the present one. */
      since: isComparable && !review.diff.run ? feedback.revision : undefined
    }
  )
}

/**
 * What an opening compares once it has the base that the person chose in the page. Nothing if they chose none, or if the
 * caller names one. The diff type stays the caller's: one that was left on "Staged" would hide the agent's next edits.
 */
export const withChosenBase = ({ subject, request }: Review, asked: DiffOrigin | undefined) => {
  const base = scopeOf(subject.diff)?.base
  const isChosen = base !== undefined && request.scope !== undefined && base !== request.scope.base
  return isChosen && asked?.type === "git" && asked.base === undefined && !asked.tip ? { ...asked, base } : undefined
}

export const chosenBaseNotice = ({ diffType, base = "" }: Scope, isKept: boolean): string | undefined => {
  if (!isKept) return `The reviewer chose the base ${oneLine(base)}, which cannot be used now. The default replaces it.`
  return usesBase(diffType)
    ? `The page compares with the base that the reviewer chose, ${oneLine(base)}. Give --base for another.`
    : undefined
}
