import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { Call } from "../../domain/cli/commands.ts"
import { inform } from "../../services/HostNotifier.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { reportedAs } from "./notifier.ts"
import { printVerdict } from "./verdict.ts"

export const wait = Effect.fn(function* ({ id: named, json, timeout }: Call<"wait">) {
  const id = yield* named
  const client = yield* ReviewClient
  const before = yield* Effect.raceFirst(
    client.call("waiting", { id }),
    client.timeLimit(id, timeout ?? Number.POSITIVE_INFINITY)
  )
  const outcome = yield* Effect.either(client.awaitAnswer(id, undefined, timeout))
  if (outcome._tag === "Left" && outcome.left._tag === "WaitTimedOut") return yield* outcome.left
  const delivery = Either.getOrUndefined(outcome)
  // The newest request may have changed while we waited, so the mode comes with the verdict if there is one.
  const stored = delivery?.mode ?? before.mode
  const mode = json && stored.output !== "strict" ? { ...stored, output: "json" as const } : stored
  // A strict gate passes on its own approval alone, whatever was opened since.
  const isFailedGate = delivery && before.gate !== undefined && before.gate !== delivery.request
  if (isFailedGate) yield* inform(`This verdict is not on the strict gate of ${id}, so that gate has not passed.`)
  const printing =
    before.wasStrict && !delivery ? Effect.asVoid(outcome) : printVerdict(outcome, mode, { isFailedGate })
  yield* reportedAs(before.wasStrict ? "strict" : mode.output)(printing)
})
