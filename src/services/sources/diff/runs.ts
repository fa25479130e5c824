import * as Effect from "effect/Effect"
import { spanOf, stepsIn } from "../../../domain/diff/commits.ts"
import type { Run } from "../../../domain/diff/model.ts"
import { type Comparison, historyOf, type Snapshot, snapshotOf } from "../../../domain/diff/snapshot.ts"
import { OutOfDate, ReviewEnded } from "../../../domain/errors/review.ts"
import { pullAt, variablesFor } from "../../../domain/forge/pull.ts"
import { isConcluded } from "../../../domain/review/lifecycle.ts"
import type { Review } from "../../../domain/review/review.ts"
import { capitalised } from "../../../domain/text/text.ts"
import { sha256 } from "../../files.ts"
import { Forge } from "../../forge/Forge.ts"
import { Callers } from "../../store/Callers.ts"
import { DiffStore } from "../../store/DiffStore.ts"
import { Vcs } from "../../vcs/Vcs.ts"

/** Reads and shows the diff of some of a review's commits. */
export const makeRuns = Effect.gen(function* () {
  const vcs = yield* Vcs
  const forge = yield* Forge
  const callers = yield* Callers
  const store = yield* DiffStore

  /** Only what the review lists can be asked for. */
  const spanIn = (whole: Snapshot, run: Run) =>
    Effect.mapError(Effect.fromNullable(spanOf(whole, run)), () => new OutOfDate({ changed: "content" }))

  /** Nothing for a patch, whose commits are all in its stored diff. */
  const read = Effect.fn("runs.read")(function* (review: Review, run: Run) {
    const { id, subject } = review
    const { from, to, name, notices } = yield* spanIn(yield* store.inView(review), run)
    const compared = capitalised(name)
    const noting = (found: Comparison): Comparison => ({ ...found, notices: [...notices, ...found.notices] })
    if (subject.diff?.type === "git") {
      const { between } = yield* vcs.open(callers.checkout(id, subject.diff.root))
      return noting(yield* between(from, to, compared))
    }
    if (subject.diff?.type !== "pull") return undefined
    const pull = yield* pullAt(subject.diff.url)
    const ends = { from: from ?? `${run.first}~1`, to: run.last, compared }
    return noting(yield* forge.changesBetween(pull, variablesFor(pull, callers.variablesOf(id)), ends))
  })

  /** With no run, it goes back to the whole diff. */
  const step = Effect.fn("runs.step")(function* (review: Review, run: Run | undefined) {
    if (isConcluded(review)) return yield* new ReviewEnded({ id: review.id })
    if (!review.diff) return yield* new OutOfDate({ changed: "request" })
    if (!run) return review.diff.run ? [{ type: "stepped" as const }] : []
    const whole = yield* store.inView(review)
    const { name } = yield* spanIn(whole, run)
    const named = { first: run.first, last: run.last, name }
    const found = yield* read(review, run)
    const steps = stepsIn(whole, run)
    const part = found
      ? snapshotOf(found, sha256)
      : {
          compared: capitalised(name),
          notices: [],
          files: whole.files.filter(({ commit = "" }) => steps.includes(commit))
        }
    const snapshot = yield* store.put(review.id, { ...part, ...historyOf(whole), run: named }, review.diff.snapshot)
    return [{ type: "stepped" as const, run: { ...named, snapshot } }]
  })

  return { step, read }
})
