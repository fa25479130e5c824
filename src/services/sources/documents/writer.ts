import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { NotWritten } from "../../../domain/errors/fix.ts"
import { documentAt, type Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { kindOf } from "../../../domain/review/subjectKinds.ts"
import type { SourceWriter } from "../ReviewSource.ts"
import { DocumentChanges } from "./DocumentChanges.ts"

/** Lets the person write the files that were named for review, and none that a link or a page only leads to. */
export const makeDocumentWriter = Effect.gen(function* () {
  const fs = yield* FileSystem
  const { join, sep } = yield* Path
  const disk = yield* DocumentChanges

  const isTarget = ({ subject: { files, target } }: Review, { path, openedAs }: Document): boolean =>
    files?.folder === undefined ? [target].flat().includes(openedAs ?? path) : path.startsWith(join(files.folder, sep))

  const isOwn = (review: Review, document: Document): boolean =>
    document.onDisk && !document.assetOf && !document.convertedFrom && isTarget(review, document)

  return {
    readOnly: (review) =>
      Effect.succeed(
        kindOf(review.subject).hasOwnFiles
          ? review.documents.flatMap((document) => (isOwn(review, document) ? [] : document.path))
          : "all"
      ),
    held: (review, path) => Effect.succeed(documentAt(review, path)?.hash),
    locate: Effect.fn("documentWriter.locate")(function* (review, path) {
      const document = documentAt(review, path) ?? (yield* new NotWritten({ path, reason: "notTarget" }))
      const leadsTo = yield* Effect.orElseSucceed(fs.realPath(document.openedAs ?? path), () => undefined)
      if (leadsTo !== path) return yield* new NotWritten({ path, reason: "changed" })
      return { file: path, isHtml: document.format === "html" }
    }),
    takeInOwn: Effect.fn("documentWriter.takeInOwn")(function* (review, path, text) {
      const document = documentAt(review, path)
      if (!document) return []
      const events = yield* disk.takeIn(review, [{ path, content: { ...document, text } }])
      return events.map((event) => (event.type === "read" ? { ...event, isSameRevision: true } : event))
    })
  } satisfies SourceWriter as SourceWriter
})
