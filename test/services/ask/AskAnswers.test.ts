import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/TestClock"
import type { ReviewId } from "../../../src/domain/text/ids.ts"
import { AskAnswers, PICK_UP_MILLIS, SILENCE_MILLIS, UNREAD_MILLIS } from "../../../src/services/ask/AskAnswers.ts"

const conversation = { host: "pi", id: "one" }

const asked = Effect.gen(function* () {
  const answers = yield* Effect.provide(AskAnswers, AskAnswers.Default)
  yield* answers.begin({ id: "q", review: "pn-000000" as ReviewId, prompt: "Why?" }, conversation)
  return {
    answers,
    now: answers.read("q", { state: "", length: 0 }),
    add: (key: string, piece: object) => answers.addFrom(conversation, { question: "q", key, ...piece })
  }
})

it.effect("a question that no session picks up fails, and is not handed out later", () =>
  Effect.gen(function* () {
    const { answers } = yield* asked
    const reading = yield* Effect.fork(answers.read("q", { state: "waiting", length: 0 }))
    yield* TestClock.adjust(PICK_UP_MILLIS)
    expect((yield* Fiber.join(reading)).problem).toContain("did not pick up")
    expect(yield* answers.claim(conversation)).toEqual([])
  })
)

it.effect("a piece that is sent again counts once, and a session that falls silent fails", () =>
  Effect.gen(function* () {
    const { answers, now, add } = yield* asked
    yield* answers.claim(conversation)
    for (const key of ["a", "a", "b"]) yield* add(key, { text: "ho " })
    for (let waited = 0; waited < SILENCE_MILLIS; waited += 30_000) {
      expect((yield* now).state).toBe("answering")
      yield* TestClock.adjust(30_000)
    }
    expect(yield* now).toMatchObject({ state: "failed", text: "ho ho " })
  })
)

it.effect("an answer that nobody reads is cancelled", () =>
  Effect.gen(function* () {
    const { answers, add } = yield* asked
    yield* answers.claim(conversation)
    yield* TestClock.adjust(UNREAD_MILLIS)
    expect(yield* add("a", { text: "Late." })).toEqual({ cancelled: true })
  })
)

it.effect("an empty answer is a failure", () =>
  Effect.gen(function* () {
    const { now, add } = yield* asked
    yield* add("a", { end: true })
    expect(yield* now).toMatchObject({ state: "failed", problem: "The answer was empty." })
  })
)
