import { randomUUID } from "node:crypto"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Comment } from "../../src/domain/review/comment.ts"
import type { Decision } from "../../src/domain/review/events.ts"
import { PLAIN, type Request } from "../../src/domain/review/request.ts"
import type { ReviewId } from "../../src/domain/text/ids.ts"
import { ReviewLayer } from "../../src/hosts/server/layer.ts"
import { DataDir } from "../../src/services/DataDir.ts"
import { Intake } from "../../src/services/review/Intake.ts"
import { ReviewerActions } from "../../src/services/review/ReviewerActions.ts"
import { loadFiles } from "../../src/services/sources/documents/material.ts"
import { ContentStore } from "../../src/services/store/ContentStore.ts"
import { Reviews } from "../../src/services/store/Reviews.ts"
import { PLAN } from "../support/commands.ts"
import { type Files, memoryFileSystem } from "./memoryFileSystem.ts"

const Server = Layer.provide(ReviewLayer, Layer.succeed(DataDir, "/data"))

/** Runs with the server's services on an in-memory disk, which holds `/project/plan.md` and `/data`. */
export const onServer = (files: Files = {}) =>
  Effect.provide(Layer.provideMerge(Server, memoryFileSystem({ "/project/plan.md": PLAN["plan.md"], ...files })))

/** Runs with new services on the same disk, as after a crash. */
export const afterRestart = Effect.provide(Layer.fresh(Server))

export const open = Effect.fn(function* (request: Partial<Request> = {}, paths = ["/project/plan.md"]) {
  const material = yield* loadFiles(paths, { markdownExtensions: [], convertHtml: false })
  return yield* (yield* Intake).open({
    ...material,
    request: { id: randomUUID(), mode: PLAIN, collector: "command", prompts: {}, hostNames: [], ...request }
  })
})

export const stored = (id: ReviewId) => Effect.flatMap(Reviews, (reviews) => reviews.get(id))

/** Saves a comment: on `quote` where it first stands after `after`, or else a general one. */
export const comment = Effect.fn(function* (
  id: ReviewId,
  body: string,
  {
    quote,
    after = "",
    document = 0,
    kind,
    weight
  }: { quote?: string; after?: string; document?: number } & Partial<Pick<Comment, "kind" | "weight">> = {}
) {
  const { path, hash } = (yield* stored(id)).documents[document]
  const text = yield* (yield* ContentStore).text(id, hash)
  const start = text.indexOf(quote ?? "", text.indexOf(after) + after.length)
  const anchor = quote ? { type: "text" as const, path, hash, start, end: start + quote.length, quote } : undefined
  const made = { key: randomUUID(), kind: kind ?? (anchor ? "comment" : "general"), body, weight, anchor }
  return yield* (yield* ReviewerActions).edit(id, { type: "saved", comment: made })
})

export const click = Effect.fn(function* (id: ReviewId, decision: Decision, despite?: ReadonlyArray<string>) {
  const { request, revision, verdicts } = yield* stored(id)
  return yield* (yield* ReviewerActions).decide(id, {
    decision,
    despite,
    request: request.id,
    revision,
    verdicts: verdicts.length
  })
})
