import type { Worker } from "node:worker_threads"
import * as Effect from "effect/Effect"
import type { Answer, Input, Job } from "./jobs.lazy.ts"

const IDLE_MILLIS = 2000

// V8 collects garbage sooner in a heap that it knows to be small.
const resourceLimits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 24 }

/** A thread that does one job at a time. It starts on demand, and exits when idle, which gives all its memory back. */
export const makeThread = () => {
  const turns = Effect.unsafeMakeSemaphore(1)
  let running: Worker | undefined
  let idle: NodeJS.Timeout | undefined

  const end = (): void => {
    void running?.terminate()
    running = undefined
  }

  const run = <J extends Job>(job: J, input: Input<J>): Effect.Effect<Answer<J>, Error> =>
    Effect.flatMap(
      Effect.promise(() => import("node:worker_threads")),
      ({ Worker }) =>
        Effect.async<Answer<J>, Error>((resume) => {
          clearTimeout(idle)
          running ??= new Worker(new URL("worker.lazy.cjs", import.meta.url), { resourceLimits })
          const worker = running
          const fail = (error: Error): void => {
            if (running === worker) end()
            resume(Effect.fail(error))
          }
          worker.on("error", fail).once("message", (answer: Answer<J>) => {
            worker.off("error", fail).unref()
            idle = setTimeout(end, IDLE_MILLIS).unref()
            resume(Effect.succeed(answer))
          })
          worker.ref()
          worker.postMessage([job, input])
          return Effect.sync(end)
        })
    )

  /** `run` may be called only within `inTurn`. They are apart so that a time limit can leave out the wait. */
  return { run, inTurn: turns.withPermits(1) }
}
