import * as Effect from "effect/Effect"
import { CommentChanged, OutOfDate, ReviewEnded } from "../../domain/errors/review.ts"
import { unansweredRequests } from "../../domain/feedback/delivery.ts"
import { formatFeedback } from "../../domain/feedback/feedback.ts"
import { fixesAlone, fixesSection } from "../../domain/feedback/fixes.ts"
import { inOneText } from "../../domain/feedback/nextSteps.ts"
import {
  closingBoxes,
  isApplied,
  keyOf,
  overwritesUnseen,
  versionOf,
  withReopening
} from "../../domain/protocol/edits.ts"
import type { Payload } from "../../domain/protocol/pageCalls.ts"
import type { Comment } from "../../domain/review/comment.ts"
import type { Decision, Event } from "../../domain/review/events.ts"
import { untoldFixes } from "../../domain/review/fixes.ts"
import { dismissal, isAboutPresent, isConcluded, offersApproval } from "../../domain/review/lifecycle.ts"
import { carriesNotes } from "../../domain/review/request.ts"
import { currentVerdict, type Review, uncollectedFeedback, withEvents } from "../../domain/review/review.ts"
import { blockingIn, draftsOf, isInProject, threadWith, unreadIn, writtenWith } from "../../domain/review/threads.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { ApprovedPlans } from "../plans/ApprovedPlans.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"
import { QuickFixes } from "./QuickFixes.ts"

/** The review as a verdict would find it, with what is in its open boxes. */
const asOnScreen = (review: Review): Review => withEvents(review, closingBoxes(review))

/** What the person does to a review. It is the only source of an approval or of feedback. */
export class ReviewerActions extends Effect.Service<ReviewerActions>()("ReviewerActions", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const locator = yield* AnchorLocator
    const sources = yield* Sources
    const contents = yield* ContentStore
    const plans = yield* ApprovedPlans
    const quickFixes = yield* QuickFixes

    const belongsHere = Effect.fn("ReviewerActions.belongsHere")(function* (
      review: Review,
      { key, kind, anchor, replyTo }: Comment
    ) {
      const before = writtenWith(review, key)
      if ((kind === "reply") !== (replyTo !== undefined) || (before && before.replyTo !== replyTo)) return false
      if (replyTo !== undefined) return !anchor && threadWith(review, replyTo)?.status === "sent"
      if (!anchor) return true
      if (!isInProject(anchor) && !(yield* sources.of(review).hasHad(review, anchor.path))) return false
      if (anchor.type !== "text") return true
      return (yield* locator.indexed(review.id, anchor.hash)).text.slice(anchor.start, anchor.end) === anchor.quote
    })

    const edit = (id: ReviewId, { seen, ...change }: Payload<"edit">) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          if ("comment" in change && isApplied(review, change.comment)) return []
          const before = writtenWith(review, keyOf(change))
          if (before?.status === "sent" && change.type !== "discarded") {
            const isRepeat = "comment" in change && versionOf(change.comment) === versionOf(before)
            return isRepeat ? [] : yield* new CommentChanged()
          }
          if (seen && overwritesUnseen(review, change, seen)) return yield* new CommentChanged()
          if (change.type === "discarded") return [change]
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          if ("comment" in change && !(yield* belongsHere(review, change.comment)))
            return yield* new OutOfDate({ changed: "comment" })
          // Parsing for the heading trail now keeps it out of the time from Send to the agent.
          if (change.type === "saved")
            yield* Effect.forkDaemon(
              Effect.delay(locator.placeWithLandmarks(review, [change.comment]), 50).pipe(
                Effect.ignore,
                Effect.interruptible
              )
            )
          return withReopening(review, change)
        })
      )

    const settle = (id: ReviewId, { key, resolved }: Payload<"settle">) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          const thread = threadWith(review, key)
          if (thread?.status !== "sent") return yield* new OutOfDate({ changed: "comment" })
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          return thread.resolved === resolved ? [] : [{ type: "settled", key, resolved } satisfies Event]
        })
      )

    const markRead = (id: ReviewId, read: ReadonlyArray<string>) =>
      reviews.update(id, (review) => {
        const keys = unreadIn(review).flatMap(({ key }) => (read.includes(key) ? key : []))
        return Effect.succeed(keys.length > 0 ? [{ type: "seen", keys }] : [])
      })

    const formatDrafts = Effect.fn("ReviewerActions.formatDrafts")(function* (
      review: Review,
      seenRevision: number,
      decision: Decision
    ) {
      const imagePath = (name: string): string => contents.pathOf(review.id, name)
      const fixes = fixesSection(yield* quickFixes.untold(review), imagePath)
      const overridden = decision === "approved" ? blockingIn(review) : []
      if (draftsOf(review).length + overridden.length === 0) return fixesAlone(review, fixes)
      const threads = yield* locator.placeWithLandmarks(
        review,
        review.threads.filter(({ status }) => status !== "removed")
      )
      return formatFeedback(review, threads, { seenRevision, imagePath, fixes, goesOn: decision === "annotated" })
    })

    /** What Send would send now; with no drafts, what is waiting to be collected, or else what was last sent. */
    const feedback = Effect.fn("ReviewerActions.feedback")(function* (id: ReviewId, seenRevision: number) {
      const review = asOnScreen(yield* reviews.get(id))
      const sent =
        uncollectedFeedback(review).length > 0
          ? uncollectedFeedback(review)
          : review.verdicts.filter((verdict) => verdict.feedback).slice(-1)
      return (
        (yield* formatDrafts((yield* sources.asOnDisk(review, "local")).present, seenRevision, "annotated")) ||
        inOneText(sent)
      )
    })

    /** What an approval would leave out of all that its callers asked for. */
    const uncovered = Effect.fn("ReviewerActions.uncovered")(function* (review: Review) {
      const source = sources.of(review)
      return source.uncovered && (yield* source.uncovered(review, unansweredRequests(review).toReversed()))
    })

    const decide = Effect.fn("ReviewerActions.decide")(function* (id: ReviewId, click: Payload<"decide">) {
      const { decision, choice, request, revision, snapshot, verdicts, despite = [] } = click
      let mustLookAgain = false
      yield* quickFixes.recover(id)
      const review = yield* reviews.update(
        id,
        Effect.fn(function* (review) {
          const latest = currentVerdict(review)
          const drafts = draftsOf(asOnScreen(review))
          // A second click, or one sent again, must not become an empty Done.
          if (
            latest &&
            latest.n > verdicts &&
            latest.by === "person" &&
            latest.decision === decision &&
            drafts.length === 0
          )
            return []
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          if (request !== review.request.id) return yield* new OutOfDate({ changed: "request" })
          if (decision === "dismissed") return dismissal(review, "person")
          if (decision === "approved" && !offersApproval(review)) return yield* new OutOfDate({ changed: "request" })

          const isLastWord = decision === "approved" || drafts.length === 0
          if (isLastWord && blockingIn(asOnScreen(review)).some(({ key }) => !despite.includes(key)))
            return yield* new OutOfDate({ changed: "blocking" })

          // Under a hook an empty Done passes too.
          const passes = decision === "approved" || (review.request.mode.gate && drafts.length === 0)
          const { changes, events: taken } = yield* sources.asOnDisk(review, passes ? "full" : "local")
          mustLookAgain = passes && (taken.length > 0 || !isAboutPresent(review, click))
          if (mustLookAgain) return taken
          const [lost] = changes.flatMap((change) => ("failure" in change ? change.failure : []))
          if (decision === "approved" && lost) return yield* lost

          const hasRoom = !passes || carriesNotes(review.request.mode)
          const events = [...closingBoxes(review), ...taken]
          const present = withEvents(review, events)
          const comments = hasRoom ? drafts.map(({ key }) => key) : []
          const offered = decision === "approved" ? review.request.choices : undefined
          const verdict = {
            request,
            decision,
            by: "person" as const,
            choice: offered?.find(({ id }) => id === choice)?.id,
            revision,
            snapshot,
            leavesOut: decision === "approved" ? (yield* uncovered(review))?.paths.length : undefined,
            workplace: decision === "approved" ? yield* plans.record(review) : undefined,
            comments,
            fixes: hasRoom && untoldFixes(review).length > 0 ? untoldFixes(review).map(({ n }) => n) : undefined,
            feedback: hasRoom ? yield* formatDrafts(present, revision, decision) : ""
          }
          return [...events, { type: "decided", verdict } satisfies Event]
        })
      )
      return mustLookAgain ? yield* new OutOfDate({ changed: "content" }) : review
    })

    return { edit, settle, markRead, feedback, uncovered, decide }
  })
}) {}
