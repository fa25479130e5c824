import { fork } from "node:child_process"
import * as Effect from "effect/Effect"
import { TailscaleFailed } from "../../domain/errors/tailscale.ts"
import { freePort, ServeStatus, servedOrigin, TAILSCALE_SECONDS } from "../../domain/review/tailnet.ts"
import * as Schema from "../../domain/Schema.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { runProgram } from "../Process.ts"

export interface Publication {
  readonly origin: string
  readonly port: number
  readonly isRunning: () => boolean
  readonly stop: Effect.Effect<void>
}

// Without the variable, the macOS application opens its window when it sees no terminal.
const env = { ...process.env, TAILSCALE_BE_CLI: "1" }

const decodeStatus = Schema.decode(Schema.parseJson(ServeStatus))

const statusOf = Effect.fn("tailscaleServe.statusOf")(function* (file: string) {
  const { code, stdout, stderr, complaint } = yield* Effect.mapError(
    runProgram({ file, args: ["serve", "status", "--json"], env, seconds: TAILSCALE_SECONDS, mostBytes: MEGABYTE }),
    ({ message }) => new TailscaleFailed({ said: message })
  )
  const json = stdout.toString().trim()
  if (code !== 0) return yield* new TailscaleFailed({ said: stderr || json || complaint })
  return yield* Effect.mapError(decodeStatus(json || "{}"), () => new TailscaleFailed({ said: json.slice(0, 400) }))
})

/**
 * Runs `tailscale serve` without `--bg`, on a port of its own. Tailscale drops such a setting when the command ends, and
 * the tether ends the command with this process, so there is nothing to undo after a crash or a reboot.
 */
export const tailscaleServe = (
  program: string,
  target: string,
  lastPort: number | undefined
): Effect.Effect<Publication, TailscaleFailed> => {
  let said = ""
  return Effect.gen(function* () {
    // The session of the server before this one may be ending just now.
    const portNow = Effect.map(statusOf(program), (status) => freePort(status, lastPort))
    let port = yield* portNow
    if (lastPort !== undefined && port !== lastPort) port = yield* Effect.delay(portNow, "1 second")

    const child = fork(new URL("tether.lazy.cjs", import.meta.url), [program, "serve", `--https=${port}`, target], {
      env,
      execArgv: [],
      silent: true
    })
    let isRunning = true
    for (const ending of ["error", "close"]) {
      child.on(ending, () => {
        isRunning = false
      })
    }
    for (const output of [child.stdout, child.stderr]) {
      output?.on("data", (text) => {
        said = (said + text).slice(-1000)
      })
    }
    const stop = Effect.sync(() => void child.kill())

    return yield* Effect.gen(function* () {
      // Where HTTPS is off it says where to turn it on, and then waits for that.
      while (isRunning && !/not enabled.*https:\S+\s/is.test(said)) {
        const origin = servedOrigin(yield* Effect.delay(statusOf(program), 100), port)
        if (origin) return { origin, port, isRunning: () => isRunning, stop }
      }
      return yield* new TailscaleFailed({ said: said || "It ended without a word." })
    }).pipe(Effect.onError(() => stop))
  }).pipe(
    Effect.interruptible,
    Effect.timeoutFail({
      duration: TAILSCALE_SECONDS * 1000,
      onTimeout: () => new TailscaleFailed({ said: `Gave up after ${TAILSCALE_SECONDS} seconds. ${said}` })
    })
  )
}
