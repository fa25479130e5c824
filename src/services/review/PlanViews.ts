import { dirname, isAbsolute } from "node:path"
import * as Effect from "effect/Effect"
import { firstLine } from "../../domain/agents/agentMessages.ts"
import { OutOfDate, ReviewEnded } from "../../domain/errors/review.ts"
import { planIn, planThread } from "../../domain/planCheck/approved.ts"
import type { OfferedPlan, PlanView } from "../../domain/planCheck/model.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import { currentVerdict, type Review } from "../../domain/review/review.ts"
import { baseName } from "../../domain/text/baseName.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { pathFrom } from "../pathFrom.ts"
import { ApprovedPlans, type FoundPlan } from "../plans/ApprovedPlans.ts"
import { ProjectFiles } from "../project/ProjectFiles.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { DiffStore } from "../store/DiffStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** A plan that a code review may be held against. Only `offer` goes to the page. */
interface Candidate {
  readonly offer: OfferedPlan
  readonly text: string
  readonly path: string | undefined
  /** The review in which this text was approved. */
  readonly approval: Review | undefined
}

const rootOf = ({ subject: { diff } }: Review): string | undefined => (diff?.type === "git" ? diff.root : undefined)

const inside = (root: string | undefined, path: string | undefined): string | undefined =>
  root && path && isAbsolute(path) ? pathFrom(root, path) : undefined

const asFolder = (path: string | undefined): string | undefined => path && `${path}/`

/** The plan that a code review is held against, as its page sees it. */
export class PlanViews extends Effect.Service<PlanViews>()("PlanViews", {
  effect: Effect.gen(function* () {
    const approved = yield* ApprovedPlans
    const reviews = yield* Reviews
    const contents = yield* ContentStore
    const diffs = yield* DiffStore
    const locator = yield* AnchorLocator
    const project = yield* ProjectFiles

    const candidateOf = Effect.fn("PlanViews.candidateOf")(function* ({ plan, from }: FoundPlan) {
      const { hash = "", path } = planIn(plan) ?? {}
      const text = yield* contents.text(plan.id, hash)
      const branch = currentVerdict(plan)?.workplace?.branch
      const offer = { key: plan.id, title: firstLine(text), approvedAt: plan.decidedAt, from, branch }
      return { offer, text, path, approval: plan } satisfies Candidate as Candidate
    })

    /** The file from `--plan` comes first. If its very text was approved, it stands for that approval too. */
    const candidatesFor = Effect.fn("PlanViews.candidatesFor")(function* (review: Review) {
      const near = yield* Effect.allSuccesses((yield* approved.near(review, rootOf(review))).map(candidateOf))
      if (!review.plan?.file) return near
      const { path, hash } = review.plan.file
      const text = yield* contents.text(review.id, hash)
      const same = near.find((other) => other.text === text)
      const title = firstLine(text) || baseName(path)
      const offer = {
        approvedAt: undefined,
        branch: undefined,
        ...same?.offer,
        key: "file",
        title,
        from: "file"
      } as const
      return [{ offer, text, path, approval: same?.approval }, ...near.filter((other) => other !== same)]
    })

    const heldAmong = ({ plan, openedAt }: Review, candidates: ReadonlyArray<Candidate>) =>
      candidates.find(({ offer: { key, from, approvedAt = 0 } }) =>
        // A plan that was approved after this opening is for later work.
        plan ? key === plan.choice : from !== "worktree" && approvedAt <= openedAt
      )

    const checkOf = Effect.fn("PlanViews.checkOf")(function* (review: Review, { text, path, approval }: Candidate) {
      const root = rootOf(review)
      // The plan may have been written in another worktree, whose layout is the same.
      const planRoot = (approval && currentVerdict(approval)?.workplace?.root) ?? root
      const { checkPlan } = yield* Effect.promise(() => import("../../domain/planCheck/check.ts"))
      const changed = (yield* diffs.inView(review)).files.filter(({ whole }) => whole !== "unchanged")
      // A review outlives its worktree.
      const listing = yield* Effect.catchTag(project.list(review), "NotARepository", () => Effect.succeed(undefined))
      return checkPlan(text, changed, {
        files: listing?.files,
        root: planRoot,
        origin: {
          document: asFolder(inside(planRoot, path && dirname(path))),
          agent: asFolder(inside(planRoot, approval?.subject.project ?? approval?.request.folder))
        },
        ownPath: inside(root, path)
      })
    })

    const threadsOf = (plan: Review) =>
      Effect.map(
        locator.place(
          plan,
          plan.threads.filter(({ status }) => status === "sent")
        ),
        (threads) => threads.map((thread) => planThread(plan, thread))
      )

    const of = Effect.fn("PlanViews.of")(function* (review: Review) {
      const candidates = review.diff ? yield* candidatesFor(review) : []
      const held = heldAmong(review, candidates)
      return {
        offered: candidates.map(({ offer }) => offer),
        held: held && {
          ...held.offer,
          text: held.text,
          threads: held.approval ? yield* threadsOf(held.approval) : [],
          check: yield* checkOf(review, held)
        }
      } satisfies PlanView as PlanView
    })

    /** Only what is offered can be chosen, so that a link never reads a review of other work. */
    const choose = (id: ReviewId, choice: string) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          const keys = review.diff ? ["none", ...(yield* candidatesFor(review)).map(({ offer }) => offer.key)] : []
          if (!keys.includes(choice)) return yield* new OutOfDate({ changed: "request" })
          return [{ type: "read" as const, documents: [], plan: { ...review.plan, choice } }]
        })
      )

    return { of, choose }
  })
}) {}
