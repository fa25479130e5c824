import * as Effect from "effect/Effect"
import { ReviewEnded } from "../../domain/errors/review.ts"
import { NothingWritten, NotInReview, ThreadNotFound } from "../../domain/errors/thread.ts"
import { agentThread, rangeNamed } from "../../domain/feedback/agentThreads.ts"
import type { Input } from "../../domain/protocol/serverProtocol.ts"
import type { Anchor, Comment } from "../../domain/review/comment.ts"
import type { Event } from "../../domain/review/events.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import type { Review } from "../../domain/review/review.ts"
import { kindOf } from "../../domain/review/subjectKinds.ts"
import { threadWith, writtenWith } from "../../domain/review/threads.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

const MOST_NAMED = 10

/** What the agent does to a review. It reads and writes in threads, and can neither settle one nor decide. */
export class AgentActions extends Effect.Service<AgentActions>()("AgentActions", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const locator = yield* AnchorLocator
    const sources = yield* Sources
    const contents = yield* ContentStore

    const threads = Effect.fn("AgentActions.threads")(function* (id: ReviewId) {
      const { present } = yield* sources.asOnDisk(yield* reviews.get(id), "full")
      const sent = present.threads.filter(({ status }) => status === "sent")
      return (yield* locator.place(present, sent)).map((thread) =>
        agentThread(present, thread, (name) => contents.pathOf(id, name))
      )
    })

    /** The agent's lines and quotes are those of the files as they are, so the review takes that text in. */
    const write = <Said extends Words, E>(
      id: ReviewId,
      all: ReadonlyArray<Said>,
      rest: (review: Review, said: Said) => Effect.Effect<Part, E>
    ) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          if (all.every(({ key }) => writtenWith(review, key))) return []
          if (all.some(({ text }) => text.trim() === "")) return yield* new NothingWritten()
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          const { events, present } = yield* sources.asOnDisk(review, "full")
          const written = yield* Effect.forEach(all, (said) =>
            Effect.map(
              rest(present, said),
              (part): Event => ({ type: "agentWrote", comment: { key: said.key, body: said.text, ...part } })
            )
          )
          return [...events, ...written]
        })
      )

    const reply = ({ id, replies }: Input<"reply">) =>
      write(id, replies, (review, { thread }) =>
        Effect.mapBoth(Effect.fromNullable(review.threads.find(({ n, status }) => n === thread && status === "sent")), {
          onFailure: () => new ThreadNotFound({ id, thread: String(thread), isAmongSeveral: replies.length > 1 }),
          onSuccess: (found) => ({ kind: "reply", replyTo: found.key })
        })
      )

    /** The first of the paths that are `meant`. A review of a single file needs no name. */
    const pathAmong = Effect.fn("AgentActions.pathAmong")(function* (
      review: Review,
      typed: string | undefined,
      meant: Paths | undefined
    ) {
      const paths = yield* sources.of(review).paths(review)
      const isAlone = paths.length === 1 && !kindOf(review.subject).hasUnopenedFiles
      const found = meant ? meant.find((name) => paths.includes(name)) : isAlone ? paths[0] : undefined
      return found ?? (yield* new NotInReview({ path: typed, files: paths.slice(0, MOST_NAMED) }))
    })

    const anchorFor = Effect.fn("AgentActions.anchorFor")(function* (
      review: Review,
      { file, line, quote }: Input<"comment">,
      meant?: Paths
    ) {
      const path = yield* pathAmong(review, file?.typed, meant)
      if (line === undefined && quote === undefined) return { type: "file", path } as Anchor
      const { hash, text, side } = yield* sources.of(review).text(review, path)
      const { start, end } = yield* rangeNamed(path, text, line, quote)
      return { type: "text", path, hash, start, end, quote: text.slice(start, end), side } as Anchor
    })

    const comment = Effect.fn("AgentActions.comment")(function* (input: Input<"comment">) {
      const { id, key, text, file, line, quote } = input
      const before = yield* reviews.get(id)
      const meant = file && (yield* sources.of(before).pathsMeant(before, file))
      const review = yield* write(id, [{ key, text }], (present) =>
        (file ?? line ?? quote) === undefined
          ? Effect.succeed({ kind: "general" })
          : Effect.map(anchorFor(present, input, meant), (anchor) => ({ kind: "comment", anchor }))
      )
      return threadWith(review, key)?.n ?? 0
    })

    return { threads, reply, comment }
  })
}) {}

type Paths = ReadonlyArray<string>
type Part = Omit<Comment, "key" | "body">
type Words = Pick<Input<"comment">, "key" | "text">
