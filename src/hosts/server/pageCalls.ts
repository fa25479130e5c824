import * as HttpRouter from "@effect/platform/HttpRouter"
import { HttpServerRequest } from "@effect/platform/HttpServerRequest"
import * as Effect from "effect/Effect"
import type { Layer } from "effect/Layer"
import { changesOf, patchesOf } from "../../domain/diff/snapshot.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import { PAGE_CALLS, type PageCall, type Payload, type Result } from "../../domain/protocol/pageCalls.ts"
import type { Review } from "../../domain/review/review.ts"
import { AskAnswers } from "../../services/ask/AskAnswers.ts"
import { questionId, SideQuestions } from "../../services/ask/SideQuestions.ts"
import { ProjectFiles } from "../../services/project/ProjectFiles.ts"
import { PullPosts } from "../../services/pulls/PullPosts.ts"
import { PullThreads } from "../../services/pulls/PullThreads.ts"
import { exportReview } from "../../services/review/exportReview.ts"
import { PlacedThreads } from "../../services/review/PlacedThreads.ts"
import { PlanViews } from "../../services/review/PlanViews.ts"
import { diskState, viewOf } from "../../services/review/pageViews.ts"
import { QuickFixes } from "../../services/review/QuickFixes.ts"
import { ReviewerActions } from "../../services/review/ReviewerActions.ts"
import { DiffChanges } from "../../services/sources/diff/DiffChanges.ts"
import { RevisionDiffs } from "../../services/sources/diff/RevisionDiffs.ts"
import { FramedPages } from "../../services/sources/documents/FramedPages.ts"
import { Inventories } from "../../services/sources/documents/Inventories.ts"
import { ReviewFiles } from "../../services/sources/documents/ReviewFiles.ts"
import { Sources } from "../../services/sources/Sources.ts"
import { ContentStore } from "../../services/store/ContentStore.ts"
import { PreferenceStore } from "../../services/store/PreferenceStore.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { AppProxies } from "./AppProxies.ts"
import { frameAt } from "./frameRoutes.ts"
import { linkRoute, type Refused } from "./guards.ts"
import { bodyAs, json } from "./http.ts"
import type { ServerLayer } from "./layer.ts"

const MOST_MEGABYTES = 20

type Handler<Name extends PageCall> = (
  review: Review,
  input: Payload<Name>
) => Effect.Effect<Result<Name>, Failure | Refused, Layer.Success<typeof ServerLayer>>

type Handlers = { readonly [Name in PageCall]: Handler<Name> }

const handlers = Effect.gen(function* () {
  const reviews = yield* Reviews
  const contents = yield* ContentStore
  const preferences = yield* PreferenceStore
  const sources = yield* Sources
  const reviewer = yield* ReviewerActions
  const fixes = yield* QuickFixes
  const inventories = yield* Inventories
  const files = yield* ReviewFiles
  const pages = yield* FramedPages
  const proxies = yield* AppProxies
  const diffs = yield* RevisionDiffs
  const diffChanges = yield* DiffChanges
  const project = yield* ProjectFiles
  const plans = yield* PlanViews
  const pullThreads = yield* PullThreads
  const posts = yield* PullPosts
  const questions = yield* SideQuestions
  const answers = yield* AskAnswers
  const { host = "" } = (yield* HttpServerRequest).headers
  const placedThreads = yield* PlacedThreads
  const asView = Effect.flatMap((review: Review) => viewOf(review))
  return {
    edit: ({ id }, { since, ...edit }) => Effect.flatMap(reviewer.edit(id, edit), (review) => viewOf(review, since)),
    decide: ({ id }, click) => asView(reviewer.decide(id, click)),
    settle: ({ id }, settlement) => asView(reviewer.settle(id, settlement)),
    markRead: ({ id }, { keys }) => asView(reviewer.markRead(id, keys)),
    applyFix: ({ id }, click) => asView(fixes.apply(id, click)),
    undoFix: ({ id }, click) => asView(fixes.undo(id, click)),
    refresh: ({ id }) => asView(sources.catchUp(id, "full")),
    feedback: ({ id }, { revision }) => reviewer.feedback(id, revision),
    export: (review, { format }) => exportReview(review, format),
    disk: diskState,
    text: ({ id }, { hash }) => contents.text(id, hash),
    attach: ({ id }, { name, base64 }) => contents.putAs(id, name, Buffer.from(base64, "base64")),
    picture: (review, spot) => sources.of(review).picture(review, spot),
    preferences: (_, changes) => preferences.change(changes),

    listing: ({ subject }) => inventories.listing(subject),
    document: Effect.fn(function* (review, wanted) {
      const path = yield* "listed" in wanted
        ? files.inFolder(review, wanted.listed)
        : files.referredTo(review, wanted.from, wanted.reference)
      return { path, view: yield* asView(files.include(review.id, path)) }
    }),
    frame: (review, { path, remote }) => Effect.map(frameAt(review, path, remote), pages.addressOf),
    unshown: (review, { hash }) => pages.unshown(review, hash),
    app: (review) => proxies.originFor(review, host),

    changes: (review, showing) => Effect.map(diffs.shown(review, showing), changesOf),
    patches: (review, input) => {
      const wanted = new Set(input.paths)
      return Effect.map(diffs.shown(review, input), ({ files }) =>
        patchesOf(files.filter(({ path }) => wanted.has(path)))
      )
    },
    secret: (review, file) =>
      Effect.zipLeft(
        diffChanges.secretLines(review, file),
        Effect.flatMap(reviews.get(review.id), placedThreads.forget)
      ),
    side: (review, input) => diffs.side(review, input, input.path, input.side),
    viewed: ({ id }, mark) => asView(reviews.update(id, () => Effect.succeed([{ type: "viewed", ...mark }]))),
    scope: ({ id }, scope) => asView(reviews.update(id, (review) => diffChanges.switchTo(review, scope))),
    step: ({ id }, { run }) => asView(reviews.update(id, (review) => diffChanges.step(review, run))),
    uncovered: (review) => Effect.map(reviewer.uncovered(review), (found) => found ?? null),
    choices: diffChanges.choices,
    plan: plans.of,
    choosePlan: ({ id }, { choice }) => asView(plans.choose(id, choice)),

    pullThreads: pullThreads.shown,
    previewPost: ({ id }, seen) => posts.preview(id, seen),
    post: ({ id }, seen) => asView(posts.post(id, seen)),

    projectFiles: project.list,
    projectText: (review, { path }) => project.text(review, path),
    lineCounts: (review, { paths }) => project.lineCounts(review, paths),
    code: (review, { path }) => project.open(review, path),
    occurrences: (review, { word }) => project.occurrences(review, word),

    answerers: questions.answerers,
    ask: questions.ask,
    answer: (review, known) => answers.read(questionId(review, known.key), known),
    cancel: (review, { key }) => answers.cancel(questionId(review, key))
  } satisfies Handlers as Handlers
})

const route = <Name extends PageCall>(name: Name) =>
  linkRoute(
    "POST",
    `api/${name}`,
    Effect.fn(function* (review) {
      const input = yield* bodyAs(PAGE_CALLS[name].input, MOST_MEGABYTES)
      return json(JSON.stringify({ ok: (yield* (yield* handlers)[name](review, input)) ?? null }))
    })
  )

/** What the page calls: JSON in, and `{ok}` or `{error, message}` out. */
export const pageCalls = HttpRouter.concatAll(...(Object.keys(PAGE_CALLS) as Array<PageCall>).map(route))
