import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import { addressOf } from "../../domain/machine/serverRecord.ts"
import { publishedUntil } from "../../domain/review/tailnet.ts"
import * as Schema from "../../domain/Schema.ts"
import { writeAtomically, writing } from "../files.ts"
import { Reviews } from "../store/Reviews.ts"
import { ServerFolder } from "./ServerFolder.ts"
import { type Publication, tailscaleServe } from "./tailscaleServe.ts"

/** How soon a `tailscale serve` that ended is started again. */
const RETRY_MILLIS = 30_000

const Kept = Schema.parseJson(Schema.Struct({ program: Schema.String, port: Schema.Number }))

/** Keeps the server on the tailnet for as long as a review needs it. A review outlives its command, so this is the server's job. */
export class Tailnet extends Effect.Service<Tailnet>()("Tailnet", {
  scoped: Effect.gen(function* () {
    const fs = yield* FileSystem
    const reviews = yield* Reviews
    const serverFolder = yield* ServerFolder
    const keeper = yield* FiberHandle.make()
    const exclusively = Effect.unsafeMakeSemaphore(1).withPermits(1)
    /** It exists while we publish, so that the next server does too, at the same link. */
    const file = (yield* Path).join(serverFolder.folder, "tailnet.json")
    const kept = Effect.orElseSucceed(Effect.flatMap(fs.readFileString(file), Schema.decode(Kept)), () => undefined)
    let publication: Publication | undefined

    const publish = Effect.fn("Tailnet.publish")(function* (program: string) {
      if (publication?.isRunning()) return publication.origin
      const target = `http://${addressOf(yield* Effect.orDie(Effect.flatMap(serverFolder.record, Effect.fromNullable)))}`
      publication = yield* tailscaleServe(program, target, (yield* kept)?.port)
      yield* writeAtomically(fs, file, JSON.stringify({ program, port: publication.port })).pipe(writing(file))
      return publication.origin
    })

    /** Publishes or withdraws, and gives how long that will hold: nothing once withdrawn. */
    const settle = Effect.gen(function* () {
      const stored = yield* Effect.orElseSucceed(reviews.all, () => ({ reviews: [] }))
      const left = Math.max(0, ...stored.reviews.map(publishedUntil)) - (yield* Clock.currentTimeMillis)
      const program = (yield* kept)?.program
      if (left > 0 && program) return yield* Effect.as(Effect.ignore(publish(program)), Math.min(left, RETRY_MILLIS))
      yield* publication?.stop ?? Effect.void
      publication = undefined
      yield* Effect.ignore(fs.remove(file))
    }).pipe(exclusively)

    const keep = Effect.scoped(
      Effect.gen(function* () {
        // Typing a comment is many changes, and each look reads every review.
        const changed = Effect.delay(yield* reviews.changed, "1 second")
        for (let millis = yield* settle; millis !== undefined; millis = yield* settle)
          yield* Effect.timeoutOption(changed, millis)
      })
    ).pipe(Effect.interruptible, FiberHandle.run(keeper))

    /** Publishes, and then opens a review with the origin. If it cannot publish, nothing is opened. */
    const opening = <A, E, R>(program: string, open: (origin: string) => Effect.Effect<A, E, R>) =>
      exclusively(Effect.ensuring(Effect.flatMap(publish(program), open), keep))

    return { opening, resume: Effect.whenEffect(keep, Effect.map(kept, Boolean)) }
  })
}) {}
