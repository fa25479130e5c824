import { randomBytes } from "node:crypto"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { ReviewNotFound } from "../../domain/errors/review.ts"
import { type LogRecord, STORE_FORMAT } from "../../domain/review/events.ts"
import { formatOf, inPresentFormat, intactLength, logLine, readLog } from "../../domain/review/log.ts"
import { isReviewId, ReviewId } from "../../domain/text/ids.ts"
import { DataDir } from "../DataDir.ts"
import {
  bytesOrNone,
  hasReason,
  hideFromGit,
  isMissing,
  PRIVATE_FOLDER,
  readingFrom,
  sha256,
  syncFolder,
  writeAtomically,
  writeSynced,
  writing
} from "../files.ts"

/** The logs under `<data dir>/reviews/`. A write returns only once it is on the disk. */
export class ReviewStore extends Effect.Service<ReviewStore>()("ReviewStore", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const root = path.join(yield* DataDir, "reviews")
    const indexFolder = path.join(root, "index")
    const folderOf = (id: ReviewId): string => path.join(root, id)
    const logOf = (id: ReviewId): string => path.join(root, id, "log.jsonl")
    const indexOf = (key: string): string => path.join(indexFolder, sha256(key))

    /** Where each known log's last whole record ends. Anything after it is left from a write that failed. */
    const lengths = new Map<ReviewId, number>()
    const inEarlierFormat = new Set<ReviewId>()

    const reserveId = Effect.gen(function* () {
      const id = ReviewId.make(`pn-${randomBytes(3).toString("hex")}`)
      yield* fs.makeDirectory(indexFolder, PRIVATE_FOLDER)
      yield* hideFromGit(fs, root)
      yield* fs.makeDirectory(folderOf(id), { mode: PRIVATE_FOLDER.mode })
      return id
    }).pipe(Effect.retry({ while: hasReason("AlreadyExists"), times: 20 }), writing(root))

    const addUnder = (keys: ReadonlyArray<string>, id: ReviewId) =>
      Effect.forEach(keys, (key) => writeSynced(fs, indexOf(key), `\n${id}`, "a"), { concurrency: "unbounded" }).pipe(
        writing(indexFolder)
      )

    /** The keys go first: an index entry without a review is harmless, and a review without one would be lost. */
    const create = Effect.fn("ReviewStore.create")(function* (
      id: ReviewId,
      keys: ReadonlyArray<string>,
      record: LogRecord
    ) {
      const log = logLine({ format: STORE_FORMAT, id, secret: randomBytes(18).toString("base64url") }) + logLine(record)
      yield* addUnder(keys, id)
      yield* writeSynced(fs, logOf(id), log, "wx").pipe(writing(logOf(id)))
      yield* Effect.forEach([folderOf(id), indexFolder, root], (folder) => syncFolder(fs, folder), {
        concurrency: "unbounded"
      })
      lengths.set(id, Buffer.byteLength(log))
      return yield* readLog(id, logOf(id), log)
    })

    const load = Effect.fn("ReviewStore.load")(function* (id: ReviewId) {
      const bytes = yield* bytesOrNone(fs, logOf(id))
      const log = new TextDecoder().decode(bytes)
      const review = yield* readLog(id, logOf(id), log)
      lengths.set(id, intactLength(bytes))
      if (formatOf(log) < STORE_FORMAT) inEarlierFormat.add(id)
      return review
    })

    /** Before the first write, so that an older build refuses the log as newer and does not call it damaged. */
    const raiseFormat = Effect.fn("ReviewStore.raiseFormat")(function* (id: ReviewId) {
      const log = Buffer.from(inPresentFormat(yield* fs.readFileString(logOf(id))))
      yield* writeAtomically(fs, logOf(id), log)
      yield* syncFolder(fs, folderOf(id))
      lengths.set(id, intactLength(log))
      inEarlierFormat.delete(id)
    })

    const append = Effect.fn("ReviewStore.append")(function* (id: ReviewId, record: LogRecord) {
      if (inEarlierFormat.has(id)) yield* raiseFormat(id).pipe(writing(logOf(id)))
      const length = lengths.get(id)
      if (length === undefined) return yield* new ReviewNotFound({ id })
      const line = logLine(record)
      const dropTail = fs.truncate(logOf(id), length)
      yield* dropTail.pipe(
        Effect.zipRight(writeSynced(fs, logOf(id), line, "a")),
        Effect.tapError(() => Effect.ignore(dropTail)),
        writing(logOf(id))
      )
      lengths.set(id, length + Buffer.byteLength(line))
    })

    const remove = Effect.fn("ReviewStore.remove")(function* (id: ReviewId) {
      const names = yield* fs.readDirectory(folderOf(id)).pipe(Effect.orElseSucceed(() => undefined))
      if (!names) return yield* new ReviewNotFound({ id })
      yield* fs.remove(folderOf(id), { recursive: true }).pipe(writing(folderOf(id)))
      lengths.delete(id)
      inEarlierFormat.delete(id)
    })

    const ids = fs.readDirectory(root).pipe(
      Effect.catchIf(isMissing, () => Effect.succeed<Array<string>>([])),
      Effect.map((names) => names.filter(isReviewId)),
      readingFrom(root)
    )

    /** The reviews that were filed under a key, oldest first. Some may be gone. */
    const idsUnder = (key: string) =>
      Effect.map(bytesOrNone(fs, indexOf(key)), (bytes) =>
        new TextDecoder().decode(bytes).split("\n").filter(isReviewId)
      )

    return { folderOf, reserveId, create, load, append, remove, ids, addUnder, idsUnder }
  })
}) {}
