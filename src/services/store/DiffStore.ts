import * as Effect from "effect/Effect"
import { Snapshot, snapshotText } from "../../domain/diff/snapshot.ts"
import type { Review } from "../../domain/review/review.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { keepRecent } from "../../domain/text/recent.ts"
import { ContentStore } from "./ContentStore.ts"

const MOST_HELD = 3

/** A code review's snapshots, by their hashes. The latest few stay in memory. */
export class DiffStore extends Effect.Service<DiffStore>()("DiffStore", {
  effect: Effect.gen(function* () {
    const contents = yield* ContentStore
    const held = new Map<string, Snapshot>()

    const put = (id: ReviewId, snapshot: Snapshot) =>
      Effect.tap(contents.put(id, snapshotText(snapshot)), (hash) => keepRecent(held, MOST_HELD, id + hash, snapshot))

    const get = Effect.fn("DiffStore.get")(function* (id: ReviewId, hash: string) {
      return keepRecent(held, MOST_HELD, id + hash, held.get(id + hash) ?? (yield* contents.json(Snapshot, id, hash)))
    })

    const inView = ({ id, diff }: Review) => get(id, diff?.snapshot ?? "")

    /** As `inView`, unless the person is looking at only some of its commits. */
    const onScreen = ({ id, diff }: Review) => get(id, diff?.run?.snapshot ?? diff?.snapshot ?? "")

    return { put, get, inView, onScreen }
  })
}) {}
