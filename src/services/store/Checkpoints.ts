import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import * as Schema from "../../domain/Schema.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { PRIVATE_FILE } from "../files.ts"
import { remembered } from "../remembered.ts"
import { ReviewStore } from "./ReviewStore.ts"

const SPAN = { start: Schema.Number, end: Schema.Number }

/** Where an anchor had got to at the end of a `route`, which is a hash of all that it depends on. */
const Checkpoint = Schema.Struct({
  route: Schema.String,
  hash: Schema.String,
  span: Schema.Struct(SPAN),
  origins: Schema.Array(Schema.String),
  changedIn: Schema.Number,
  isLost: Schema.Boolean,
  vacancy: Schema.optional(Schema.Struct({ ...SPAN, hash: Schema.String, quote: Schema.optional(Schema.String) }))
})
export type Checkpoint = typeof Checkpoint.Type

const File = Schema.parseJson(Schema.Array(Schema.Tuple(Schema.String, Schema.Array(Checkpoint))))

// The text on disk may change again before it is taken in, so the way there from the last revision is kept too.
const MOST_FOR_AN_ANCHOR = 4
const REVIEWS_REMEMBERED = 32

export interface ReviewCheckpoints {
  readonly of: (anchor: string) => ReadonlyArray<Checkpoint>
  readonly add: (anchor: string, checkpoint: Checkpoint) => void
}

/** Spares a review's anchors the replay of its revisions. The file only saves time: if it is lost, it is made again. */
export class Checkpoints extends Effect.Service<Checkpoints>()("Checkpoints", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const store = yield* ReviewStore
    const fileOf = (id: ReviewId): string => path.join(store.folderOf(id), "checkpoints.json")

    const loaded = yield* remembered(REVIEWS_REMEMBERED, (id: ReviewId) =>
      fs.readFileString(fileOf(id)).pipe(
        Effect.flatMap(Schema.decode(File)),
        Effect.orElseSucceed(() => []),
        Effect.map((stored) => ({ byAnchor: new Map(stored), turns: Effect.unsafeMakeSemaphore(1) }))
      )
    )

    /** One user at a time, so that no work is done twice. What it added is saved even if it is cut off. */
    const using = Effect.fnUntraced(function* <A, E>(
      id: ReviewId,
      use: (checkpoints: ReviewCheckpoints) => Effect.Effect<A, E>
    ) {
      const { byAnchor, turns } = yield* loaded(id)
      let isChanged = false
      const of = (anchor: string) => byAnchor.get(anchor) ?? []
      const add = (anchor: string, checkpoint: Checkpoint): void => {
        const others = of(anchor).filter(({ route }) => route !== checkpoint.route)
        byAnchor.set(anchor, [checkpoint, ...others].slice(0, MOST_FOR_AN_ANCHOR))
        isChanged = true
      }
      const save = Effect.suspend(() =>
        isChanged ? fs.writeFileString(fileOf(id), JSON.stringify([...byAnchor]), { mode: PRIVATE_FILE }) : Effect.void
      )
      return yield* turns.withPermits(1)(Effect.ensuring(use({ of, add }), Effect.ignore(save)))
    })

    return { using }
  })
}) {}
