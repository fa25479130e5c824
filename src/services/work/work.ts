import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Answer, Input, Job } from "./jobs.lazy.ts"
import { sparingMemory } from "./memory.ts"
import { makeThread } from "./threads.ts"

/** Set in the server, whose main thread answers for every review. */
export class SharesThread extends Context.Reference<SharesThread>()("SharesThread", { defaultValue: () => false }) {}

// In characters. A short text is done before a thread could start, and a long one never waits behind a huge one.
const LONG = 50_000
const HUGE = 500_000

const threads = { long: makeThread(), huge: makeThread() }

/** Parses or aligns texts without holding up other reviews. */
export const work = Effect.fnUntraced(function* <J extends Job>(job: J, ...input: Input<J>) {
  const size = Math.max(...input.map((part) => (typeof part === "string" ? part.length : 0)))
  if (size < LONG || !(yield* SharesThread))
    return yield* Effect.promise(async (): Promise<Answer<J>> => (await import("./jobs.lazy.ts")).runJob(job, input))
  const { run, inTurn } = size < HUGE ? threads.long : threads.huge
  const answer = Effect.orDie(inTurn(run(job, input)))
  return yield* size < HUGE ? answer : sparingMemory(answer)
})
