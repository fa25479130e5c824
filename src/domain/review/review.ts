import type { Scope, ShownRun } from "../diff/model.ts"
import { newSideOf, scopeOf } from "../diff/scope.ts"
import { type Viewed, withViewedMark } from "../diff/viewed.ts"
import type { ReviewId } from "../text/ids.ts"
import type { ChosenPlan, Event, Header, LogRecord, Verdict } from "./events.ts"
import { type Fixing, withFix, withFixesIn } from "./fixes.ts"
import type { PastText } from "./history.ts"
import type { PastFileChange } from "./inventory.ts"
import { type Posts, withAttempt } from "./posts.ts"
import type { Request } from "./request.ts"
import type { Document, Subject } from "./subject.ts"
import {
  type Discussion,
  upsert,
  type Written,
  withChange,
  withoutUnfinished,
  withPathRenamed,
  withRead,
  withRemoved,
  withSent,
  withThreadRead,
  withUnfinished,
  withWritten
} from "./threads.ts"

export interface StoredRequest extends Request {
  readonly round: number
  readonly revision: number
}

export interface StoredVerdict extends Verdict {
  readonly n: number
  readonly collected: boolean
}

/** A diff that a code review has shown. */
export interface ShownDiff {
  readonly revision: number
  readonly snapshot: string
  readonly scope: Scope | undefined
  /** The person has since written to the working tree that it shows, within the same revision. */
  readonly isSuperseded?: boolean
}

interface ReviewDiff {
  /** Names the diff in view, which is the last of those `shown`. */
  readonly snapshot: string
  readonly shown: ReadonlyArray<ShownDiff>
  readonly compared: string
  readonly notices: ReadonlyArray<string>
  readonly viewed: Viewed
  /** The commits that the page shows in its place, until another diff or request comes. */
  readonly run?: ShownRun | undefined
  /** Names the diff of every run so far. */
  readonly runs: ReadonlyArray<string>
}

/** A review as its log leaves it. */
export interface Review extends Discussion, Fixing {
  readonly id: ReviewId
  readonly secret: string
  readonly subject: Subject
  /** The number of records so far, by which a page tells a newer state from an older one. */
  readonly sequence: number
  readonly createdAt: number
  readonly openedAt: number
  /** When the person was first asked for the verdict that is now due. */
  readonly askedAt: number
  readonly updatedAt: number
  readonly revision: number
  /** The revisions on which the person wrote something. */
  readonly wroteOn: ReadonlyArray<number>
  readonly documents: ReadonlyArray<Document>
  /** Every text that a document has had, oldest first. */
  readonly texts: ReadonlyArray<PastText>
  /** Names what it offers besides its documents. Absent if that is nothing, or not yet stored. */
  readonly inventory?: string | undefined
  readonly fileChanges: ReadonlyArray<PastFileChange>
  /** A code review has this, and no documents. */
  readonly diff?: ReviewDiff | undefined
  /** Without it, a code review is held against the plan that was last approved. */
  readonly plan?: ChosenPlan | undefined
  /** What has been posted to a pull request, or tried. */
  readonly posts?: Posts
  /** When the latest verdict came. */
  readonly decidedAt?: number
  readonly request: StoredRequest
  readonly earlierRequests: ReadonlyArray<StoredRequest>
  readonly verdicts: ReadonlyArray<StoredVerdict>
}

const withDocument = (documents: ReadonlyArray<Document>, document: Document): ReadonlyArray<Document> =>
  upsert(documents, document, ({ path }) => path === document.path)

const writing = (review: Review): Review =>
  review.wroteOn.includes(review.revision) ? review : { ...review, wroteOn: [...review.wroteOn, review.revision] }

const afterOwnWrite = ({ diff, ...review }: Review): Review => {
  const shown = diff?.shown.map((one, at, all) =>
    at < all.length - 1 && newSideOf(one.scope) === "worktree" ? { ...one, isSuperseded: true } : one
  )
  return writing({ ...review, diff: diff && shown && { ...diff, shown } })
}

const now = ({ request: { round }, revision }: Review): Written["sentIn"] & object => ({ round, revision })

const applyEvent = (review: Review, event: Event, at: number): Review => {
  switch (event.type) {
    case "read": {
      const { documents, files = [], earlier = [], inventory = review.inventory, plan = review.plan } = event
      const isChange = files.length > 0 || documents.some(({ path }) => documentAt(review, path))
      const revision = review.revision + Number(isChange && !event.isSameRevision)
      return {
        ...review,
        revision,
        inventory,
        plan,
        documents: documents.reduce(withDocument, review.documents),
        fileChanges: [...review.fileChanges, ...files.map((change) => ({ ...change, revision }))],
        texts: [
          ...review.texts,
          ...earlier.map((text) => ({ ...text, revision: review.revision })),
          ...documents.map(({ path, hash }) => ({ path, hash, revision }))
        ]
      }
    }
    case "renamed": {
      const moved = <A extends { readonly path: string }>(item: A): A =>
        item.path === event.from ? { ...item, path: event.to } : item
      const renamed = withPathRenamed(review, event.from, event.to)
      return { ...renamed, documents: review.documents.map(moved), texts: review.texts.map(moved) }
    }
    case "dropped":
      return { ...review, documents: review.documents.filter(({ path }) => path !== event.path) }
    case "compared": {
      const { snapshot, compared, source, notices = [], isSameRevision } = event
      const { shown: earlier = [], viewed = {}, runs = [] } = review.diff ?? {}
      const revision = review.revision + Number(earlier.length > 0 && !isSameRevision)
      const shown = [...earlier, { revision, snapshot, scope: scopeOf(source) }]
      return {
        ...review,
        revision,
        subject: { ...review.subject, diff: source },
        diff: { snapshot, compared, notices, shown, viewed, runs }
      }
    }
    case "stepped": {
      const runs = [...new Set([...(review.diff?.runs ?? []), ...(event.run ? [event.run.snapshot] : [])])]
      return { ...review, diff: review.diff && { ...review.diff, run: event.run, runs } }
    }
    case "viewed":
      return { ...review, diff: review.diff && { ...review.diff, viewed: withViewedMark(review.diff.viewed, event) } }
    case "requested": {
      const answered = verdictsOn(review, review.request.id).some(({ decision }) => decision === "annotated")
      return {
        ...review,
        subject: event.subject,
        diff: review.diff && { ...review.diff, run: undefined },
        openedAt: at,
        askedAt: currentVerdict(review)?.by === "newer-request" ? review.askedAt : at,
        request: { ...event.request, round: review.request.round + Number(answered), revision: review.revision },
        earlierRequests: [...review.earlierRequests, review.request]
      }
    }
    case "typed":
      return writing(withUnfinished(review, event.comment))
    case "discarded":
      return withoutUnfinished(review, event.key)
    case "saved": {
      const saved = withWritten(review, { ...event.comment, author: "person", status: "draft" })
      return writing(withThreadRead(withoutUnfinished(saved, event.comment.key), event.comment.replyTo))
    }
    case "removed":
      return withRemoved(review, event.key)
    case "agentWrote": {
      const answersRevision = review.verdicts.findLast(({ decision }) => decision === "annotated")?.revision
      return withWritten(review, {
        ...event.comment,
        author: "agent",
        status: "sent",
        sentIn: now(review),
        answersRevision,
        unread: true
      })
    }
    case "seen":
      return withRead(review, event.keys)
    case "settled":
      return withChange(withThreadRead(review, event.key), [event.key], {
        resolved: event.resolved,
        reopened: event.byReply ? "byReply" : !event.resolved
      })
    case "posted":
      return { ...review, posts: withAttempt(review.posts, event, at) }
    case "fixed":
      return afterOwnWrite(withFix(withRemoved(review, event.fix.comment.key), event.fix))
    case "unfixed":
      return afterOwnWrite({ ...withFixesIn(review, "undone", [event.n]), splices: [...review.splices, event.splice] })
    case "decided": {
      const verdict = { ...event.verdict, n: review.verdicts.length + 1, collected: false }
      const sent = verdict.decision === "dismissed" ? review : withSent(review, verdict.comments, now(review))
      return { ...withFixesIn(sent, "told", verdict.fixes), decidedAt: at, verdicts: [...review.verdicts, verdict] }
    }
    case "collected":
      return {
        ...review,
        verdicts: review.verdicts.map((verdict) =>
          event.verdicts.includes(verdict.n) ? { ...verdict, collected: true } : verdict
        )
      }
  }
}

export const applyRecord = (review: Review, { at, events }: LogRecord): Review => ({
  ...events.reduce((state, event) => applyEvent(state, event, at), review),
  sequence: review.sequence + 1,
  updatedAt: at
})

/** The review as it would be with events that are not stored yet. */
export const withEvents = (review: Review, events: ReadonlyArray<Event>): Review =>
  applyRecord(review, { at: review.updatedAt, events })

/** Nothing if the log does not begin with a request, as when its first write was cut short. */
export const replay = ({ id, secret }: Header, [first, ...later]: ReadonlyArray<LogRecord>): Review | undefined => {
  const [opening, ...events] = first?.events ?? []
  if (!first || opening?.type !== "requested") return undefined
  const start: Review = {
    id,
    secret,
    subject: opening.subject,
    sequence: 0,
    createdAt: first.at,
    openedAt: first.at,
    askedAt: first.at,
    updatedAt: first.at,
    revision: 1,
    documents: [],
    request: { ...opening.request, round: 1, revision: 1 },
    earlierRequests: [],
    wroteOn: [],
    texts: [],
    fileChanges: [],
    threads: [],
    replies: [],
    unfinished: [],
    fixes: [],
    splices: [],
    verdicts: []
  }
  return [{ at: first.at, events }, ...later].reduce(applyRecord, start)
}

export const documentAt = (review: Review, path: string): Document | undefined =>
  review.documents.find((document) => document.path === path)

/** The documents that are compared with their files by their text. */
export const filesHeld = ({ documents }: Review): ReadonlyArray<Document> =>
  documents.filter(({ onDisk, assetOf }) => onDisk && assetOf === undefined)

export const requestsOf = (review: Review): ReadonlyArray<StoredRequest> => [...review.earlierRequests, review.request]

export const hostNamesOf = (review: Review): ReadonlyArray<string> =>
  requestsOf(review).flatMap(({ hostNames }) => hostNames)

export const verdictsOn = (review: Review, request: string): ReadonlyArray<StoredVerdict> =>
  review.verdicts.filter((verdict) => verdict.request === request)

/** The latest verdict on the newest request. */
export const currentVerdict = (review: Review): StoredVerdict | undefined =>
  verdictsOn(review, review.request.id).at(-1)

export const uncollectedFeedback = (review: Review): ReadonlyArray<StoredVerdict> =>
  review.verdicts.filter(({ collected, feedback }) => !collected && feedback !== "")

export const wasAnsweredInTerminal = ({ verdicts }: Review): boolean => verdicts.some(({ by }) => by === "terminal")

export const pagePath = ({ id, secret }: Pick<Review, "id" | "secret">): string => `/r/${id}/${secret}/`
