import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { defectsAsFailures, type Failure } from "../domain/errors/Failure.ts"
import { oneLine } from "../domain/text/text.ts"

/** How a host tells its person what happened: streams and an exit code, a toast, a notice. */
export class HostNotifier extends Context.Tag("HostNotifier")<
  HostNotifier,
  {
    readonly inform: (text: string) => Effect.Effect<void>
    readonly fail: (failure: Failure) => Effect.Effect<void>
  }
>() {}

/** The end of the error channel: whatever goes wrong in `work`, a bug included, is shown by the host. */
export const reported = <R>(work: Effect.Effect<void, Failure, R>): Effect.Effect<void, never, R | HostNotifier> =>
  Effect.catchAll(defectsAsFailures(work), (failure) => Effect.flatMap(HostNotifier, ({ fail }) => fail(failure)))

export const inform = (text: string): Effect.Effect<void, never, HostNotifier> =>
  Effect.flatMap(HostNotifier, (notifier) => notifier.inform(text))

/** Notices about what was loaded, a line each. */
export const informOf = (notices: ReadonlyArray<string>): Effect.Effect<void, never, HostNotifier> =>
  Effect.forEach(notices, (notice) => inform(`  ${oneLine(notice)}`), { discard: true })

/** Where nobody sees what `work` informs of, gives those lines with its result. */
export const overheard = Effect.fn("HostNotifier.overheard")(function* <A, E, R>(work: Effect.Effect<A, E, R>) {
  const said: Array<string> = []
  const notifier = {
    ...(yield* HostNotifier),
    inform: (text: string) => Effect.sync(() => void said.push(text.trim()))
  }
  return { result: yield* Effect.provideService(work, HostNotifier, notifier), said }
})
