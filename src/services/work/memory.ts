import * as Effect from "effect/Effect"

// By then, what was remembered of the text has been let go.
const IDLE_MILLIS = 15_000

/** V8 lets a heap grow fourfold between collections, which copies of a huge text soon do. */
const collectSooner = Effect.promise(async () => {
  const { setFlagsFromString } = await import("node:v8")
  setFlagsFromString("--heap-growing-percent=20")
  // A code cache that is written at the exit only serves a process with the same flags.
  process.prependOnceListener("exit", () => setFlagsFromString("--heap-growing-percent=0"))
})

/** An idle process may never collect its garbage. This session stays within the process, and opens no port. */
const collectNow = async (): Promise<void> => {
  if (!process.features.inspector) return
  const session = new (await import("node:inspector")).Session()
  session.connect()
  session.post("HeapProfiler.collectGarbage", () => setImmediate(() => session.disconnect()))
}

let hasMetHugeText = false
let idle: NodeJS.Timeout | undefined

/** Keeps the heap small during work on a huge text, and gives the memory back once no more has come for a while. */
export const sparingMemory = <A>(job: Effect.Effect<A>): Effect.Effect<A> =>
  Effect.gen(function* () {
    if (!hasMetHugeText) {
      hasMetHugeText = true
      yield* collectSooner
    }
    return yield* job
  }).pipe(
    Effect.ensuring(
      Effect.sync(() => {
        idle = idle?.refresh() ?? setTimeout(collectNow, IDLE_MILLIS).unref()
      })
    )
  )
