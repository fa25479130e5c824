import { answerersKind } from "../ask/question.ts"
import { consequencesOf } from "../feedback/consequences.ts"
import type { Placed } from "../feedback/feedback.ts"
import type { ReadOnly } from "../fixes/rules.ts"
import type { Comment } from "../review/comment.ts"
import { rangeOfFix, untoldFixes } from "../review/fixes.ts"
import { lastLook, revisionsOf, unchangedSince } from "../review/history.ts"
import { isConcluded, offersApproval } from "../review/lifecycle.ts"
import { originOf } from "../review/origin.ts"
import { carriesNotes } from "../review/request.ts"
import { currentVerdict, type Review, uncollectedFeedback } from "../review/review.ts"
import { kindOf } from "../review/subjectKinds.ts"
import type { Thread } from "../review/threads.ts"
import { diffViewOf } from "../revisions/shownDiffs.ts"

interface Shown {
  readonly threads: ReadonlyArray<Placed<Thread>>
  readonly replies: Review["replies"]
  readonly unfinished: ReadonlyArray<Placed<Comment>>
}

/** A review as its page sees it. */
export const reviewView = (
  review: Review,
  { threads, replies, unfinished }: Shown,
  hasProject: boolean,
  readOnly: ReadOnly
) => {
  const { id, sequence, subject, revision, documents, texts, fileChanges, request } = review
  const verdict = currentVerdict(review)
  return {
    id,
    sequence,
    subject,
    origin: originOf(review),
    revision,
    revisions: revisionsOf(review),
    /** The revision that the person last looked at, from which a new round shows the changes. */
    lastLook: lastLook(review),
    /** The earlier round in which the person already gave a verdict on this very revision. */
    unchangedSince: unchangedSince(review),
    /** Whether a change to what is reviewed would make a new revision. */
    isCompared: !kindOf(subject).isLive,
    /** Whether there are files around it for the code view to open. */
    hasProject,
    documents,
    texts,
    fileChanges,
    diff: diffViewOf(review),
    posts: review.posts,
    /** Changes when another plan is chosen for a code review. */
    planChoice: review.plan?.choice,
    request: {
      id: request.id,
      round: request.round,
      /** Who answers questions. Nobody does when Ask is off, or once a plugin has stopped listening. */
      ask: isConcluded(review) ? undefined : answerersKind(request),
      gate: offersApproval(review),
      choices: request.choices,
      labels: request.labels,
      carriesNotes: carriesNotes(request.mode)
    },
    threads,
    replies,
    unfinished,
    readOnly,
    /** The person's own edits that the next verdict tells of. */
    fixes: untoldFixes(review).map((fix) => ({ ...fix, range: rangeOfFix(review, fix) })),
    consequences: consequencesOf(review),
    concluded: isConcluded(review),
    /** How many verdicts there have been. */
    verdicts: review.verdicts.length,
    /** The latest verdict on the newest request. */
    outcome: verdict && {
      decision: verdict.decision,
      by: verdict.by,
      leavesOut: verdict.leavesOut,
      commentCount: verdict.comments.length
    },
    /** Whether a verdict, or any feedback, is still waiting for an agent. */
    uncollected:
      uncollectedFeedback(review).length > 0 || (verdict?.collected === false && verdict.decision !== "dismissed")
  } as const
}
