import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { snapshotOf } from "../../domain/diff/snapshot.ts"
import { type Delivery, waitingFeedback } from "../../domain/feedback/delivery.ts"
import type { Input, Output } from "../../domain/protocol/serverProtocol.ts"
import type { Event } from "../../domain/review/events.ts"
import { conversationKey, dismissal, hasEnded, identityKey } from "../../domain/review/lifecycle.ts"
import { pagePath, type Review, requestsOf, uncollectedFeedback } from "../../domain/review/review.ts"
import { chosenBaseNotice, withChosenBase } from "../../domain/revisions/chosenBase.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { sha256 } from "../files.ts"
import { DiffChanges } from "../sources/diff/DiffChanges.ts"
import { DocumentChanges } from "../sources/documents/DocumentChanges.ts"
import { Inventories } from "../sources/documents/Inventories.ts"
import { UrlChanges } from "../sources/web/WebSource.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { DiffStore } from "../store/DiffStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { Tabs } from "./Tabs.ts"

/** Takes in an opening: it continues the review of the same thing, or starts one. */
export class Intake extends Effect.Service<Intake>()("Intake", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const contents = yield* ContentStore
    const disk = yield* DocumentChanges
    const inventories = yield* Inventories
    const urls = yield* UrlChanges
    const tabs = yield* Tabs
    const diffs = yield* DiffStore
    const worktree = yield* DiffChanges
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const stored = (id: ReviewId, input: Input<"open">) =>
      Effect.forEach(input.contents, (content) => contents.putDocument(id, content), { concurrency: 8 })

    /** Stores a code review's changes. The command has read them without knowing of a base that the person chose. */
    const compared = Effect.fn(function* (id: ReviewId, input: Input<"open">, earlier?: Review) {
      const { comparison, subject } = input
      diffs.rememberCaller(id, input)
      if (!comparison) return { events: [], subject, notice: undefined }
      const chosen = earlier && withChosenBase(earlier, subject.diff)
      const rebased =
        chosen && Option.getOrUndefined(yield* Effect.option(worktree.read(diffs.checkout(id, chosen.root), chosen)))
      const diff = rebased ? chosen : subject.diff
      const events = yield* diffs.put(id, snapshotOf(rebased ?? comparison, sha256), diff, earlier?.diff?.snapshot)
      return {
        events,
        subject: { ...subject, diff },
        notice: chosen && chosenBaseNotice(chosen, rebased !== undefined)
      }
    })

    const start = Effect.fn(function* (key: string, input: Input<"open">) {
      const { request, subject, readAt = Date.now() } = input
      let isLarge = false
      const review = yield* reviews.create(
        [key, ...(request.conversation ? [conversationKey(request.conversation)] : [])],
        Effect.fn(function* (id) {
          const [documents, begun] = yield* Effect.all([stored(id, input), inventories.begin(id, subject, readAt)], {
            concurrency: 2
          })
          isLarge = begun.isLarge
          return [
            { type: "requested", request, subject },
            { type: "read", documents, inventory: begun.inventory },
            ...(yield* compared(id, input)).events
          ] satisfies ReadonlyArray<Event>
        })
      )
      if (subject.files) yield* inventories.complete(review, isLarge)
      return review
    })

    const resume = Effect.fn(function* (id: ReviewId, input: Input<"open">) {
      const { request } = input
      let waiting: Delivery | undefined
      let notice: string | undefined
      const review = yield* reviews.update(
        id,
        Effect.fn(function* (review) {
          const { events, subject, ...told } = yield* compared(id, input, review)
          notice = told.notice
          const asked = { ...review, subject }
          const changes = [
            ...(yield* disk.taking(asked, yield* disk.of(asked), { given: input.contents, isAnew: true })),
            ...events
          ]
          const printsAtOnce =
            changes.length === 0 && request.collector === "command" && request.mode.output !== "strict"
          waiting = printsAtOnce ? waitingFeedback(review) : undefined
          return waiting
            ? []
            : [...dismissal(review, "newer-request"), ...changes, { type: "requested" as const, request, subject }]
        })
      )
      return { review, waiting, notice }
    })

    const admit = Effect.fn(function* (input: Input<"open">) {
      const { request } = input
      const key = identityKey(input.identity ?? ["request", request.id], request.conversation)
      const found = yield* reviews.newestUnder(key)
      const [earlier] = found.reviews
      const [unreadable] = found.unreadable
      if (unreadable?._tag === "NewerFormat") return yield* unreadable
      if (earlier && requestsOf(earlier).some(({ id }) => id === request.id)) return { review: earlier, isNew: false }
      if (earlier && !hasEnded(earlier, yield* Clock.currentTimeMillis))
        return { ...(yield* resume(earlier.id, input)), isNew: false }
      const notice =
        earlier && uncollectedFeedback(earlier).length > 0
          ? `An earlier review of this holds notes that nobody collected: \`plannotator wait ${earlier.id}\` prints them.`
          : unreadable?.message
      return { review: yield* start(key, input), isNew: true, notice }
    })

    const open = Effect.fn(function* (input: Input<"open">) {
      const admitted: { review: Review; isNew: boolean; waiting?: Delivery | undefined; notice?: string | undefined } =
        yield* oneAtATime(admit(input))
      const { review, isNew, waiting, notice } = admitted
      urls.rememberCaller(review.id, input)
      const hasTab = !isNew && !waiting && (yield* tabs.isShown(review.id))
      return {
        id: review.id,
        pagePath: pagePath(review),
        hasTab,
        waiting,
        notices: notice ? [notice] : []
      } satisfies Output<"open">
    })

    return { open }
  })
}) {}
