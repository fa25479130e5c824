import * as Effect from "effect/Effect"
import { inPieces, joined, Pieces } from "../../domain/diff/pieces.ts"
import { Snapshot, snapshotText } from "../../domain/diff/snapshot.ts"
import { Unreadable } from "../../domain/errors/target.ts"
import type { Review } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { keepRecent } from "../../domain/text/recent.ts"
import { sha256 } from "../files.ts"
import { ContentStore } from "./ContentStore.ts"

const MOST_HELD = 3

const piecesName = (hash: string): string => `${hash}.pieces`

/**
 * A code review's snapshots, by the hashes of their whole texts. One that shares files with an earlier one is stored as
 * pieces, so that a round adds only what it changed. The latest few stay in memory.
 */
export class DiffStore extends Effect.Service<DiffStore>()("DiffStore", {
  effect: Effect.gen(function* () {
    const contents = yield* ContentStore
    const held = new Map<string, Snapshot>()

    const read = Effect.fn("DiffStore.read")(function* (id: ReviewId, hash: string) {
      if (!(yield* contents.has(id, piecesName(hash)))) {
        const text = yield* contents.text(id, hash)
        return { text, pieces: [{ hash, start: 0, end: text.length }] }
      }
      const pieces = yield* contents.json(Pieces, id, piecesName(hash))
      const texts = yield* Effect.forEach(
        new Set(pieces.map((piece) => piece.hash)),
        (source) => Effect.map(contents.text(id, source), (text) => [source, text] as const),
        { concurrency: "unbounded" }
      )
      const text = joined(pieces, new Map(texts))
      if (sha256(text) === hash) return { text, pieces }
      return yield* new Unreadable({
        path: contents.pathOf(id, piecesName(hash)),
        reason: "one of its pieces is damaged"
      })
    })

    const write = Effect.fn("DiffStore.write")(function* (id: ReviewId, hash: string, text: string, earlier: string) {
      if ((yield* contents.has(id, hash)) || (yield* contents.has(id, piecesName(hash)))) return
      const { added, pieces } = inPieces(text, yield* read(id, earlier), sha256)
      // The added text goes first, so that stored pieces are never without it.
      if (added !== "") yield* contents.put(id, added)
      if (added !== text) yield* contents.putAs(id, piecesName(hash), JSON.stringify(pieces))
    })

    /** Gives the snapshot's hash. `earlier` names a stored one that is likely to have many of the same files. */
    const put = Effect.fn("DiffStore.put")(function* (id: ReviewId, snapshot: Snapshot, earlier?: string) {
      const text = snapshotText(snapshot)
      const hash = sha256(text)
      const writeWhole = () => contents.putAs(id, hash, text)
      // Damage to an earlier round must not keep a new one out.
      yield* earlier ? Effect.catchTag(write(id, hash, text, earlier), "Unreadable", writeWhole) : writeWhole()
      keepRecent(held, MOST_HELD, id + hash, snapshot)
      return hash
    })

    const get = Effect.fn("DiffStore.get")(function* (id: ReviewId, hash: string) {
      const snapshot =
        held.get(id + hash) ?? (yield* contents.decoding(Snapshot, id, hash)((yield* read(id, hash)).text))
      return keepRecent(held, MOST_HELD, id + hash, snapshot)
    })

    const inView = ({ id, diff }: Review) => get(id, diff?.snapshot ?? "")

    /** As `inView`, unless the person is looking at only some of its commits. */
    const onScreen = ({ id, diff }: Review) => get(id, diff?.run?.snapshot ?? diff?.snapshot ?? "")

    return { put, get, inView, onScreen }
  })
}) {}
