import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import { hasStrictFlag } from "../../domain/cli/argv.ts"
import { CliLayer } from "./layer.ts"
import { reportedAs } from "./notifier.ts"
import { run } from "./run.ts"
import { Streams } from "./Streams.ts"

const argv = process.argv.slice(2)
const output = hasStrictFlag(argv) ? "strict" : "plain"

// Until the program has ended by itself, no way out of this process may look like an approval.
process.on("uncaughtException", (error) => {
  console.error(`Plannotator hit an unexpected error: ${error.message}`)
  process.exit(output === "strict" ? 2 : 1)
})

// Not `NodeRuntime.runMain`: it exits 0 on a signal.
const fiber = Effect.runFork(
  run(argv).pipe(Effect.provide(CliLayer), reportedAs(output), Effect.provide(Streams.layerProcess))
)
fiber.addObserver((exit) => Exit.isSuccess(exit) && process.exit())

for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
  process.once(signal, () => Effect.runFork(Fiber.interrupt(fiber)).addObserver(() => process.exit(code)))
}
