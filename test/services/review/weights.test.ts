import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { consequencesOf } from "../../../src/domain/feedback/consequences.ts"
import { latestAnswer } from "../../../src/domain/feedback/delivery.ts"
import { verdictMessage } from "../../../src/domain/feedback/verdictMessage.ts"
import { GATE } from "../../../src/domain/review/request.ts"
import { AgentActions } from "../../../src/services/review/AgentActions.ts"
import { Deliveries } from "../../../src/services/review/Deliveries.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { click, comment, onServer, open, stored } from "../../layers/reviews.ts"

/** Gives a verdict, and collects what the agent is told. */
const told = Effect.fn(function* (...verdict: Parameters<typeof click>) {
  const delivery = latestAnswer(yield* click(...verdict))
  yield* (yield* Deliveries).acknowledge(delivery.receipt)
  return delivery.message
})

const withWeights = Effect.gen(function* () {
  const { id } = yield* open({ mode: GATE })
  yield* comment(id, "Must", { weight: "blocking" })
  yield* comment(id, "Why?", { weight: "question" })
  yield* comment(id, "Might", { weight: "nit" })
  const { threads } = yield* comment(id, "Plain")
  return { id, keys: threads.map(({ key }) => key), feedback: yield* told(id, "annotated") }
})

it.effect("the feedback says what each weight asks, and the agent's threads carry it", () =>
  Effect.gen(function* () {
    const { id, keys, feedback } = yield* withWeights
    expect(feedback).toMatch(/Blocking: .*before the person will approve.\n\n> Must/)
    expect(feedback).toMatch(/Question: answer it .*no edit.*\n\n> Why\?/)
    expect(feedback).toMatch(/Nit: .*optional.*\n\n> Might/)
    expect(feedback).toContain("## 4. General comment\n\n> Plain")

    const weights = Effect.map((yield* AgentActions).threads(id), (all) => all.map(({ weight }) => weight))
    const reply = { key: "r", kind: "reply", body: "Now it matters", weight: "blocking", replyTo: keys[2] } as const
    yield* (yield* ReviewerActions).edit(id, { type: "saved", comment: reply })
    expect(yield* weights, "a draft is not the agent's to see").toEqual(["blocking", "question", "nit", undefined])
    expect(yield* told(id, "annotated")).toMatch(/Blocking: .*> Now it matters.*- Thread 1 \(blocking\)/s)
    expect(yield* weights).toEqual(["blocking", "question", "blocking", undefined])
  }).pipe(onServer())
)

it.effect.each(["approved", "annotated"] as const)("%s ends no review over a blocking thread unasked", (decision) =>
  Effect.gen(function* () {
    const { id, keys } = yield* withWeights
    expect(yield* Effect.flip(click(id, decision, keys.slice(1)))).toMatchObject({ changed: "blocking" })
    const message = yield* told(id, decision, keys.slice(0, 1))
    expect(message).toContain('- Thread 1 (blocking): general comment "Must"')
    expect(message).not.toContain("Thread 2")
  }).pipe(onServer())
)

it.effect("a half-typed blocking comment counts, and a resolved one does not", () =>
  Effect.gen(function* () {
    const { id, keys } = yield* withWeights
    const person = yield* ReviewerActions
    yield* person.settle(id, { key: keys[0], resolved: true })
    yield* person.edit(id, { type: "typed", comment: { key: "box", kind: "general", body: "Wai", weight: "blocking" } })
    expect(yield* Effect.flip(click(id, "approved"))).toMatchObject({ changed: "blocking" })
    yield* person.edit(id, { type: "discarded", key: "box" })
    expect(yield* told(id, "approved")).toBe("The user approved.")
  }).pipe(onServer())
)

it.effect("a code review's approval says that no changes are requested only when every thread is resolved", () =>
  Effect.gen(function* () {
    const { id, keys } = yield* withWeights
    const person = yield* ReviewerActions
    const approval = Effect.map(stored(id), (review) =>
      verdictMessage({ ...review, subject: { kind: "diff", title: "main" } }, "approved", "", {})
    )
    for (const key of keys.slice(0, 3)) yield* person.settle(id, { key, resolved: true })
    expect(yield* approval).toMatch(/approved the changes.*1 thread unresolved.*- Thread 4: general comment "Plain"$/s)
    expect(yield* approval).not.toContain("no changes requested")
    yield* person.settle(id, { key: keys[3], resolved: true })
    expect(yield* approval).toContain("no changes requested")
  }).pipe(onServer())
)

it.effect("the buttons quote the words that are sent, and own up where silence is a pass", () =>
  Effect.gen(function* () {
    const { id } = yield* open({ mode: GATE, prompts: { "annotate.approved": "Ship it." } })
    const { done, approve, close } = consequencesOf(yield* stored(id))
    expect(approve.detail).toContain("“Ship it.”")
    expect(done.detail).toContain("has no feedback")
    expect(close.detail).toContain("told nothing")
    const review = yield* stored(id)
    expect(
      consequencesOf({ ...review, request: { ...review.request, mode: { ...GATE, output: "hook" } } })
    ).toMatchObject({
      close: { gist: "lets it pass" },
      done: { gist: "lets it pass" }
    })
  }).pipe(onServer())
)
