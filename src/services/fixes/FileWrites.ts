import { randomUUID } from "node:crypto"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { type Hindrance, NotWritten } from "../../domain/errors/fix.ts"
import { systemReason } from "../../domain/errors/reason.ts"
import { WriteFailed } from "../../domain/errors/review.ts"
import { Event } from "../../domain/review/events.ts"
import { Splice } from "../../domain/review/fixes.ts"
import * as Schema from "../../domain/Schema.ts"
import { isReviewId, type ReviewId } from "../../domain/text/ids.ts"
import { DataDir } from "../DataDir.ts"
import { PRIVATE_FOLDER, sha256, syncFolder, writeAtomically, writing } from "../files.ts"
import { clearAway, isStaged, type Original, publish, readOriginal, stage, swapOf, yieldToLateWriter } from "./swap.ts"

/** What a write means for its review. */
const Meaning = Schema.Struct({
  /** How many writes the review had before it. */
  after: Schema.Number,
  splice: Splice,
  events: Schema.Array(Event)
})
export type Meaning = typeof Meaning.Type

const Note = Schema.parseJson(
  Schema.Struct({
    file: Schema.String,
    mark: Schema.String,
    /** Present once the new bytes are staged: only from then on can they have been put in place. */
    staged: Schema.optional(Schema.Struct({ meaning: Meaning, oldBytes: Schema.String }))
  })
)

const onDisk = <A>(path: string, work: () => A): Effect.Effect<A, WriteFailed> =>
  Effect.try({ try: work, catch: (error) => new WriteFailed({ path, reason: systemReason(error) }) })

export const unlessHindered = <A extends object>(path: string, found: A | Hindrance): Effect.Effect<A, NotWritten> =>
  "reason" in found ? Effect.fail(new NotWritten({ path, ...(found as Hindrance) })) : Effect.succeed(found)

/**
 * The only writer of the person's files. A file and a log cannot change in one step, so each write is first noted under
 * `reviews/writing/`, where the note stays until the log has the write or it is known not to have happened.
 */
export class FileWrites extends Effect.Service<FileWrites>()("FileWrites", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const { join, dirname } = yield* Path
    const folder = join(yield* DataDir, "reviews", "writing")

    const note = (id: ReviewId, content: typeof Note.Type) =>
      fs
        .makeDirectory(folder, PRIVATE_FOLDER)
        .pipe(
          Effect.zipRight(writeAtomically(fs, join(folder, id), JSON.stringify(content))),
          Effect.zipRight(syncFolder(fs, folder)),
          writing(folder)
        )

    const noteOf = (id: ReviewId) =>
      Effect.orElseSucceed(Effect.flatMap(fs.readFileString(join(folder, id)), Schema.decode(Note)), () => undefined)

    /** The note goes first. With it still there, a missing staged file would read as a write that happened. */
    const forget = Effect.fn("FileWrites.forget")(function* (id: ReviewId) {
      const noted = yield* noteOf(id)
      if (!noted) return
      yield* fs.remove(join(folder, id)).pipe(writing(folder))
      clearAway(swapOf(noted.file, noted.mark))
    })

    const read = (file: string) =>
      Effect.flatMap(
        onDisk(file, () => readOriginal(file)),
        (found) => unlessHindered<Original>(file, found)
      )

    /** Fails with the file as it was, or as someone else has left it. After a success, `forget` once it is recorded. */
    const write = Effect.fn("FileWrites.write")(
      function* (id: ReviewId, file: string, original: Original, bytes: Uint8Array, meaning: Meaning) {
        const mark = randomUUID().slice(0, 8)
        const swap = swapOf(file, mark)
        const changed = new NotWritten({ path: file, reason: "changed" })
        yield* note(id, { file, mark })
        yield* onDisk(file, () => stage(swap, original.facts, bytes))
        yield* note(id, { file, mark, staged: { meaning, oldBytes: sha256(original.bytes) } })
        if (!(yield* onDisk(file, () => publish(swap, original)))) return yield* changed
        yield* syncFolder(fs, dirname(file))
        const hasYielded = onDisk(file, () => yieldToLateWriter(swap, original.bytes, bytes))
        if (yield* Effect.orElseSucceed(hasYielded, () => false)) return yield* changed
        clearAway(swap)
      },
      (work, id) => Effect.tapError(work, () => Effect.ignore(forget(id)))
    )

    /** The write that a crash or a full disk cut short, if it reached the file. Its staged file is gone if it did. */
    const interrupted = Effect.fn("FileWrites.interrupted")(function* (id: ReviewId) {
      const noted = yield* noteOf(id)
      if (!noted?.staged) return undefined
      const swap = swapOf(noted.file, noted.mark)
      if (isStaged(swap)) return undefined
      const present = yield* Effect.orElseSucceed(Effect.map(fs.readFile(noted.file), sha256), () => undefined)
      if (present === noted.staged.oldBytes) return undefined
      clearAway(swap)
      return noted.staged.meaning
    })

    /** The reviews that have a note. */
    const noted = Effect.orElseSucceed(
      Effect.map(fs.readDirectory(folder), (names) => names.filter(isReviewId)),
      (): Array<ReviewId> => []
    )

    return { read, write, interrupted, forget, noted }
  })
}) {}
