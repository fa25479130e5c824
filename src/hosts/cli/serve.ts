import * as Effect from "effect/Effect"
import type { Call } from "../../domain/cli/commands.ts"
import { addressOf } from "../../domain/machine/serverRecord.ts"
import { Environment } from "../../services/Environment.ts"
import { inform } from "../../services/HostNotifier.ts"
import { Installation } from "../../services/Installation.ts"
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

export const mcp = Effect.fn(function* ({ wait = 45 }: Call<"mcp">) {
  const { root, variable } = yield* Settings
  const { home } = yield* Environment
  const installation = yield* Installation
  const start = { folder: root, isChosen: variable("CWD") !== undefined, home }
  const { serveMcp } = yield* Effect.promise(() => import("../mcp/mcp.lazy.ts"))
  yield* Effect.promise(() => serveMcp({ installation, start, waitSeconds: wait }))
})
