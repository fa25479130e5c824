import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { ReviewEnded } from "../../domain/errors/review.ts"
import { NothingWritten, NotInReview, ThreadNotFound } from "../../domain/errors/thread.ts"
import { agentThread, rangeNamed } from "../../domain/feedback/agentThreads.ts"
import type { Input } from "../../domain/protocol/serverProtocol.ts"
import type { Anchor, Comment } from "../../domain/review/comment.ts"
import type { Event } from "../../domain/review/events.ts"
import { isConcluded } from "../../domain/review/lifecycle.ts"
import { documentAt, type Review } from "../../domain/review/review.ts"
import { threadWith, writtenWith } from "../../domain/review/threads.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { ReviewFiles } from "../sources/documents/ReviewFiles.ts"
import { DiskChanges } from "../sources/Sources.ts"
import { DiffStore } from "../store/DiffStore.ts"
import { Reviews } from "../store/Reviews.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

const MOST_NAMED = 10

/** What the agent does to a review. It reads and writes in threads, and can neither settle one nor decide. */
export class AgentActions extends Effect.Service<AgentActions>()("AgentActions", {
  effect: Effect.gen(function* () {
    const reviews = yield* Reviews
    const locator = yield* AnchorLocator
    const disk = yield* DiskChanges
    const diffs = yield* DiffStore
    const files = yield* ReviewFiles
    const path = yield* Path

    const threads = Effect.fn(function* (id: ReviewId) {
      const { present } = yield* disk.asOnDisk(yield* reviews.get(id))
      const sent = present.threads.filter(({ status }) => status === "sent")
      return (yield* locator.place(present, sent)).map((thread) => agentThread(present, thread))
    })

    /** The agent's lines and quotes are those of the files as they are, so the review takes that text in. */
    const write = <E>(id: ReviewId, key: string, text: string, rest: (review: Review) => Effect.Effect<Part, E>) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          if (writtenWith(review, key)) return []
          if (text.trim() === "") return yield* new NothingWritten()
          if (isConcluded(review)) return yield* new ReviewEnded({ id })
          const { events, present } = yield* disk.asOnDisk(review)
          const comment = { key, body: text, ...(yield* rest(present)) }
          return [...events, { type: "agentWrote", comment } satisfies Event]
        })
      )

    const reply = ({ id, key, thread, text }: Input<"reply">) =>
      write(id, key, text, (review) =>
        Effect.mapBoth(Effect.fromNullable(review.threads.find(({ n, status }) => n === thread && status === "sent")), {
          onFailure: () => new ThreadNotFound({ id, thread: String(thread) }),
          onSuccess: (found) => ({ kind: "reply", replyTo: found.key })
        })
      )

    const pathsIn = (review: Review) =>
      review.diff
        ? Effect.map(diffs.get(review.id, review.diff.snapshot), ({ files }) => files.map((file) => file.path))
        : Effect.succeed(review.documents.flatMap(({ path, assetOf }) => (assetOf ? [] : path)))

    /** A name counts from the caller's directory, and else from the folder or repository under review. */
    const pathNamed = Effect.fn(function* (review: Review, file: Input<"comment">["file"]) {
      const paths = yield* pathsIn(review)
      const { diff, files: folder } = review.subject
      const root = diff?.type === "git" ? diff.root : undefined
      const names = file && [
        root === undefined ? file.real : path.relative(root, file.real).replaceAll(path.sep, "/"),
        file.typed,
        ...(folder?.folder === undefined ? [] : [path.join(folder.folder, file.typed)])
      ]
      const isAlone = paths.length === 1 && folder?.folder === undefined
      const found = names ? names.find((name) => paths.includes(name)) : isAlone ? paths[0] : undefined
      return found ?? (yield* new NotInReview({ path: file?.typed, files: paths.slice(0, MOST_NAMED) }))
    })

    const textNamed = Effect.fn(function* (review: Review, file: string) {
      const { id, diff } = review
      if (!diff) {
        const hash = documentAt(review, file)?.hash ?? ""
        return { hash, text: yield* locator.textOf(id, hash), side: undefined }
      }
      const { files } = yield* diffs.get(id, diff.snapshot)
      const side = files.find((listed) => listed.path === file)?.status === "deleted" ? "old" : "new"
      return { ...(yield* diffs.side(id, diff.snapshot, file, side)), side } as const
    })

    const anchorFor = Effect.fn(function* (review: Review, { file, line, quote }: Input<"comment">) {
      const path = yield* pathNamed(review, file)
      if (line === undefined && quote === undefined) return { type: "file", path } as Anchor
      const { hash, text, side } = yield* textNamed(review, path)
      const { start, end } = yield* rangeNamed(path, text, line, quote)
      return { type: "text", path, hash, start, end, quote: text.slice(start, end), side } as Anchor
    })

    /** A folder's files join its review on demand. */
    const includeNamed = Effect.fn(function* ({ id, file }: Input<"comment">) {
      const review = yield* reviews.get(id)
      const folder = review.subject.files?.folder
      if (!file || folder === undefined) return
      const names = [path.relative(folder, file.real), file.typed]
      const found = yield* Effect.option(Effect.firstSuccessOf(names.map((name) => files.inFolder(review, name))))
      if (found._tag === "Some") yield* files.include(id, found.value)
    })

    const comment = Effect.fn(function* (input: Input<"comment">) {
      const { id, key, text, file, line, quote } = input
      yield* includeNamed(input)
      const review = yield* write(id, key, text, (present) =>
        (file ?? line ?? quote) === undefined
          ? Effect.succeed({ kind: "general" })
          : Effect.map(anchorFor(present, input), (anchor) => ({ kind: "comment", anchor }))
      )
      return threadWith(review, key)?.n ?? 0
    })

    return { threads, reply, comment }
  })
}) {}

type Part = Omit<Comment, "key" | "body">
