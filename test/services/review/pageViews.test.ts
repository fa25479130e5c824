import { FileSystem } from "@effect/platform/FileSystem"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import { adjust } from "effect/TestClock"
import type { Edit, ReviewView, ViewUpdate } from "../../../src/domain/protocol/pageProtocol.ts"
import { updated } from "../../../src/domain/protocol/viewChanges.ts"
import { viewOf } from "../../../src/services/review/pageViews.ts"
import { ReviewerActions } from "../../../src/services/review/ReviewerActions.ts"
import { afterRestart, click, comment, onServer, open, stored } from "../../layers/reviews.ts"

const TEXT = "# Voyage\n\nSail at dawn.\n\nMind the reef.\n"
const onVoyage = onServer({ "/project/plan.md": TEXT })

it.effect("sends a page only the comment that it lacks", () =>
  Effect.gen(function* () {
    const { id } = yield* open()
    for (const quote of ["Sail", "dawn", "reef"]) yield* comment(id, "Why?", { quote })
    const { sequence } = yield* viewOf(yield* stored(id))
    const { threads } = yield* viewOf(yield* comment(id, "How?", { quote: "Mind" }), sequence)
    expect(threads).toMatchObject([{ n: 4, body: "How?", place: { startLine: 5 } }])
  }).pipe(onVoyage)
)

it.effect.each([1, 2, 3])("brings a page to the whole view, however late its updates come (seed %i)", (seed) =>
  Effect.gen(function* () {
    let state = seed
    const below = (most: number): number => {
      state = (state * 48271) % 2147483647
      return state % most
    }
    const [fs, reviewer, { id }] = yield* Effect.all([FileSystem, ReviewerActions, open()])
    yield* comment(id, "First", { quote: "reef" })
    const [{ key: replyTo, anchor }] = (yield* click(id, "annotated")).threads
    // A new server gives tabs some time to come back before it answers a second opening.
    yield* adjust("1 minute")
    yield* open()
    let page: ReviewView = yield* viewOf(yield* stored(id))
    const sequences = [page.sequence]
    const late: Array<ViewUpdate> = []
    for (let step = 1; step <= 50; step++) {
      const n = below(8)
      const words = { key: `k${n}`, body: `Step ${step}` }
      const made =
        n < 4 ? { ...words, kind: "comment" as const, anchor } : { ...words, kind: "reply" as const, replyTo }
      const edits: ReadonlyArray<Edit> = [
        { type: "saved", comment: made },
        { type: "typed", comment: made },
        { type: "removed", key: made.key }
      ]
      if (step % 12 === 0)
        yield* Effect.zipRight(fs.writeFileString("/project/plan.md", "\n".repeat(step) + TEXT), open())
      else yield* reviewer.edit(id, edits[below(4) % 3])
      const review = yield* stored(id)
      const update = yield* viewOf(review, sequences[Math.max(0, sequences.length - 1 - below(3))])
      if (below(3) === 0) {
        late.push(update)
        continue
      }
      page = [...late.splice(0, below(2)), update, ...late.splice(0)].reduce<ReviewView>(updated, page)
      sequences.push(page.sequence)
      expect(page).toEqual(yield* step % 5 === 0 ? afterRestart(viewOf(review)) : viewOf(review))
    }
  }).pipe(onVoyage)
)
