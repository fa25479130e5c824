import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { WITHHELD } from "../../../domain/ask/prompt.ts"
import { Unreadable } from "../../../domain/errors/target.ts"
import { isTaskBox } from "../../../domain/fixes/rules.ts"
import { trailAt } from "../../../domain/markdown/trail.ts"
import { documentAt, type Review } from "../../../domain/review/review.ts"
import type { Lineage } from "../../../domain/revisions/lineage.ts"
import { MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { hasSecretName, holdsPrivateKey } from "../../../domain/targets/secrets.ts"
import type { ReviewId } from "../../../domain/text/ids.ts"
import { lineStarts } from "../../../domain/text/lines.ts"
import { plural } from "../../../domain/text/text.ts"
import { remembered } from "../../remembered.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { work } from "../../work/work.ts"
import type { ReviewSource } from "../ReviewSource.ts"
import { DocumentChanges } from "./DocumentChanges.ts"
import { Inventories } from "./Inventories.ts"
import { makeDocumentPictures } from "./pictures.ts"
import { ReviewFiles } from "./ReviewFiles.ts"
import { makeDocumentWriter } from "./writer.ts"

// The page asks for a longer text, since putting it into the page takes several copies.
const LONGEST_EMBEDDED = 4 * MEGABYTE

const MOST_HEADINGS_HELD = 50_000
// An outline is made when a comment is saved, and has to last until Send.
const OUTLINE_KEPT_MILLIS = 20 * 60_000

const lineageOf = (review: Review, path: string): Lineage => {
  const present = documentAt(review, path)?.hash ?? null
  const texts = review.texts.filter((text) => text.path === path)
  const versions = [...texts, ...(present ? [] : [{ hash: null, revision: review.revision }])]
  return { path, present, versions: versions.map((text) => ({ ...text, origin: "", isWhole: true })) }
}

const isSecretFile = (review: Review, path: string): boolean =>
  documentAt(review, path)?.onDisk === true && hasSecretName(path)

/** Files and folders, and texts that were handed over, such as a plan or a message. */
export const makeDocumentSource = Effect.gen(function* () {
  const { dirname, join, relative } = yield* Path
  const contents = yield* ContentStore
  const inventories = yield* Inventories
  const disk = yield* DocumentChanges
  const files = yield* ReviewFiles

  const outlines = yield* remembered(
    MOST_HEADINGS_HELD,
    (id: ReviewId, hash: string) => Effect.flatMap(contents.text(id, hash), (text) => work("outline", text)),
    ({ length }) => 100 + length,
    OUTLINE_KEPT_MILLIS
  )

  return {
    begin: Effect.fn("documentsSource.begin")(function* (id, { subject, contents: given, readAt = Date.now() }) {
      const [documents, { inventory, afterwards }] = yield* Effect.all(
        [contents.putDocuments(id, given), inventories.begin(id, subject, readAt)],
        { concurrency: 2 }
      )
      return { events: [{ type: "read" as const, documents, inventory }], afterwards }
    }),
    resume: Effect.fn("documentsSource.resume")(function* (review, { subject, contents: given }) {
      const asked = { ...review, subject }
      return { subject, events: yield* disk.takeIn(asked, yield* disk.of(asked), { given, isAnew: true }) }
    }),

    changes: (review, look) => (look === "pageLoad" ? disk.inTexts(review) : disk.of(review)),
    stamp: (review) => Effect.map(disk.stamp(review), (stamp) => `${review.revision} ${stamp}`),
    takeIn: disk.takeIn,
    writer: yield* makeDocumentWriter,

    paths: ({ documents }) => Effect.succeed(documents.flatMap(({ path, assetOf }) => (assetOf ? [] : path))),
    size: Effect.fn("documentsSource.size")(function* (review) {
      const { files, assets } = yield* inventories.of(review)
      const used = new Set(Object.values(assets).flat())
      const offered = new Set([...review.documents.map(({ path }) => path), ...Object.keys(files)])
      const count = [...offered].filter((path) => !used.has(path)).length
      if (review.subject.files && count > 1) return plural(count, "file")
      const text = review.documents[0] && (yield* contents.text(review.id, review.documents[0].hash))
      return text ? plural(lineStarts(text.trimEnd()).length, "line") : ""
    }),
    hasHad: ({ texts }, path) => Effect.succeed(texts.some((text) => text.path === path)),
    pathsMeant: Effect.fn("documentsSource.pathsMeant")(function* (review, { typed, real }) {
      const folder = review.subject.files?.folder
      if (folder === undefined) return [real, typed]
      const listed = [relative(folder, real), typed].map((name) => files.inFolder(review, name))
      const found = yield* Effect.option(Effect.firstSuccessOf(listed))
      if (found._tag === "Some") yield* files.include(review.id, found.value)
      return [real, typed, join(folder, typed)]
    }),
    picture: yield* makeDocumentPictures,
    text: (review, path) => {
      const { hash = "", format } = documentAt(review, path) ?? {}
      if (format === "picture") return new Unreadable({ path, reason: "it is a picture, and has no lines to point at" })
      return Effect.map(contents.text(review.id, hash), (text) => ({ hash, text }))
    },
    lineage: (review, { path }) => Effect.succeed(lineageOf(review, path)),
    landmarks: Effect.fn("documentsSource.landmarks")(function* (review, { path }, { hash, startLine, end, quote }) {
      if (documentAt(review, path)?.format !== "markdown") return {}
      const task = isTaskBox(quote) ? (yield* contents.text(review.id, hash)).slice(end).split("\n", 1)[0] : undefined
      return { trail: trailAt(yield* outlines(review.id, hash), startLine), task }
    }),

    project: ({ subject: { project, files }, documents: [first] }) => {
      const folder = project ?? files?.folder ?? (files && first?.onDisk ? dirname(first.path) : undefined)
      return Effect.succeed(folder === undefined ? undefined : { folder })
    },

    reading: Effect.fn("documentsSource.reading")(function* (review, path, around) {
      const document = documentAt(review, path ?? "") ?? review.documents[0]
      const text = document && (yield* contents.text(review.id, document.hash))
      if (!document || !text) return undefined
      if (document.format === "picture") return { name: document.path, text: "(A picture, which is not included.)" }
      return {
        name: document.path,
        text: isSecretFile(review, document.path) || holdsPrivateKey(text) ? WITHHELD : text,
        around
      }
    }),
    isSecret: (review, path) => Effect.succeed(isSecretFile(review, path)),
    openingPage: Effect.fn("documentsSource.openingPage")(function* ({ id, documents: [first] }) {
      const text = first && (yield* contents.text(id, first.hash))
      const isEmbedded = first && text !== undefined && text.length <= LONGEST_EMBEDDED
      return { file: "index.html", texts: isEmbedded ? { [first.hash]: text } : {} }
    })
  } satisfies ReviewSource as ReviewSource
})
