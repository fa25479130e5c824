import { homedir } from "node:os"
import { sep } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { PostFailed } from "../../domain/errors/forge.ts"
import { marksIn } from "../../domain/forge/conversation.ts"
import { isRepeat, type Preview, type Unanswered } from "../../domain/forge/preview.ts"
import { pullName, tokensAmong } from "../../domain/forge/pull.ts"
import type { MarkedOffer, Write } from "../../domain/forge/writes.ts"
import type { Payload } from "../../domain/protocol/pageCalls.ts"
import { isAboutPresent } from "../../domain/review/lifecycle.ts"
import { type PostAttempt, PullVerdict, VERDICT_KEY } from "../../domain/review/posts.ts"
import type { Review } from "../../domain/review/review.ts"
import { saysSomething } from "../../domain/review/threads.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { DataDir } from "../DataDir.ts"
import { Forge } from "../forge/Forge.ts"
import { AnchorLocator } from "../review/AnchorLocator.ts"
import { DiffTexts } from "../sources/diff/DiffTexts.ts"
import { Sources } from "../sources/Sources.ts"
import { Reviews } from "../store/Reviews.ts"
import { markOf, PullThreads } from "./PullThreads.ts"

/** A forge may still carry out a request whose answer was lost, and its lists may lag behind what it has done. */
const SETTLING_MILLIS = 15_000
const LOOK_MILLIS = 1500

const ABOUT_A_PLACE = /\b(line|line_code|position|diff|hunk|path)\b/i

const partsOf = ({ offers, verdict }: Write): PostAttempt["parts"] => [
  ...offers.map(({ key, version }) => ({ key, version })),
  ...(verdict ? [{ key: VERDICT_KEY, version: PullVerdict.literals.indexOf(verdict) }] : [])
]

const unansweredIn = ({ posts = {} }: Review): Unanswered | undefined => {
  const begun = Object.entries(posts).flatMap(([key, tried]) => (tried?.outcome === "begun" ? { ...tried, key } : []))
  if (begun.length === 0) return undefined
  const keys = begun.map(({ key }) => key)
  return { at: Math.max(...begun.map(({ at }) => at)), keys, hasVerdict: keys.includes(VERDICT_KEY) }
}

/** Posts a review's comments to its pull request. Only the page calls it, and only with what its preview showed. */
export class PullPosts extends Effect.Service<PullPosts>()("PullPosts", {
  effect: Effect.gen(function* () {
    const forge = yield* Forge
    const reviews = yield* Reviews
    const threads = yield* PullThreads
    const locator = yield* AnchorLocator
    const sources = yield* Sources
    const texts = yield* DiffTexts
    const folders = [homedir() + sep, yield* DataDir].filter(({ length }) => length > 2)
    const turns = new Map<ReviewId, Effect.Semaphore>()
    const failures = new Map<ReviewId, string>()

    // A second click waits for the first, and a tab that is closed does not cut a post short.
    const inTurn = <A, E>(id: ReviewId, work: Effect.Effect<A, E>) => {
      const turn = turns.get(id) ?? Effect.unsafeMakeSemaphore(1)
      turns.set(id, turn)
      return turn.withPermits(1)(Effect.uninterruptible(work))
    }

    const record = (id: ReviewId, attempts: ReadonlyArray<PostAttempt>) =>
      reviews.update(id, () => Effect.succeed(attempts.map((attempt) => ({ type: "posted", ...attempt }))))

    /** Reads the forge, and stores which of the attempts that got no clear answer have arrived there. */
    const settled = Effect.fn("PullPosts.settled")(function* (id: ReviewId) {
      for (;;) {
        const before = yield* reviews.get(id)
        const now = yield* Clock.currentTimeMillis
        const found = yield* threads.read(before)
        const { given, threads: all } = found.conversation
        const marks = new Set(all.flatMap(({ comments }) => comments.flatMap(({ body }) => marksIn(body))))
        const open = Object.entries(before.posts ?? {}).flatMap(([key, tried]) => {
          if (!tried || tried.outcome === "done") return []
          const isThere =
            key === VERDICT_KEY ? given === PullVerdict.literals[tried.version] : marks.has(markOf(before, key))
          return [{ ...tried, key, isThere }]
        })
        const { posts } = yield* record(
          id,
          open
            .filter(({ isThere }) => isThere)
            .map(({ key, version, commit }) => ({ outcome: "done", commit, parts: [{ key, version }] }))
        )
        if (
          !open.some(
            ({ isThere, outcome, at }) => !isThere && outcome === "begun" && Math.abs(now - at) < SETTLING_MILLIS
          )
        ) {
          const last = posts?.[VERDICT_KEY]
          const isFresh = last?.outcome === "done" && last.commit === found.commit && now - last.at < SETTLING_MILLIS
          const review = yield* reviews.get(id)
          // Comments may have been edited while the forge was asked, and a push may have been taken in.
          if (review.diff?.snapshot === before.diff?.snapshot)
            return { ...found, review, given: isFresh ? PullVerdict.literals[last.version] : given }
        }
        yield* Effect.sleep(LOOK_MILLIS)
      }
    })

    const candidatesOf = Effect.fnUntraced(function* (review: Review, files: Found["files"]) {
      const live = review.threads.filter(({ status }) => status !== "removed")
      return yield* Effect.forEach(
        yield* locator.place(review, live),
        Effect.fnUntraced(function* (thread) {
          const { anchor, place } = thread
          const file = files.find(({ path }) => path === anchor?.path)
          const side =
            file && anchor?.type === "text" && place?.state !== "outdated"
              ? yield* texts.side(review.id, review.diff?.snapshot ?? "", file.path, anchor.side ?? "new")
              : undefined
          const isSecret = anchor !== undefined && (yield* sources.of(review).isSecret(review, anchor.path))
          return { thread, file, isSecret, text: side?.hash === place?.hash ? side?.text : undefined }
        })
      )
    })

    type Found = Effect.Effect.Success<ReturnType<typeof settled>>

    const previewOf = Effect.fn("PullPosts.previewOf")(function* (found: Found) {
      const { review, pull, commit, conversation, given } = found
      const { offerOf } = yield* Effect.promise(() => import("../../domain/posting/offers.ts"))
      const setting = { ...found, folders, secrets: [review.secret, ...tokensAmong(found.variables)] }
      const candidates = yield* candidatesOf(review, found.files)
      const isBehind = conversation.head !== commit
      const own = conversation.isOwn ? "You opened this request." : undefined
      return {
        name: pullName(pull),
        host: pull.host,
        account: conversation.account,
        commit,
        isBehind,
        offers: candidates.flatMap((candidate) => offerOf(candidate, setting) ?? []),
        posted: candidates.filter(({ thread }) => review.posts?.[thread.key]?.outcome === "done").length,
        unsaved: review.unfinished.filter(
          (box) => !box.replyTo && saysSomething(box) && !candidates.some(({ thread }) => thread.key === box.key)
        ).length,
        unanswered: unansweredIn(review),
        given,
        // A forge may count the approval of an earlier commit for the newest.
        barred: { approve: own ?? (isBehind ? "Look at the new push first." : undefined), requestChanges: own }
      } satisfies Preview as Preview
    })

    const preview = Effect.fn("PullPosts.preview")(function* (id: ReviewId, seen: Payload<"previewPost">) {
      const found = yield* settled(id)
      if (!isAboutPresent(found.review, seen))
        return yield* new PostFailed({ host: found.pull.host, problem: "unseen", said: "" })
      return { ...(yield* previewOf(found)), failure: failures.get(id) }
    })

    const send = Effect.fn("PullPosts.send")(function* (
      { review: { id }, pull, variables, commit }: Found,
      write: Write
    ) {
      const parts = partsOf(write)
      yield* record(id, [{ outcome: "begun", commit, parts }])
      const answer = yield* forge.write(pull, variables, write)
      if (answer.outcome === "done") return yield* record(id, [{ outcome: "done", commit, parts }])
      const { outcome, status, said } = answer
      const placed = write.offers.filter(({ target }) => target.type !== "body")
      const isUnplaced = placed.length > 0 && (status === 400 || status === 422) && ABOUT_A_PLACE.test(said)
      yield* record(id, [
        // The wait for a lost request counts from now.
        { outcome: outcome === "unclear" ? "begun" : "refused", commit, parts },
        ...(isUnplaced ? [{ outcome: "unplaced", commit, parts: partsOf({ ...write, offers: placed }) } as const] : [])
      ])
      return yield* new PostFailed({ host: pull.host, problem: isUnplaced ? "unplaced" : outcome, said })
    })

    const post = Effect.fn("PullPosts.post")(function* (id: ReviewId, seen: Payload<"post">) {
      failures.delete(id)
      const found = yield* settled(id)
      const { review, pull, conversation } = found
      const { account, commit, offers: present, given, barred, unanswered } = yield* previewOf(found)
      const changed = new PostFailed({ host: pull.host, problem: "changed", said: "" })
      const verdict = seen.verdict === given ? "comment" : seen.verdict
      if (account !== seen.account || commit !== seen.commit || barred[verdict]) return yield* changed
      const offers: Array<MarkedOffer> = []
      for (const { key, where, text } of seen.offers) {
        if (review.posts?.[key]?.outcome === "done" || offers.some((offer) => offer.key === key)) continue
        const offer = present.find((other) => other.key === key && other.choice !== "barred")
        if (offer?.where !== where || offer.text !== text) return yield* changed
        offers.push({ ...offer, mark: markOf(review, key) })
      }
      // Neither forge can be told to drop a repeat, so only the person can decide that a request is lost for good.
      if (isRepeat(unanswered, offers, verdict) && seen.repeats !== unanswered?.at)
        return yield* new PostFailed({ host: pull.host, problem: "unanswered", said: "" })
      for (const write of yield* forge.writesFor(pull, { commit, verdict, offers }, conversation))
        yield* send(found, write)
      return yield* reviews.get(id)
    })

    return {
      preview: (id: ReviewId, seen: Payload<"previewPost">) => inTurn(id, preview(id, seen)),
      post: (id: ReviewId, seen: Payload<"post">) =>
        inTurn(
          id,
          Effect.tapError(post(id, seen), ({ message }) => Effect.succeed(failures.set(id, message)))
        )
    }
  })
}) {}
