import * as Effect from "effect/Effect"
import type { DiffOrigin } from "../../domain/diff/model.ts"
import type { Comparison } from "../../domain/diff/snapshot.ts"
import { NotChecked } from "../../domain/errors/fetch.ts"
import { pullAt, variablesFor } from "../../domain/forge/pull.ts"
import type { Variables } from "../../domain/machine/variables.ts"
import { keepRecent } from "../../domain/text/recent.ts"
import { forgeFailure } from "./forgeProgram.ts"
import { comparedIn, pullChanges, pullSummary } from "./pullChanges.ts"
import { withWholeFiles } from "./pullContents.ts"

// A verdict waits for this, and a command gives the server ten seconds.
const CHECK_SECONDS = 8
const MOST_KEPT = 3

/** How often an open page has the forge asked, which counts against the person's rate limit. */
export const PULL_LOOK_MILLIS = 30_000

/**
 * Gives a function that reads a request as it is now. That is `held` itself, for the price of one call, unless its head
 * or base has changed. A push is read once, however long it waits to be taken in.
 */
export const makePullWatch = () => {
  const lastRead = new Map<string, Comparison>()
  return ({ url, hunksOnly }: DiffOrigin & { type: "pull" }, all: Variables, held?: Comparison) =>
    Effect.gen(function* () {
      const pull = yield* pullAt(url)
      const variables = variablesFor(pull, all)
      const summary = yield* Effect.timeoutFail(pullSummary(pull, variables), {
        duration: CHECK_SECONDS * 1000,
        onTimeout: () => forgeFailure(pull, "unreachable", `Gave up after ${CHECK_SECONDS} seconds.`)
      })
      const key = `${url} ${hunksOnly}`
      const known = [held, lastRead.get(key)].find(
        (read) => read?.compared === comparedIn(pull, summary) && (read.head ?? summary.head) === summary.head
      )
      if (known) return known
      const { hunks } = yield* pullChanges(pull, variables)
      return keepRecent(lastRead, MOST_KEPT, key, hunksOnly ? hunks : yield* withWholeFiles(pull, variables, hunks))
    }).pipe(
      Effect.interruptible,
      Effect.mapError(
        (error) => new NotChecked({ url, reason: error._tag === "ForgeFailed" ? error.reason : error.message })
      )
    )
}
