import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { forAgent, matchFailure } from "../../domain/errors/audience.ts"
import type { Failure } from "../../domain/errors/Failure.ts"
import type { Mode } from "../../domain/review/request.ts"
import { HostNotifier, reported } from "../../services/HostNotifier.ts"
import { Streams } from "./Streams.ts"

/** The command line maps the error channel to a stream and an exit code. */
const notifierLayer = (output: Mode["output"]) =>
  Layer.effect(
    HostNotifier,
    Effect.map(Streams, ({ print, warn, exitWith }) => {
      const ending = (exitCode: number, show: typeof print) => (failure: Failure) =>
        Effect.zipRight(exitWith(exitCode), Effect.ignore(show(forAgent(failure))))
      const error = ending(output === "strict" ? 2 : 1, warn)
      return {
        inform: warn,
        fail: matchFailure({
          // A failed `!` line never reaches Claude Code's model, so the handoff has to succeed.
          handoff: output === "plain" ? ending(0, print) : error,
          timeout: ending(3, warn),
          error
        })
      }
    })
  )

/** Runs `work` with the command line as its host. */
export const reportedAs =
  (output: Mode["output"]) =>
  <R>(work: Effect.Effect<void, Failure, R>): Effect.Effect<void, never, Exclude<R, HostNotifier> | Streams> =>
    Effect.provide(reported(work), notifierLayer(output))
