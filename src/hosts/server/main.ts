import { existsSync, watch } from "node:fs"
import { resolve } from "node:path"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import { ServerOptions } from "../../domain/machine/serverRecord.ts"
import { readMessage, replyOf } from "../../domain/protocol/envelope.ts"
import { DataDir } from "../../services/DataDir.ts"
import { Activity } from "../../services/serving/Activity.ts"
import { ServerFolder } from "../../services/serving/ServerFolder.ts"
import { ServerLog } from "../../services/serving/ServerLog.ts"
import { ServerLayer } from "./layer.ts"
import { start } from "./start.ts"

// There is no orderly shutdown. The store must survive a kill at any moment, so every exit is one.
const exit = (): void => process.exit()

const tellCaller = (reply: string): Effect.Effect<void> =>
  Effect.async((resume) => void (process.send?.(reply, () => resume(Effect.void)) ?? resume(Effect.void)))

/** If the data directory is deleted, the lock goes with it, and another server may start. */
const exitWithLock = (folder: string, lock: string): void => {
  // An installation that is in use as a working directory cannot be replaced on Windows.
  process.chdir(folder)
  if (process.platform !== "win32") watch(".", () => existsSync(resolve(folder, lock)) || exit()).on("error", exit)
}

const serve = Effect.fn(function* (options: ServerOptions) {
  if (options.foreground) process.on("disconnect", exit)
  const log = yield* ServerLog
  // Node's own report would put the error's message into the log, and that may quote a document.
  process.on("uncaughtException", (error) => {
    Effect.runSync(log.failed(Cause.die(error)))
    process.exit(1)
  })
  process.on("exit", (code) => Effect.runSync(log.note(`ended with exit code ${code}`)))
  const started = yield* Effect.exit(start(options, exit))
  yield* started._tag === "Success" ? log.note(`listening on port ${started.value.port}`) : log.failed(started.cause)
  yield* tellCaller(yield* replyOf(started))
  if (started._tag === "Success") {
    const { folder } = yield* ServerFolder
    yield* Effect.ignore(Effect.try(() => exitWithLock(folder, started.value.lock)))
    yield* options.foreground ? Effect.never : (yield* Activity).untilIdle
  }
  exit()
})

process.once("message", (message) =>
  Effect.runFork(
    Effect.flatMap(readMessage(ServerOptions, String(message)), (options) =>
      serve(options).pipe(Effect.scoped, Effect.provide(ServerLayer), Effect.provideService(DataDir, options.dataDir))
    )
  )
)
