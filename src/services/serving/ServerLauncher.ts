import type { ChildProcess } from "node:child_process"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors/Failure.ts"
import { ServerMismatch, ServerNotStarted, ServerNotStopped } from "../../domain/errors/server.ts"
import { includesPort, LOOPBACK, portsLabel } from "../../domain/machine/network.ts"
import { type ServerOptions, ServerRecord } from "../../domain/machine/serverRecord.ts"
import { readReply } from "../../domain/protocol/envelope.ts"
import { MEGABYTE } from "../../domain/targets/fileTypes.ts"
import { Environment } from "../Environment.ts"
import { HostNotifier } from "../HostNotifier.ts"
import { Installation } from "../Installation.ts"
import { runProgram } from "../Process.ts"
import { Settings } from "../Settings.ts"
import { ServerFolder } from "./ServerFolder.ts"
import { ServerLock } from "./ServerLock.ts"
import { forkServer, processMarkOf } from "./serverProcess.ts"

const EXIT_PATIENCE = "2500 millis"

/** Any call may start the server, so the host that hears of it is whichever is there. */
const tellOfMove = (from: number, to: number): Effect.Effect<void> =>
  Effect.flatMap(Effect.serviceOption(HostNotifier), (notifier) =>
    notifier._tag === "None"
      ? Effect.void
      : notifier.value.inform(
          `  Port ${from} is taken, so the server has moved to ${to}. Earlier links, tabs and forwarded ports need the new number; \`plannotator sessions\` lists the links.`
        )
  )

/** Finds, starts, replaces and stops the data directory's server. */
export class ServerLauncher extends Effect.Service<ServerLauncher>()("ServerLauncher", {
  effect: Effect.gen(function* () {
    const { variables } = yield* Environment
    const installation = yield* Installation
    const settings = yield* Settings
    const serverFolder = yield* ServerFolder
    const lock = yield* ServerLock

    const processMark = processMarkOf(settings.dataDir)
    const { spareServer } = installation
    let spare = spareServer?.spawnargs.includes(processMark) ? spareServer : undefined
    const dropSpare = (): void => {
      spare?.kill()
      spare = undefined
    }
    // Left to end by itself, it might leave a code cache of a server that has served nothing.
    if (spare) process.once("exit", dropSpare)

    const running: Effect.Effect<ServerRecord | undefined> = Effect.gen(function* () {
      const record = yield* serverFolder.record
      return record && (yield* lock.isHeld(record.lock)) ? record : undefined
    })

    const start = Effect.fn("ServerLauncher.start")(function* (foreground: boolean) {
      const { bind = LOOPBACK, ports, hostNames } = yield* settings.network
      const options: ServerOptions = { dataDir: settings.dataDir, bind, ports, hostNames, foreground }
      yield* serverFolder.create
      const lastPort = (yield* serverFolder.record)?.port
      const [child, reply] = yield* Effect.async<[ChildProcess, string], ServerNotStarted>((resume) => {
        const child = spare?.connected
          ? spare
          : forkServer(installation.folder, settings.dataDir, variables, foreground)
        spare = undefined
        child.on("message", (message) => resume(Effect.succeed([child, String(message)])))
        child.on("error", ({ message }) => resume(new ServerNotStarted({ reason: message })))
        child.on("close", (code, signal) =>
          resume(new ServerNotStarted({ reason: `it ended with ${signal ?? `exit code ${code}`}` }))
        )
        // If this cannot be sent, `error` or `close` says why.
        child.send?.(JSON.stringify(options), () => {})
      })
      if (!foreground) {
        if (child.connected) child.disconnect()
        child.unref()
      }
      const exited = Effect.async<void>((resume) => void child.on("exit", () => resume(Effect.void)))
      const record = yield* readReply(ServerRecord, reply)
      if (lastPort !== undefined && lastPort !== record.port && includesPort(ports, lastPort))
        yield* tellOfMove(lastPort, record.port)
      return { record, exited }
    })

    // The lock's connections close a moment before the lock and the port do.
    const released = ({ lock: name }: ServerRecord) =>
      Effect.repeat(Effect.delay(lock.isHeld(name), 5), { while: (isHeld) => isHeld })

    /** Seen from a container or a sandbox, the recorded number may be another process's. */
    const isServerProcess = (pid: number): Effect.Effect<boolean> =>
      runProgram({
        file: "ps",
        args: ["-ww", "-o", "args=", "-p", String(pid)],
        env: variables,
        seconds: 5,
        mostBytes: MEGABYTE
      }).pipe(
        Effect.map(({ stdout }) => stdout.includes(processMark)),
        Effect.orElseSucceed(() => false)
      )

    /** Asks the server to exit, and kills one that is frozen. The store survives a kill at any moment. */
    const evict = Effect.fn("ServerLauncher.evict")(function* (record: ServerRecord) {
      const endsSoon = (ending: Effect.Effect<unknown>) => Effect.isSuccess(Effect.timeout(ending, EXIT_PATIENCE))
      if (yield* endsSoon(Effect.zipRight(lock.evict(record.lock), released(record)))) return
      if (yield* isServerProcess(record.pid))
        yield* Effect.ignore(Effect.try(() => process.kill(record.pid, "SIGKILL")))
      if (!(yield* endsSoon(released(record)))) return yield* new ServerNotStopped({ pid: record.pid })
    })

    const agreeing = Effect.fn("ServerLauncher.agreeing")(function* (record: ServerRecord) {
      const { ports, bind } = yield* settings.network
      const address = `${record.bind}:${record.port}`
      if (ports && !includesPort(ports, record.port)) {
        return yield* new ServerMismatch({ variable: "PLANNOTATOR_PORT", wanted: portsLabel(ports), address })
      }
      if (bind && bind !== record.bind)
        return yield* new ServerMismatch({ variable: "PLANNOTATOR_BIND", wanted: bind, address })
      return record
    })

    /** A server of this build or a newer one. */
    const ensure: Effect.Effect<ServerRecord, Failure> = Effect.gen(function* () {
      const record = yield* running
      if (record && record.build >= installation.build) {
        dropSpare()
        return yield* agreeing(record)
      }
      if (record) yield* evict(record)
      return (yield* start(false)).record
    }).pipe(Effect.retry({ times: 3, while: ({ _tag }) => _tag === "ServerRunning" || _tag === "ServerNotStarted" }))

    /** Says whether one was running. */
    const stop = Effect.gen(function* () {
      const record = yield* running
      if (record) yield* Effect.zipRight(serverFolder.markStopped, evict(record))
      return record !== undefined
    })

    const isStoppedSince = (time: number): Effect.Effect<boolean> =>
      Effect.zipWith(serverFolder.stoppedSince(time), running, (wasStopped, record) => wasStopped && !record)

    return { running, agreeing, ensure, stop, isStoppedSince, startInForeground: start(true) }
  })
}) {}
