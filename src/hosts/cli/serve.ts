import * as Effect from "effect/Effect"
import { addressOf } from "../../domain/machine/serverRecord.ts"
import { inform } from "../../services/HostNotifier.ts"
import { Settings } from "../../services/Settings.ts"
import { ServerLauncher } from "../../services/serving/ServerLauncher.ts"
import { print } from "./Streams.ts"

export const serve = Effect.fn(function* () {
  const { record, exited } = yield* (yield* ServerLauncher).startInForeground
  yield* inform(`Serving reviews on http://${addressOf(record)}. Ctrl-C stops.`)
  yield* exited
  yield* inform("The server has stopped.")
})

export const stop = Effect.fn(function* () {
  const wasRunning = yield* (yield* ServerLauncher).stop
  yield* inform(wasRunning ? "Stopped the server. Reviews are kept." : "No server is running.")
})

export const dataDir = () => Effect.flatMap(Settings, (settings) => print(settings.dataDir))
