import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { branchKey, isApprovedPlan, planIn, worktreeKey } from "../../domain/planCheck/approved.ts"
import type { OfferedPlan } from "../../domain/planCheck/model.ts"
import type { Workplace } from "../../domain/review/events.ts"
import { conversationKey } from "../../domain/review/lifecycle.ts"
import type { Review } from "../../domain/review/review.ts"
import { Callers } from "../store/Callers.ts"
import { ReviewStore } from "../store/ReviewStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { Vcs } from "../vcs/Vcs.ts"

/** How many of a worktree's plans, and of a branch's, are read. */
const MOST_OFFERED = 20

export interface FoundPlan {
  readonly plan: Review
  readonly from: OfferedPlan["from"]
}

/** Files each approved plan under its worktree and branch, and finds it again for a code review. */
export class ApprovedPlans extends Effect.Service<ApprovedPlans>()("ApprovedPlans", {
  effect: Effect.gen(function* () {
    const store = yield* ReviewStore
    const reviews = yield* Reviews
    const callers = yield* Callers
    const vcs = yield* Vcs

    /** The first of the folders that is in a repository decides. */
    const workplaceAmong = ({ id }: Review, folders: ReadonlyArray<string | undefined>) =>
      Effect.firstSuccessOf(
        [...new Set(folders)].map((folder) =>
          Effect.flatMap(Effect.fromNullable(folder), (root) => vcs.open(callers.checkout(id, root)))
        )
      ).pipe(
        Effect.map(({ root, branch }): Workplace => ({ root, branch })),
        Effect.option,
        Effect.map(Option.getOrUndefined)
      )

    /** Comes before the approval is stored: an index entry without an approval is harmless. */
    const record = Effect.fn("ApprovedPlans.record")(function* (review: Review) {
      const { id, subject, request } = review
      const place =
        planIn(review) && (yield* workplaceAmong(review, [subject.project, subject.files?.roots[0], request.folder]))
      if (place) yield* store.addUnder([worktreeKey(place.root), branchKey(place.root, place.branch)], id)
      return place
    })

    const under = (from: FoundPlan["from"], key: string, most = Number.POSITIVE_INFINITY) =>
      Effect.map(reviews.newestUnder(key, most), (found) =>
        found.reviews
          .filter(isApprovedPlan)
          .sort((one, other) => (other.decidedAt ?? 0) - (one.decidedAt ?? 0))
          .map((plan): FoundPlan => ({ plan, from }))
      )

    /** The plans of a review's conversation, then of its branch, then of the rest of its worktree, newest first. */
    const near = Effect.fn("ApprovedPlans.near")(function* (review: Review, root: string | undefined) {
      const { conversation } = review.request
      const ofWorktree = root === undefined ? [] : yield* under("worktree", worktreeKey(root), MOST_OFFERED)
      // Where no plan was ever approved, git need not be asked for the branch.
      const place = ofWorktree.length > 0 ? yield* workplaceAmong(review, [root]) : undefined
      const found = [
        ...(conversation ? yield* under("conversation", conversationKey(conversation)) : []),
        ...(place ? yield* under("branch", branchKey(place.root, place.branch), MOST_OFFERED) : []),
        ...ofWorktree
      ]
      return found.filter(({ plan }, index) => found.findIndex((other) => other.plan.id === plan.id) === index)
    })

    return { record, near }
  })
}) {}
