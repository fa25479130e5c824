import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { adjust } from "effect/TestClock"
import { PLAIN } from "../../../src/domain/review/request.ts"
import { Deliveries, LEASE_MILLIS } from "../../../src/services/review/Deliveries.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { afterRestart, click, comment, onServer, open } from "../../layers/reviews.ts"

const conversation = { host: "test", id: "one" }

const claim = (by = conversation) =>
  Effect.flatMap(Deliveries, (deliveries) => deliveries.claim({ conversation: by, seconds: 0 }))

it.effect("a delivery that the host does not take can be copied, and comes again under the same id", () =>
  Effect.gen(function* () {
    const { id } = yield* open({ collector: "plugin", conversation })
    yield* comment(id, "Too early.")
    yield* click(id, "annotated")
    expect(yield* claim({ host: "test", id: "another" })).toBeUndefined()
    const [first] = yield* claim()
    expect(yield* claim()).toBeUndefined()
    expect(yield* (yield* ReviewerActions).feedback(id, 1)).toBe(first.feedback)

    yield* adjust(LEASE_MILLIS)
    expect(yield* claim()).toEqual([first])
    expect(yield* afterRestart(claim())).toEqual([first])
    yield* (yield* Deliveries).acknowledge(first.receipt)
    expect(yield* afterRestart(claim())).toBeUndefined()
  }).pipe(onServer())
)

it.effect("an approval carries its note, and the feedback that was never collected", () =>
  Effect.gen(function* () {
    const { id } = yield* open({ collector: "plugin", conversation, mode: { ...PLAIN, gate: true } })
    yield* Effect.all([comment(id, "Too early."), click(id, "annotated")])
    yield* Effect.all([comment(id, "keep the old flag"), click(id, "approved")])
    expect(yield* claim()).toMatchObject([
      { decision: "approved", message: expect.stringMatching(/^# Approved with Notes.*Too early.*keep the old flag/s) }
    ])
  }).pipe(onServer())
)
