import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Effect from "effect/Effect"
import { Scope, Side, ViewedMark } from "../../domain/diff/model.ts"
import { changesOf, firstFiles, type StoredFile } from "../../domain/diff/snapshot.ts"
import type { DiffBoot, Patches, Showing } from "../../domain/protocol/diffCalls.ts"
import type { Review } from "../../domain/review/review.ts"
import { diffViewOf } from "../../domain/revisions/looks.ts"
import * as Schema from "../../domain/Schema.ts"
import { Hash } from "../../domain/text/ids.ts"
import { DiffChanges } from "../../services/sources/diff/DiffChanges.ts"
import { RevisionDiffs } from "../../services/sources/diff/RevisionDiffs.ts"
import { DiffStore } from "../../services/store/DiffStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { pageCall } from "./linkRoute.ts"
import { viewOf } from "./pageCalls.ts"

const Revision = Schema.Int.pipe(Schema.positive())

const showingWith = <Fields extends Schema.Struct.Fields>(fields: Fields) =>
  Schema.Union(Schema.Struct({ snapshot: Hash, ...fields }), Schema.Struct({ from: Revision, to: Revision, ...fields }))

const shown = Effect.fn(function* (review: Review, showing: Showing) {
  return "snapshot" in showing
    ? yield* (yield* DiffStore).get(review.id, showing.snapshot)
    : yield* (yield* RevisionDiffs).between(review, showing)
})

const patchesOf = (files: ReadonlyArray<StoredFile>): Patches =>
  Object.fromEntries(files.map(({ path, patch }) => [path, patch]))

export const diffBoot = Effect.fn(function* (review: Review) {
  const diff = diffViewOf(review)
  const snapshot = diff && (yield* shown(review, diff.since ? { from: diff.since, to: review.revision } : diff))
  return snapshot && ({ changes: changesOf(snapshot), patches: patchesOf(firstFiles(snapshot)) } satisfies DiffBoot)
})

/** What a code review's page calls. `DiffCalls` in the domain gives the page the same list as types. */
export const diffCalls = HttpRouter.concatAll(
  pageCall("changes", showingWith({}), (review, showing) => Effect.map(shown(review, showing), changesOf)),
  pageCall("patches", showingWith({ paths: Schema.Array(Schema.String) }), (review, input) => {
    const wanted = new Set(input.paths)
    return Effect.map(shown(review, input), ({ files }) => patchesOf(files.filter(({ path }) => wanted.has(path))))
  }),
  pageCall("secret", Schema.Struct({ path: Schema.String, version: Schema.String }), (review, file) =>
    Effect.flatMap(DiffChanges, (worktree) => worktree.secretLines(review, file))
  ),
  pageCall("side", showingWith({ path: Schema.String, side: Side }), (review, input) =>
    Effect.gen(function* () {
      return "snapshot" in input
        ? yield* (yield* DiffStore).side(review.id, input.snapshot, input.path, input.side)
        : yield* (yield* RevisionDiffs).side(review, input, input.path, input.side)
    })
  ),
  pageCall("viewed", ViewedMark, ({ id }, mark) =>
    Effect.flatMap(Reviews, (reviews) => reviews.update(id, () => Effect.succeed([{ type: "viewed", ...mark }]))).pipe(
      Effect.flatMap(viewOf)
    )
  ),
  pageCall(
    "scope",
    Scope,
    Effect.fn(function* ({ id }: Review, scope: Scope) {
      const worktree = yield* DiffChanges
      return yield* viewOf(yield* (yield* Reviews).update(id, (review) => worktree.rescoping(review, scope)))
    })
  ),
  pageCall("choices", Schema.Struct({}), (review) =>
    Effect.flatMap(DiffChanges, (worktree) => worktree.choices(review))
  )
)
