import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { renamedTo } from "../../../domain/diff/renames.ts"
import { type Difference, sameBytes, withRenamings } from "../../../domain/review/inventory.ts"
import { documentAt, type Review } from "../../../domain/review/review.ts"
import type { Document } from "../../../domain/review/subject.ts"
import { Directory } from "../../Directory.ts"
import { ContentStore } from "../../store/ContentStore.ts"
import { DocumentReader } from "./DocumentReader.ts"
import { Inventories } from "./Inventories.ts"

const MOST_READ = 40

/** Pairs the files that have left a folder with those that have come. */
export class Renames extends Effect.Service<Renames>()("Renames", {
  effect: Effect.gen(function* () {
    const path = yield* Path
    const directory = yield* Directory
    const contents = yield* ContentStore
    const reader = yield* DocumentReader
    const inventories = yield* Inventories

    /** The added file that is most like a vanished document. Only those with its name or nearest its size are read. */
    const successorOf = Effect.fn("Renames.successorOf")(function* (
      review: Review,
      gone: Document,
      added: ReadonlyArray<string>
    ) {
      const { files } = review.subject
      if (!files) return undefined
      const text = yield* contents.text(review.id, gone.hash)
      const bytes = Buffer.byteLength(text)
      const distance = (file: string): number =>
        path.basename(file) === path.basename(gone.path) ? -1 : Math.abs((directory.facts(file)?.size ?? 0) - bytes)
      const nearest = added.map((file) => ({ file, distance: distance(file) })).sort((a, b) => a.distance - b.distance)
      const candidates = yield* Effect.allSuccesses(
        nearest.slice(0, MOST_READ).map(({ file }) => reader.read(file, files))
      )
      return renamedTo(text, candidates, (content) => content.text)?.path
    })

    /** A file that was never opened has no threads to follow it, so only the same bytes make it a renamed one. */
    const among = Effect.fn("Renames.among")(function* (review: Review, differences: ReadonlyArray<Difference>) {
      const listed = differences.filter(({ assetOf }) => assetOf === undefined)
      const unheld = listed.filter(({ what, path }) => what === "removed" || !documentAt(review, path))
      const added = unheld.flatMap(({ what, path }) => (what === "added" ? path : []))
      if (added.length === 0) return differences
      const successors = sameBytes(yield* inventories.of(review), unheld)
      for (const { what, path } of listed) {
        const gone = what === "removed" && !successors.has(path) && documentAt(review, path)
        const successor = gone && (yield* successorOf(review, gone, added))
        if (successor) successors.set(path, successor)
      }
      return withRenamings(differences, successors)
    })

    return { among }
  })
}) {}
