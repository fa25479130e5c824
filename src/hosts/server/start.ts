import { randomBytes } from "node:crypto"
import * as Http from "node:http"
import * as NodeHttpServer from "@effect/platform-node/NodeHttpServer"
import * as Effect from "effect/Effect"
import { systemReason } from "../../domain/errors/reason.ts"
import { PortTaken, ServerNotStarted, ServerRunning } from "../../domain/errors/server.ts"
import { portsLabel, portsToTry } from "../../domain/machine/network.ts"
import { addressOf, type ServerOptions, type ServerRecord } from "../../domain/machine/serverRecord.ts"
import { Installation } from "../../services/Installation.ts"
import { QuickFixes } from "../../services/review/QuickFixes.ts"
import { ServerFolder } from "../../services/serving/ServerFolder.ts"
import { ServerLock } from "../../services/serving/ServerLock.ts"
import { Tailnet } from "../../services/serving/Tailnet.ts"
import { app } from "./app.ts"
import { Access } from "./guards.ts"

const LOCK_PATIENCE = "10 seconds"

/** Rivals that see each other all step back, for a random while, until one has won. */
const takeLock = Effect.fn(
  function* (onEvicted: () => void) {
    const lock = yield* ServerLock
    const serverFolder = yield* ServerFolder
    for (;;) {
      const name = yield* lock.tryTake(onEvicted)
      if (name) return name
      const record = yield* serverFolder.record
      if (record && (yield* lock.isHeld(record.lock))) return yield* new ServerRunning({ address: addressOf(record) })
      yield* Effect.sleep(10 + Math.random() * 150)
    }
  },
  Effect.timeoutFail({
    duration: LOCK_PATIENCE,
    onTimeout: () => new ServerNotStarted({ reason: "another one holds the lock and does not answer" })
  })
)

const listen = Effect.fn(function* ({ bind, ports }: ServerOptions, lastPort: number | undefined) {
  for (const port of portsToTry(ports, lastPort)) {
    const server = yield* Effect.either(NodeHttpServer.make(() => Http.createServer(), { host: bind, port }))
    if (server._tag === "Right") return server.right
    const reason = systemReason(server.left.cause)
    // Windows reserves ranges of ports, other ones after each boot.
    const isReserved = !ports && port !== 0 && reason.includes("EACCES")
    if (!reason.includes("EADDRINUSE") && !isReserved)
      return yield* new ServerNotStarted({ reason: `cannot listen on ${bind}:${port}: ${reason}` })
  }
  return yield* new PortTaken({ ports: ports ? portsLabel(ports) : "0" })
})

/** Becomes the data directory's server, and says where to find it. */
export const start = Effect.fn(function* (options: ServerOptions, onEvicted: () => void) {
  const serverFolder = yield* ServerFolder
  const lock = yield* takeLock(onEvicted)
  yield* (yield* QuickFixes).recoverAll
  const last = yield* serverFolder.record
  const server = yield* listen(options, last?.port)
  const record: ServerRecord = {
    pid: process.pid,
    bind: options.bind,
    port: server.address._tag === "TcpAddress" ? server.address.port : 0,
    lock,
    build: (yield* Installation).build,
    ownerKey: last?.ownerKey ?? randomBytes(24).toString("base64url")
  }
  yield* server.serve(Effect.provideService(app, Access, { ownerKey: record.ownerKey, hostNames: options.hostNames }))
  yield* serverFolder.publish(record)
  yield* (yield* Tailnet).resume
  return record
})
