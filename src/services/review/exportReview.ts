import * as Effect from "effect/Effect"
import type { ExportFormat } from "../../domain/export/blocks.ts"
import { asMarkdown } from "../../domain/export/markdown.ts"
import { reviewBlocks } from "../../domain/export/reviewBlocks.ts"
import { assetTypeOf } from "../../domain/protocol/serving.ts"
import type { Review } from "../../domain/review/review.ts"
import { holdsPrivateKey } from "../../domain/targets/secrets.ts"
import { Sources } from "../sources/Sources.ts"
import { ContentStore } from "../store/ContentStore.ts"
import { AnchorLocator } from "./AnchorLocator.ts"

/** A whole review as one text, from the store alone, so that it can be handed on after its files are gone. */
export const exportReview = Effect.fn("exportReview")(function* (review: Review, format: ExportFormat) {
  const contents = yield* ContentStore
  const source = (yield* Sources).of(review)
  const sent = review.threads.filter(({ status }) => status === "sent")
  const threads = yield* (yield* AnchorLocator).placeWithLandmarks(review, sent)
  const quoted = [
    ...threads.flatMap(({ anchor, place }) => (anchor && place ? { path: anchor.path, hash: place.hash } : [])),
    ...review.fixes.map(({ splice }) => ({ path: splice.path, hash: splice.from }))
  ]
  const secrets = yield* Effect.filter(
    new Map(quoted.map((text) => [text.path + text.hash, text])).values(),
    ({ path, hash }) =>
      Effect.zipWith(
        source.isSecret(review, path),
        contents.text(review.id, hash),
        (isSecret, text) => isSecret || holdsPrivateKey(text)
      )
  )
  const blocks = reviewBlocks(review, threads, new Set(secrets.map(({ path }) => path)))
  if (format === "markdown") return asMarkdown(blocks)

  const embedded = (name: string) =>
    Effect.map(
      contents.bytes(review.id, name),
      (bytes) => [name, `data:${assetTypeOf(name)};base64,${Buffer.from(bytes).toString("base64")}`] as const
    )
  const pictures = yield* Effect.allSuccesses(
    blocks.flatMap(({ type, text }) => (type === "picture" ? [embedded(text)] : []))
  )
  const { asHtml } = yield* Effect.promise(() => import("../../domain/export/html.lazy.ts"))
  return asHtml(blocks, new Map(pictures))
})
