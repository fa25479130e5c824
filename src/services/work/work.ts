import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Answer, Input, Job } from "./jobs.lazy.ts"
import { makeThread } from "./threads.ts"

/** Set in the server, whose main thread answers for every review. */
export class SharesThread extends Context.Reference<SharesThread>()("SharesThread", { defaultValue: () => false }) {}

// In characters. A short text is done before a thread could start, and a long one never waits behind a huge one.
const LONG = 50_000
const HUGE = 500_000

const threads = { long: makeThread(), huge: makeThread() }

/** V8 lets a heap grow fourfold between collections, which copies of a huge text soon do. */
const collectSooner = Effect.promise(async () => {
  const { setFlagsFromString } = await import("node:v8")
  setFlagsFromString("--heap-growing-percent=20")
  // A code cache that is written at the exit only serves a process with the same flags.
  process.prependOnceListener("exit", () => setFlagsFromString("--heap-growing-percent=0"))
})
let hasMetHugeText = false

/** Parses or aligns texts without holding up other reviews. */
export const work = Effect.fnUntraced(function* <J extends Job>(job: J, ...input: Input<J>) {
  const size = Math.max(...input.map((part) => (typeof part === "string" ? part.length : 0)))
  if (size < LONG || !(yield* SharesThread))
    return yield* Effect.promise(async (): Promise<Answer<J>> => (await import("./jobs.lazy.ts")).runJob(job, input))
  if (size >= HUGE && !hasMetHugeText) {
    hasMetHugeText = true
    yield* collectSooner
  }
  const { run, inTurn } = size < HUGE ? threads.long : threads.huge
  return yield* Effect.orDie(inTurn(run(job, input)))
})
