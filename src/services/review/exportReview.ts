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
  const onSecrets = yield* Effect.filter(threads, ({ anchor, place }) =>
    anchor && place
      ? Effect.zipWith(
          source.isSecret(review, anchor.path),
          contents.text(review.id, place.hash),
          (isSecret, text) => isSecret || holdsPrivateKey(text)
        )
      : Effect.succeed(false)
  )
  const blocks = reviewBlocks(review, threads, new Set(onSecrets.flatMap(({ anchor }) => anchor?.path ?? [])))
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
