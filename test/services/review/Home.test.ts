import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { adjust } from "effect/TestClock"
import { inTurn } from "../../../src/domain/review/queue.ts"
import { GATE } from "../../../src/domain/review/request.ts"
import { Home } from "../../../src/services/review/Home.ts"
import { Reviews } from "../../../src/services/store/Reviews.ts"
import { click, comment, onServer, open } from "../../layers/reviews.ts"

const entries = Effect.flatMap(Home, ({ list }) => Effect.map(list, (found) => found.entries))

const collect = (id, n) =>
  Effect.flatMap(Reviews, ({ update }) => update(id, () => Effect.succeed([{ type: "collected", verdicts: [n] }])))

it.effect("a review passes from turn to turn, and ends by itself after a week", () =>
  Effect.gen(function* () {
    const turnAfter = (step) => Effect.map(Effect.zipRight(step, entries), (all) => all.at(-1).turn)
    const { id } = yield* open({ mode: GATE })
    expect(yield* turnAfter(adjust("1 hour"))).toBe("person")
    expect(yield* turnAfter(comment(id, "Words"))).toBe("person")
    expect(yield* turnAfter(click(id, "annotated"))).toBe("uncollected")
    expect(yield* turnAfter(collect(id, 1))).toBe("agent")
    expect(yield* turnAfter(open({ mode: GATE }))).toBe("person")
    expect(yield* turnAfter(click(id, "approved"))).toBe("uncollected")
    expect(yield* turnAfter(collect(id, 2))).toBe("done")
    expect(yield* turnAfter(open())).toBe("person")
    expect(yield* turnAfter(adjust("8 days"))).toBe("done")
  }).pipe(onServer())
)

it.effect("asking again keeps a review's place, a new round does not, and only what changed is read again", () =>
  Effect.gen(function* () {
    const queue = Effect.map(entries, (all) => inTurn(all, "person"))
    const later = (step) => Effect.zipRight(adjust("1 minute"), step)
    const first = yield* open()
    const second = yield* later(open({}, ["/project/b.md"]))
    const [, before] = yield* queue
    yield* later(open())
    expect((yield* queue).map(({ id }) => id)).toEqual([first.id, second.id])
    expect((yield* queue)[1]).toBe(before)

    yield* Effect.all([comment(first.id, "Words"), click(first.id, "annotated"), collect(first.id, 2), later(open())])
    expect((yield* queue).map(({ id }) => id)).toEqual([second.id, first.id])
    expect(yield* (yield* Home).sizes([second.id])).toEqual(["2 lines"])
    yield* (yield* Reviews).remove(second.id)
    expect((yield* queue).map(({ id }) => id)).toEqual([first.id])
  }).pipe(onServer({ "/project/b.md": "One\nTwo\n" }))
)
