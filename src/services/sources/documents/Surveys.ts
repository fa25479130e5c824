import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import type { Fingerprint, Inventory, Listing } from "../../../domain/review/inventory.ts"
import { documentAt, filesHeld, type Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { decodeText } from "../../../domain/targets/decode.ts"
import { extensionOf, formatOf, MEGABYTE } from "../../../domain/targets/fileTypes.ts"
import { Directory } from "../../Directory.ts"
import { sha256 } from "../../files.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { Assets } from "./Assets.ts"
import { DocumentReader } from "./DocumentReader.ts"
import { fingerprintOf, inSlices } from "./fingerprints.ts"

const MOST_KEPT_FILES = 500
const MOST_KEPT_BYTES = 8 * MEGABYTE
const MOST_HASHED_BYTES = 256 * MEGABYTE
const MOST_SOURCE_BYTES = MEGABYTE / 2

/** Takes the fingerprints of what a review offers, as it was when it was offered. */
export class Surveys extends Effect.Service<Surveys>()("Surveys", {
  effect: Effect.gen(function* () {
    const path = yield* Path
    const directory = yield* Directory
    const reader = yield* DocumentReader
    const contents = yield* ContentStore
    const assets = yield* Assets

    /** A style's or a script's text, if it is short enough to be read by a person. */
    const sourceOf = (file: string): string | undefined => {
      const isSource = [".css", ".js", ".mjs"].includes(extensionOf(file))
      const bytes = isSource && (directory.facts(file)?.size ?? 0) <= MOST_SOURCE_BYTES && directory.bytes(file)
      const text = bytes ? decodeText(bytes, file) : undefined
      return text?._tag === "Right" ? text.right : undefined
    }

    const assetsOf = <E>(review: Review, document: Document, text: Effect.Effect<string, E>) =>
      Effect.map(assets.of(review, document, text), (files) => [document.path, files] as const)

    const assetsOfHeld = (review: Review) =>
      Effect.forEach(filesHeld(review), (held) => assetsOf(review, held, contents.text(review.id, held.hash)))

    /** The nearest documents that nobody has opened. Data files are left unread, since they may hold credentials. */
    const readUnopened = Effect.fn("Surveys.readUnopened")(function* (review: Review, paths: ReadonlyArray<string>) {
      const options = review.subject.files
      if (!options) return []
      const passedOver = [undefined, "source", ...(options.convertHtml ? ["html"] : [])]
      let room = MOST_KEPT_BYTES
      const fits = (file: string): boolean => {
        const size = directory.facts(file)?.size ?? 0
        if (size > room) return false
        room -= size
        return true
      }
      const wanted = paths
        .filter((file) => !passedOver.includes(formatOf(file, options.markdownExtensions)) && !documentAt(review, file))
        .slice(0, MOST_KEPT_FILES)
        .filter(fits)
      return yield* Effect.allSuccesses(
        wanted.map((file) => reader.read(file, options)),
        { concurrency: 4 }
      )
    })

    /** Stores texts for the files that have a hash, and gives the names for `Inventory.kept`. */
    const keep = Effect.fn("Surveys.keep")(function* (
      review: Review,
      files: Inventory["files"],
      texts: Iterable<KeptText>
    ) {
      const kept = [...texts].flatMap(([file, text]) => {
        const hash = files[file]?.hash
        return hash === undefined || text === undefined ? [] : [[hash, text]]
      })
      const stored = contents.put(review.id, JSON.stringify(Object.fromEntries(kept)))
      // Without them a change is still found, only not marked.
      return kept.length > 0 ? yield* Effect.allSuccesses([stored]) : []
    })

    /** Moving a folder into place leaves the times of its files alone, and changes only one of its own two. */
    const movedSince = (readAt: number, top: string | undefined) => {
      const known = new Map<string, boolean>()
      const isMoved = (folder: string): boolean => {
        if (top === undefined || !folder.startsWith(top) || folder === path.dirname(folder)) return false
        if (!known.has(folder)) {
          const { changedAt = 0, writtenAt = 0 } = directory.facts(folder) ?? {}
          known.set(folder, (changedAt > readAt && changedAt !== writtenAt) || isMoved(path.dirname(folder)))
        }
        return known.get(folder) === true
      }
      return (file: string): boolean => isMoved(path.dirname(file))
    }

    /** It may run long after `readAt`: a file that was touched since gets a fingerprint that matches nothing. */
    const survey = Effect.fn("Surveys.survey")(function* (review: Review, { readAt, paths }: Listing) {
      const unopened = yield* readUnopened(review, paths)
      const used = [
        ...(yield* assetsOfHeld(review)),
        ...(yield* Effect.forEach(unopened, ({ text, ...document }) =>
          assetsOf(review, { ...document, hash: sha256(text) }, Effect.succeed(text))
        ))
      ].filter(([, files]) => files.length > 0)
      const assetFiles = new Set(used.flatMap(([, files]) => files))
      const sources = yield* inSlices(assetFiles, (file): KeptText => [file, sourceOf(file)])
      const wasMoved = movedSince(readAt, review.subject.files?.folder)
      let room = MOST_HASHED_BYTES
      // Each file's times are looked at last, so they vouch for all that was read of it.
      const entries = yield* inSlices(new Set([...assetFiles, ...paths]), (file): readonly [string, Fingerprint] => {
        const fingerprint = fingerprintOf(directory, file, undefined, room)
        const facts = directory.facts(file)
        if (fingerprint?.hash) room -= facts?.size ?? 0
        return [file, fingerprint && facts && facts.changedAt <= readAt && !wasMoved(file) ? fingerprint : {}]
      })
      const files = Object.fromEntries(entries)
      const kept = yield* keep(review, files, [...sources, ...unopened.map(({ path, text }): KeptText => [path, text])])
      return { files, assets: Object.fromEntries(used), kept } satisfies Inventory as Inventory
    })

    return { survey, assetsOfHeld, sourceOf, keep }
  })
}) {}

type KeptText = readonly [path: string, text: string | undefined]
