import * as Effect from "effect/Effect"
import { OutOfDate } from "../../domain/errors/review.ts"
import {
  marksIn,
  type PullThread,
  type ShownThread,
  type Spot,
  whereOf,
  withoutMarks
} from "../../domain/forge/conversation.ts"
import { pullAt, variablesFor } from "../../domain/forge/pull.ts"
import type { Review } from "../../domain/review/review.ts"
import { lineStarts } from "../../domain/text/lines.ts"
import { sha256 } from "../files.ts"
import { Forge } from "../forge/Forge.ts"
import { forgeFailure } from "../forge/forgeProgram.ts"
import { DiffTexts } from "../sources/diff/DiffTexts.ts"
import { Callers } from "../store/Callers.ts"
import { DiffStore } from "../store/DiffStore.ts"

/** The id that a comment carries on the forge. It is the same at every attempt, and tells nothing of the review. */
export const markOf = ({ id, createdAt }: Review, key: string): string =>
  sha256(`${id} ${createdAt} ${key}`).slice(0, 20)

/** Reads a pull request's threads for its page. They are never stored, so nothing hands them to an agent. */
export class PullThreads extends Effect.Service<PullThreads>()("PullThreads", {
  effect: Effect.gen(function* () {
    const forge = yield* Forge
    const callers = yield* Callers
    const diffs = yield* DiffStore
    const texts = yield* DiffTexts

    /** The request as it is now, beside the diff that the review holds. */
    const read = Effect.fn("PullThreads.read")(function* (review: Review) {
      const origin = review.subject.diff
      if (origin?.type !== "pull") return yield* new OutOfDate({ changed: "request" })
      const pull = yield* pullAt(origin.url)
      const variables = variablesFor(pull, callers.variablesOf(review.id))
      const { head: commit = "", files } = yield* diffs.inView(review)
      const conversation = yield* Effect.mapError(forge.conversation(pull, variables, commit), (failure) =>
        failure.problem === "loggedOut" && !callers.of(review.id).variables ? forgeFailure(pull, "loginLost") : failure
      )
      return { pull, variables, commit, files, conversation }
    })

    const anchorAt = Effect.fnUntraced(function* ({ id, diff }: Review, path: string, { side, first, last }: Spot) {
      const { text, hash } = yield* texts.side(id, diff?.snapshot ?? "", path, side)
      const starts = lineStarts(text)
      const [start = text.length, end = text.length] = [starts[first - 1], starts[last]]
      const quote = text.slice(start, end).replace(/(?<=.)\n$/, "")
      return quote ? { type: "text" as const, path, hash, side, start, end: start + quote.length, quote } : undefined
    })

    const shown = Effect.fn("PullThreads.shown")(function* (review: Review) {
      const { commit, files, conversation } = yield* read(review)
      const own = new Set(
        review.threads.flatMap(({ key, status }) => (status === "removed" ? [] : markOf(review, key)))
      )
      // What was posted from here has its card already, until someone answers or resolves it.
      const hasCard = ({ state, comments: [opening, reply] }: PullThread): boolean =>
        (state === "open" || state === "remark") && !reply && marksIn(opening?.body ?? "").some((mark) => own.has(mark))

      return yield* Effect.forEach(
        conversation.threads.filter((thread) => !hasCard(thread)),
        Effect.fnUntraced(function* ({ id, state, path, spots, replyTarget, comments }) {
          const file = files.find((other) => other.path === path)
          const lines = spots.find((spot) => spot.commit === commit)
          const [latest] = spots
          const onLines = file && lines && (yield* anchorAt(review, file.path, lines))
          return {
            id,
            state,
            comments: comments.map((comment) => ({ ...comment, body: withoutMarks(comment.body) })),
            takesReplies: replyTarget !== undefined,
            anchor: onLines ?? (file && { type: "file", path: file.path }),
            lines: onLines && lines,
            where: path && whereOf(path, lines ?? latest),
            absence: lines || !latest ? undefined : latest.commit === conversation.head ? "later" : "outdated"
          } satisfies ShownThread as ShownThread
        })
      )
    })

    return { read, shown }
  })
}) {}
