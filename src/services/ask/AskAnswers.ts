import * as Clock from "effect/Clock"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"
import type { Answer, AnswerPiece, ClaimedQuestion } from "../../domain/ask/question.ts"
import { POLL_SECONDS } from "../../domain/protocol/serverProtocol.ts"
import { conversationKey } from "../../domain/review/lifecycle.ts"
import type { Conversation } from "../../domain/review/request.ts"

export const PICK_UP_MILLIS = 10_000
export const SILENCE_MILLIS = 5 * 60_000
/** Longer than a poll, and than a reload. */
export const UNREAD_MILLIS = 60_000
const MOST_CHARACTERS = 500_000

const NOT_PICKED_UP =
  "The session that opened this review did not pick up the question. It may have ended or been cleared."
const FORGOTTEN: Answer = { state: "failed", text: "", problem: "The server was restarted, and the answer was lost." }

interface Open {
  readonly question: ClaimedQuestion
  /** The key of the conversation that is to answer, if one is. */
  readonly conversation: string | undefined
  answer: Answer
  lastPiece?: string | undefined
  changedAt: number
  readAt: number
}

const isUnderWay = ({ state }: Answer): boolean => state === "waiting" || state === "answering"

/** The answers under way, in memory. Each one ends: whoever falls silent, a clock says so. */
export class AskAnswers extends Effect.Service<AskAnswers>()("AskAnswers", {
  effect: Effect.sync(() => {
    const open = new Map<string, Open>()
    let changed = Deferred.unsafeMake<void>(FiberId.none)

    const until = (holds: () => boolean): Effect.Effect<void> =>
      Effect.suspend(() => (holds() ? Effect.void : Effect.zipRight(changed, until(holds))))

    const set = (entry: Open, answer: Answer, now: number): void => {
      entry.answer = answer
      entry.changedAt = now
      const waiting = changed
      changed = Deferred.unsafeMake(FiberId.none)
      Deferred.unsafeDone(waiting, Effect.void)
    }

    /** An answer that has ended stays as it is. */
    const change = (id: string, next: (answer: Answer) => Answer) =>
      Effect.map(Clock.currentTimeMillis, (now) => {
        const entry = open.get(id)
        if (entry && isUnderWay(entry.answer)) set(entry, next(entry.answer), now)
      })

    const fail = (id: string, problem: string) => change(id, ({ text }) => ({ state: "failed", text, problem }))
    const cancel = (id: string) => change(id, ({ text }) => ({ state: "cancelled", text }))

    const supervise = Effect.fn("AskAnswers.supervise")(function* (id: string, entry: Open) {
      for (;;) {
        yield* Effect.sleep(1000)
        const now = yield* Clock.currentTimeMillis
        if (now - entry.readAt >= UNREAD_MILLIS) break
        if (entry.answer.state === "waiting" && now - entry.changedAt >= PICK_UP_MILLIS) yield* fail(id, NOT_PICKED_UP)
        if (now - entry.changedAt >= SILENCE_MILLIS) yield* fail(id, "Nothing has come for five minutes.")
      }
      yield* cancel(id)
      open.delete(id)
    })

    /** Says whether the question is new. */
    const begin = Effect.fn("AskAnswers.begin")(function* (question: ClaimedQuestion, conversation?: Conversation) {
      const now = yield* Clock.currentTimeMillis
      if (open.has(question.id)) return false
      const entry: Open = {
        question,
        conversation: conversation && conversationKey(conversation),
        answer: { state: conversation ? "waiting" : "answering", text: "" },
        changedAt: now,
        readAt: now
      }
      open.set(question.id, entry)
      set(entry, entry.answer, now)
      yield* Effect.forkDaemon(Effect.interruptible(supervise(question.id, entry)))
      return true
    }, Effect.uninterruptible)

    const waitingFor = (conversation: Conversation): ReadonlyArray<Open> =>
      [...open.values()].filter(
        (entry) => entry.answer.state === "waiting" && entry.conversation === conversationKey(conversation)
      )

    const claim = (conversation: Conversation): Effect.Effect<ReadonlyArray<ClaimedQuestion>> =>
      Effect.map(Clock.currentTimeMillis, (now) =>
        waitingFor(conversation).map((entry) => {
          set(entry, { state: "answering", text: "" }, now)
          return entry.question
        })
      )

    const add = ({ question: id, text = "", end, error }: AnswerPiece) =>
      change(id, (answer) => {
        const whole = answer.text + text
        const problem =
          error ??
          (whole.length > MOST_CHARACTERS ? "The answer is too long, and was cut off." : undefined) ??
          (end && whole.trim() === "" ? "The answer was empty." : undefined)
        return { state: problem !== undefined ? "failed" : end ? "done" : "answering", text: whole, problem }
      })

    /** Only the conversation that was asked can answer. A piece that is sent again counts once. */
    const addFrom = Effect.fn("AskAnswers.addFrom")(function* (
      conversation: Conversation,
      piece: AnswerPiece & { readonly key: string }
    ) {
      const entry = open.get(piece.question)
      if (entry?.conversation !== conversationKey(conversation)) return { cancelled: true }
      const wasUnderWay = isUnderWay(entry.answer)
      if (entry.lastPiece !== piece.key) yield* add(piece)
      entry.lastPiece = piece.key
      return { cancelled: !wasUnderWay && entry.answer.state !== "done" }
    })

    /** Waits until there is more than the reader has, and gives the text from there on. */
    const read = Effect.fn("AskAnswers.read")(function* (
      id: string,
      known: { readonly state: string; readonly length: number }
    ) {
      const entry = open.get(id)
      if (!entry) return FORGOTTEN
      entry.readAt = yield* Clock.currentTimeMillis
      const hasNews = () => entry.answer.state !== known.state || entry.answer.text.length > known.length
      yield* Effect.timeoutOption(until(hasNews), POLL_SECONDS * 1000)
      return { ...entry.answer, text: entry.answer.text.slice(known.length) }
    })

    return {
      begin,
      claim,
      add,
      addFrom,
      cancel,
      read,
      untilAsked: (conversation: Conversation) => until(() => waitingFor(conversation).length > 0),
      untilOver: (id: string) => until(() => !isUnderWay(open.get(id)?.answer ?? FORGOTTEN))
    }
  })
}) {}
