import { expect, it } from "@effect/vitest"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { remembered } from "../../src/services/remembered.ts"

it.effect("keeps the latest answers that fit its size, and no failure", () =>
  Effect.gen(function* () {
    const asked: Array<string> = []
    const lookUp = (word: string) => {
      asked.push(word)
      return word === "bad" ? Effect.fail(word) : Effect.succeed(word)
    }
    const get = yield* remembered(6, lookUp, ({ length }) => length)
    for (const word of "one two one bad bad six one two enormous enormous two".split(" "))
      yield* Effect.ignore(get(word))
    expect(asked.join(" ")).toBe("one two bad bad six two enormous two")
  })
)

it.effect("answers a second caller though the first has hung up", () =>
  Effect.gen(function* () {
    const answer = yield* Deferred.make<string>()
    const get = yield* remembered(1, () => answer)
    const [first, second] = [yield* Effect.fork(get()), yield* Effect.fork(get())]
    yield* Effect.yieldNow()
    yield* Fiber.interrupt(first)
    yield* Deferred.succeed(answer, "here")
    expect(yield* second).toBe("here")
  })
)
