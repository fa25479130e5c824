import * as HttpRouter from "@effect/platform/HttpRouter"
import * as Effect from "effect/Effect"
import {
  Click,
  type DiskState,
  DocumentWanted,
  EditCall,
  Preferences,
  Settlement
} from "../../domain/protocol/pageProtocol.ts"
import type { Review } from "../../domain/review/review.ts"
import * as Schema from "../../domain/Schema.ts"
import { Hash } from "../../domain/text/ids.ts"
import { PageViews } from "../../services/review/PageViews.ts"
import { ReviewerActions } from "../../services/review/ReviewerActions.ts"
import { Inventories } from "../../services/sources/documents/Inventories.ts"
import { ReviewFiles } from "../../services/sources/documents/ReviewFiles.ts"
import { DiskChanges } from "../../services/sources/Sources.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { pageCall } from "./linkRoute.ts"

const Nothing = Schema.Struct({})

export const viewOf = (review: Review) => Effect.flatMap(PageViews, (views) => views.of(review))

const asReviewer = <E>(act: (actions: ReviewerActions) => Effect.Effect<Review, E>) =>
  Effect.flatMap(Effect.flatMap(ReviewerActions, act), viewOf)

const diskState = Effect.fn(function* (review: Review, known: { readonly stamp: string }) {
  const disk = yield* DiskChanges
  const stamp = yield* disk.stamp(review)
  if (stamp === known.stamp) return undefined
  const changes = (yield* disk.noticed(review)).map((change) => ({
    path: change.path,
    what: "difference" in change ? change.difference.what : ("edited" as const),
    problem: "failure" in change ? change.failure.message : undefined
  }))
  return { stamp, changes } satisfies DiskState
})

const openDocument = Effect.fn(function* (review: Review, wanted: DocumentWanted) {
  const files = yield* ReviewFiles
  const path = yield* "listed" in wanted
    ? files.inFolder(review, wanted.listed)
    : files.referredTo(review, wanted.from, wanted.reference)
  return { path, view: yield* viewOf(yield* files.include(review.id, path)) }
})

/** What the page calls. `PageCalls` in the domain gives the page the same list as types. */
export const pageCalls = HttpRouter.concatAll(
  pageCall("edit", EditCall, ({ id }, edit) => asReviewer((actions) => actions.edit(id, edit))),
  pageCall("decide", Click, ({ id }, click) => asReviewer((actions) => actions.decide(id, click))),
  pageCall("settle", Settlement, ({ id }, settlement) => asReviewer((actions) => actions.settle(id, settlement))),
  pageCall("refresh", Nothing, ({ id }) => asReviewer((actions) => actions.refresh(id))),
  pageCall("feedback", Schema.Struct({ revision: Schema.Number }), ({ id }, { revision }) =>
    Effect.flatMap(ReviewerActions, (actions) => actions.feedback(id, revision))
  ),
  pageCall("disk", Schema.Struct({ stamp: Schema.String }), diskState),
  pageCall("text", Schema.Struct({ hash: Hash }), ({ id }, { hash }) =>
    Effect.flatMap(ContentStore, (contents) => contents.text(id, hash))
  ),
  pageCall("listing", Nothing, ({ subject }) => Effect.flatMap(Inventories, ({ listing }) => listing(subject))),
  pageCall("document", DocumentWanted, openDocument),
  pageCall("preferences", Preferences, (_, changes) =>
    Effect.flatMap(PreferenceStore, (store) => store.change(changes))
  )
)
