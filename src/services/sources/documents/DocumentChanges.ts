import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { Event } from "../../../domain/review/events.ts"
import type { Difference, FileChange } from "../../../domain/review/inventory.ts"
import { unheldAmong } from "../../../domain/review/lifecycle.ts"
import { documentAt, filesHeld, type Review, withEvents } from "../../../domain/review/review.ts"
import type { Content, Document } from "../../../domain/review/subject.ts"
import { Directory } from "../../Directory.ts"
import { sha256 } from "../../files.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import type { Change } from "../ReviewSource.ts"
import { DocumentReader } from "./DocumentReader.ts"
import { Inventories } from "./Inventories.ts"
import { Renames } from "./Renames.ts"
import { Surveys } from "./Surveys.ts"

/** Of the files that change at once, this many become documents. The others are named, and read when they are opened. */
const MOST_READ = 50

const optionsOf = ({ subject }: Review) => ({ markdownExtensions: [], convertHtml: false, ...subject.files })

const isOpenPicture = (review: Review, path: string): boolean => documentAt(review, path)?.format === "picture"

/** Compares a review of files with the disk: its documents, the rest of its folder, and their assets. */
export class DocumentChanges extends Effect.Service<DocumentChanges>()("DocumentChanges", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const directory = yield* Directory
    const reader = yield* DocumentReader
    const contents = yield* ContentStore
    const inventories = yield* Inventories
    const surveys = yield* Surveys
    const renames = yield* Renames

    const changeIn = (review: Review, document: Document): Effect.Effect<ReadonlyArray<Change>> =>
      Effect.matchEffect(reader.readIfChanged(document, optionsOf(review)), {
        onFailure: (failure) =>
          Effect.map(
            Effect.orElseSucceed(fs.exists(document.openedAs ?? document.path), () => true),
            (exists) => [{ path: document.path, failure, isGone: !exists }]
          ),
        onSuccess: (content) => Effect.succeed(content ? [{ path: document.path, content }] : [])
      })

    const inInventory = (review: Review) =>
      Effect.flatMap(inventories.differences(review), (found) => renames.among(review, found))

    const inTexts = (review: Review, documents: ReadonlyArray<Document> = filesHeld(review)) =>
      Effect.map(
        Effect.forEach(documents, (document) => changeIn(review, document), { concurrency: 4 }),
        (all) => all.flat()
      )

    /**
     * An edit to a document that is held is judged by its text. If it has none any more, as when it has grown too
     * large, a folder's file goes back to being judged by its fingerprint.
     */
    const of = Effect.fn("DocumentChanges.of")(function* (review: Review) {
      if (!review.subject.files) return []
      const found = yield* Effect.either(inInventory(review))
      if (found._tag === "Left") return [{ path: found.left.path, failure: found.left }]
      const moved = new Set(found.right.flatMap(({ what, path, from }) => (what === "edited" ? [] : [path, from])))
      const staying = filesHeld(review).filter(({ path }) => !moved.has(path))
      const changes = yield* inTexts(review, staying)
      const hasText = new Set(staying.map(({ path }) => path))
      for (const change of changes) if ("failure" in change) hasText.delete(change.path)
      // A picture that is open and also shown in a document has changed in both places.
      const differences = found.right.filter(
        ({ path, assetOf }) => !hasText.has(path) || (assetOf !== undefined && isOpenPicture(review, path))
      )
      const named = new Set(differences.map(({ path }) => path))
      return [
        ...changes.filter(({ path }) => !named.has(path)),
        ...differences.map((difference): Change => ({ path: difference.path, difference }))
      ]
    })

    const stamp = Effect.fn("DocumentChanges.stamp")(function* (review: Review) {
      if (!review.subject.files) return ""
      const held = yield* Effect.forEach(filesHeld(review), ({ path, openedAs, hash }) =>
        Effect.map(
          openedAs ? Effect.orElseSucceed(fs.realPath(openedAs), () => "") : Effect.succeed(path),
          (file) => `${hash} ${directory.facts(file)?.stamp}`
        )
      )
      return sha256([...held, yield* inventories.stamp(review)].join())
    })

    /** A changed style or script is shown as its source. A file that cannot be shown is only named. */
    const contentOf = (review: Review, { path, assetOf }: Difference): Effect.Effect<ReadonlyArray<Content>> => {
      if (assetOf === undefined || isOpenPicture(review, path))
        return Effect.allSuccesses([reader.read(path, optionsOf(review))])
      const text = surveys.sourceOf(path)
      return Effect.succeed(text === undefined ? [] : [{ path, format: "source", onDisk: true, assetOf, text }])
    }

    /** The text that a new document's changes are marked against. */
    const earlierOf = Effect.fn("DocumentChanges.earlierOf")(function* (review: Review, { path, what }: Difference) {
      if (what === "renamed" || review.texts.some((text) => text.path === path)) return []
      const text = what === "added" ? "" : yield* inventories.earlierText(review, path)
      return text === undefined ? [] : [{ path, hash: yield* contents.put(review.id, text) }]
    })

    /**
     * The events that take changes in, as one revision, together with texts that were `given`. When the agent gives
     * the files anew, any that it deleted leave the review; until then, a missing target stands in an approval's way.
     */
    const takeIn = Effect.fn("DocumentChanges.takeIn")(function* (
      review: Review,
      changes: ReadonlyArray<Change>,
      { given = [], isAnew = false }: { readonly given?: ReadonlyArray<Content>; readonly isAnew?: boolean } = {}
    ) {
      const isHeld = (path: string): boolean => documentAt(review, path) !== undefined
      const isGiven = (path: string): boolean => given.some((content) => content.path === path)
      const differences = changes.flatMap((change): ReadonlyArray<Difference> => {
        const { path } = change
        if ("difference" in change) return [change.difference]
        return isAnew && "failure" in change && change.isGone && !isGiven(path) ? [{ path, what: "removed" }] : []
      })
      const present = differences.filter(({ what, path }) => what !== "removed" && !isGiven(path))
      const wanted = [
        ...present.filter(({ path, from }) => isHeld(from ?? path)),
        ...present.filter(({ path, what }) => what !== "renamed" && !isHeld(path)).slice(0, MOST_READ)
      ]
      const texts = [
        ...given,
        ...changes.flatMap((change) => ("content" in change && !isGiven(change.path) ? change.content : [])),
        ...(yield* Effect.forEach(wanted, (difference) => contentOf(review, difference))).flat()
      ]
      const stored = yield* contents.putDocuments(review.id, texts)
      const isRead = (path: string): boolean => stored.some((document) => document.path === path)

      const moves = differences.flatMap(({ path, from }): ReadonlyArray<Event> => {
        if (!isHeld(from ?? path)) return []
        const renaming: ReadonlyArray<Event> = from ? [{ type: "renamed", from, to: path }] : []
        return isRead(path) ? renaming : [...renaming, { type: "dropped", path }]
      })
      const documents = unheldAmong(withEvents(review, moves), stored)
      if (documents.length === 0 && differences.length === 0) return []
      const joining = differences.filter(({ path }) => isRead(path))
      const earlier = (yield* Effect.forEach(joining, (difference) => earlierOf(review, difference))).flat()
      const files = differences.map(({ now: _, ...change }): FileChange => change)
      const read = { type: "read", documents, ...(files.length > 0 && { files, earlier }) } as const
      const next = withEvents(review, [...moves, read])
      const inventory = review.subject.files && (yield* inventories.revise(review, next, differences, stored))
      return [...moves, { ...read, inventory }] satisfies ReadonlyArray<Event> as ReadonlyArray<Event>
    })

    return { of, inTexts, stamp, takeIn }
  })
}) {}
