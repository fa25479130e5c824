import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { OutsideReview } from "../../../domain/errors/review.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import { REPOSITORY_MARKS } from "../../../domain/project/files.ts"
import { isConcluded } from "../../../domain/review/lifecycle.ts"
import { documentAt, type Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { isListed } from "../../../domain/targets/fileTypes.ts"
import { readingFrom } from "../../files.ts"
import { remembered } from "../../remembered.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { Reviews } from "../../store/Reviews.ts"
import { work } from "../../work/work.ts"
import { Assets } from "./Assets.ts"
import { DocumentChanges } from "./DocumentChanges.ts"
import { DocumentReader } from "./DocumentReader.ts"
import { Inventories } from "./Inventories.ts"

const MOST_REFERENCE_CHARACTERS = 1_000_000

/** Decides which files belong to a review, by their real paths. Nothing else is ever served. */
export class ReviewFiles extends Effect.Service<ReviewFiles>()("ReviewFiles", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const reviews = yield* Reviews
    const contents = yield* ContentStore
    const reader = yield* DocumentReader
    const assets = yield* Assets
    const inventories = yield* Inventories
    const changes = yield* DocumentChanges

    const referencesIn = yield* remembered(
      MOST_REFERENCE_CHARACTERS,
      Effect.fn("ReviewFiles.referencesIn")(function* (id: Review["id"], hash: string, format: Document["format"]) {
        return new Set(yield* work(format === "html" ? "links" : "references", yield* contents.text(id, hash)))
      }),
      (references) => [...references].reduce((sum, { length }) => sum + length, 1000)
    )

    /** The real path of a file that one of the review's documents refers to. */
    const referredTo = Effect.fn("ReviewFiles.referredTo")(function* (review: Review, from: string, reference: string) {
      const document = documentAt(review, from)
      const isReferred =
        document?.onDisk && (yield* referencesIn(review.id, document.hash, document.format)).has(reference)
      const file = isReferred ? yield* assets.fileFor(review, from, reference) : undefined
      return file ?? (yield* new OutsideReview({ reference }))
    })

    const inFolder = Effect.fn("ReviewFiles.inFolder")(function* ({ subject: { files } }: Review, relative: string) {
      const outside = new OutsideReview({ reference: relative })
      if (files?.folder === undefined) return yield* outside
      const wanted = path.join(files.folder, relative)
      const file = yield* fs.realPath(wanted).pipe(readingFrom(wanted))
      const isInside =
        file === wanted && !relative.split(/[\\/]/).some((name) => name === ".." || REPOSITORY_MARKS.includes(name))
      return isInside && isListed(path.basename(file), files.markdownExtensions) ? file : yield* outside
    })

    /** What has become of a file of the folder since it was offered. Most are as they were, which one look tells. */
    const changesTo = Effect.fn("ReviewFiles.changesTo")(function* (review: Review, file: string) {
      if (review.subject.files?.folder === undefined || (yield* inventories.isAsOffered(review, file))) return []
      return (yield* changes.of(review)).filter((change) => change.path === file)
    })

    /** Makes a file one of the review's documents, if it is not yet. Opening one does not hide that it has changed. */
    const include = (id: Review["id"], file: string) =>
      reviews.update(
        id,
        Effect.fn(function* (review) {
          if (documentAt(review, file) || !review.subject.files) return []
          const given = [yield* reader.read(file, review.subject.files)]
          const changed = yield* changesTo(review, file)
          if (changed.length > 0 && isConcluded(review))
            return yield* new Unreadable({ path: file, reason: "it changed after this review ended" })
          return yield* changes.takeIn(review, changed, { given })
        })
      )

    return { referredTo, inFolder, include }
  })
}) {}
