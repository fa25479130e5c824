import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { OutsideReview } from "../../../domain/errors/review.ts"
import { TooLarge, Unreadable } from "../../../domain/errors/target.ts"
import type { PictureSpot } from "../../../domain/protocol/pageCalls.ts"
import { documentAt, type Review } from "../../../domain/review/review.ts"
import { MEGABYTE, maxMegabytes } from "../../../domain/targets/fileTypes.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { Directory } from "../../Directory.ts"
import { readingFrom } from "../../files.ts"
import { remembered } from "../../remembered.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { Inventories } from "./Inventories.ts"
import { ReviewFiles } from "./ReviewFiles.ts"

const EMBEDDED = /^data:image\//i

/** Gives a function that stores a picture of a review of documents: one that is a document, or is shown in one. */
export const makeDocumentPictures = Effect.gen(function* () {
  const fs = yield* FileSystem
  const directory = yield* Directory
  const contents = yield* ContentStore
  const inventories = yield* Inventories
  const files = yield* ReviewFiles

  const stored = yield* remembered(200, (id: ReviewId, file: string, _stamp: string) =>
    Effect.flatMap(fs.readFile(file).pipe(readingFrom(file)), (bytes) => contents.putPicture(id, bytes, file))
  )

  const embedded = Effect.fn("documentPictures.embedded")(function* (id: ReviewId, path: string, address: string) {
    const bytes = yield* Effect.tryPromise({
      try: async () => new Uint8Array(await (await fetch(address)).arrayBuffer()),
      catch: () => new Unreadable({ path, reason: "a picture that is embedded in it is damaged" })
    })
    return yield* contents.putPicture(id, bytes, path)
  })

  return Effect.fn("documentPictures.at")(function* (review: Review, { path, reference }: PictureSpot) {
    if (reference === undefined) {
      const document = documentAt(review, path)
      if (document?.format !== "picture") return yield* new OutsideReview({ reference: path })
      return yield* contents.text(review.id, document.hash)
    }
    if (EMBEDDED.test(reference)) return yield* embedded(review.id, path, reference)
    const file = yield* files.referredTo(review, path, reference)
    const { size = 0, stamp = "" } = directory.facts(file) ?? {}
    const megabytes = maxMegabytes("picture")
    if (size > megabytes * MEGABYTE) return yield* new TooLarge({ path: file, megabytes })
    // The page may still show what the file held before.
    if (!(yield* inventories.isAsOffered(review, file)))
      return yield* new Unreadable({ path: file, reason: "it is no longer as it is shown. Take in the change first" })
    return yield* stored(review.id, file, stamp)
  })
})
