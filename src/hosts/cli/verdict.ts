import * as Effect from "effect/Effect"
import { defectsAsFailures, type Failure } from "../../domain/errors/Failure.ts"
import { FlagConflict } from "../../domain/errors/usage.ts"
import type { Delivery } from "../../domain/feedback/delivery.ts"
import { hookBlock, outputOf } from "../../domain/feedback/output.ts"
import { replacedNotice } from "../../domain/feedback/verdictMessage.ts"
import type { Material } from "../../domain/protocol/serverProtocol.ts"
import { type Mode, modeOf } from "../../domain/review/request.ts"
import { type HostNotifier, inform } from "../../services/HostNotifier.ts"
import { StrictGate } from "../../services/StrictGate.ts"
import { ReviewClient } from "../../services/serving/ReviewClient.ts"
import { type Opening, ReviewOpener } from "../../services/serving/ReviewOpener.ts"
import { print, Streams } from "./Streams.ts"

/** Failing to acknowledge only means that the verdict can be collected again, so it does not change the result. */
export const acknowledge = (delivery: Delivery): Effect.Effect<void, never, ReviewClient | HostNotifier> =>
  Effect.flatMap(ReviewClient, (client) => client.call("acknowledge", delivery.receipt)).pipe(
    Effect.catchAll((failure) => inform(`The verdict could not be marked as collected. ${failure.message}`))
  )

/** Under a hook silence means pass, so every ending but a verdict blocks, and says why. */
const blockingOnFailure = <R>(answer: Effect.Effect<Delivery, Failure, R>) =>
  defectsAsFailures(answer).pipe(
    Effect.catchAll((failure) => Effect.as(print(hookBlock(failure.message)), undefined)),
    Effect.onInterrupt(() =>
      Effect.ignore(print(hookBlock("The review was interrupted before the person gave a verdict.")))
    )
  )

/** Waits for a verdict and prints it. It counts as collected only once it is written out. */
export const printVerdict = Effect.fn(function* <R>(
  answer: Effect.Effect<Delivery, Failure, R>,
  mode: Mode,
  {
    resultFile,
    isFailedGate
  }: { readonly resultFile?: string | undefined; readonly isFailedGate?: boolean | undefined }
) {
  const streams = yield* Streams
  const delivery = mode.output === "hook" ? yield* blockingOnFailure(answer) : yield* answer
  if (delivery === undefined) return
  const { stdout, exitCode } = outputOf(delivery, mode)
  if (delivery.caveat) yield* inform(delivery.caveat)
  if (delivery.by === "newer-request" && delivery.message === "") yield* inform(replacedNotice(delivery.receipt.review))
  yield* streams.print(stdout)
  if (resultFile !== undefined) yield* (yield* StrictGate).publish(resultFile, `${stdout}\n`)
  yield* streams.exitWith(isFailedGate ? 1 : exitCode)
  yield* acknowledge(delivery)
})

export interface OpeningFlags {
  readonly gate: boolean
  readonly json: boolean
  readonly hook?: boolean
  readonly "no-wait": boolean
  readonly "require-approval"?: boolean
  readonly "result-file"?: string | undefined
  readonly title: string | undefined
  readonly browser: string | undefined
  readonly tailscale: boolean
}

/** What every command that opens a review does: load, open, and wait or not. */
export const openAndAnswer = Effect.fn(function* <R>(
  flags: OpeningFlags & Pick<Opening, "project">,
  load: Effect.Effect<Material, Failure, R>,
  resultFile?: string
) {
  if (flags["no-wait"] && flags.hook) return yield* new FlagConflict({ first: "--no-wait", second: "--hook" })
  const mode = modeOf(flags)
  const opener = yield* ReviewOpener
  const client = yield* ReviewClient
  const collector = flags["no-wait"] ? "wait" : "command"
  const { id, url, subject, request, waiting } = yield* opener.open(yield* load, {
    mode,
    collector,
    flags: { ...flags },
    project: flags.project,
    title: flags.title,
    browser: flags.browser,
    tailscale: flags.tailscale
  })
  if (flags["no-wait"]) {
    yield* print(flags.json ? JSON.stringify({ id, url, target: subject.target }) : `${id} ${url}`)
    return yield* inform(`  \`plannotator wait ${id}\` prints the verdict.`)
  }
  yield* inform(
    waiting
      ? "  This feedback was waiting to be collected."
      : `  Waiting for the verdict. If this command is cut off, \`plannotator wait ${id}\` collects it.`
  )
  yield* printVerdict(waiting ? Effect.succeed(waiting) : client.awaitAnswer(id, request), mode, { resultFile })
})
