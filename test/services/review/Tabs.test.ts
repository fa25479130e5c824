import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { adjust } from "effect/TestClock"
import { PLAIN } from "../../../src/domain/review/request.ts"
import { Tabs } from "../../../src/services/review/Tabs.ts"
import { click, comment, onServer, open, stored } from "../../layers/reviews.ts"

const GATE = { mode: { ...PLAIN, gate: true } }

const verdictsAfter = (duration, id) => Effect.map(Effect.zipRight(adjust(duration), stored(id)), (now) => now.verdicts)

it.effect("only the last tab's closing dismisses, after 30 seconds, and the drafts stay", () =>
  Effect.gen(function* () {
    const tabs = yield* Tabs
    const { id } = yield* open(GATE)
    yield* Effect.all([tabs.opened(id), tabs.opened(id), comment(id, "Draft"), tabs.gone(id, "closed")])
    expect(yield* verdictsAfter("1 minute", id)).toEqual([])

    const reload = Effect.all([tabs.gone(id, "closed"), adjust("2 seconds"), tabs.opened(id)])
    yield* reload
    expect(yield* verdictsAfter("1 minute", id)).toEqual([])

    yield* tabs.gone(id, "closed")
    expect(yield* verdictsAfter("29 seconds", id)).toEqual([])
    expect(yield* verdictsAfter("1 second", id)).toMatchObject([{ decision: "dismissed", by: "closed-tab" }])
    expect((yield* stored(id)).threads).toMatchObject([{ body: "Draft", status: "draft" }])
  }).pipe(onServer())
)

it.effect.each([
  ["a lost connection", GATE, "lost"],
  ["a hook", { mode: { ...GATE.mode, output: "hook" } }, "closed"],
  ["--no-wait", { ...GATE, collector: "wait" }, "closed"]
] as const)("nothing is dismissed, and a late verdict counts: %j", ([, request, how]) =>
  Effect.gen(function* () {
    const tabs = yield* Tabs
    const { id } = yield* open(request)
    yield* Effect.all([tabs.opened(id), tabs.gone(id, how)])
    expect(yield* verdictsAfter("1 day", id)).toEqual([])
    expect((yield* click(id, "approved")).verdicts).toMatchObject([{ decision: "approved", by: "person" }])
  }).pipe(onServer())
)

it.effect("leaving a review for the home dismisses nothing, whichever the server hears of first", () =>
  Effect.gen(function* () {
    const tabs = yield* Tabs
    const { id } = yield* open(GATE)
    const leave = Effect.all([tabs.opened(id), tabs.gone(id, "closed")])
    yield* Effect.scoped(Effect.all([leave, adjust("1 second"), tabs.showingHome]))
    yield* Effect.scoped(Effect.all([tabs.showingHome, leave]))
    expect(yield* verdictsAfter("1 minute", id)).toEqual([])
    yield* leave
    expect(yield* verdictsAfter("1 minute", id)).toMatchObject([{ by: "closed-tab" }])
  }).pipe(onServer())
)

it.effect("a tab that closed does not dismiss the request that came after it", () =>
  Effect.gen(function* () {
    const tabs = yield* Tabs
    const { id } = yield* open()
    yield* Effect.all([tabs.opened(id), tabs.gone(id, "closed"), adjust("10 seconds"), open()])
    expect(yield* verdictsAfter("1 minute", id)).toMatchObject([{ by: "newer-request" }])
  }).pipe(onServer())
)

it.effect("the same thing an hour later is the same review in the same tab, and nothing was rejected", () =>
  Effect.gen(function* () {
    const { id, pagePath } = yield* open(GATE)
    yield* (yield* Tabs).opened(id)
    expect(yield* verdictsAfter("1 hour", id)).toEqual([])
    expect(yield* open(GATE)).toMatchObject({ id, pagePath, hasTab: true, waiting: undefined })
    expect((yield* stored(id)).verdicts).toMatchObject([{ decision: "dismissed", by: "newer-request" }])
  }).pipe(onServer())
)

it.effect.each([
  ["6 days", false, true],
  ["8 days", false, false],
  ["8 days", true, true]
] as const)("[idle time, has a draft, is continued]: %j", ([idle, hasDraft, isContinued]) =>
  Effect.gen(function* () {
    const { id } = yield* open()
    if (hasDraft) yield* comment(id, "Draft")
    yield* adjust(idle)
    expect((yield* open()).id === id).toBe(isContinued)
  }).pipe(onServer())
)
