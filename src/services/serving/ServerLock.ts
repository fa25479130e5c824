import { randomBytes } from "node:crypto"
import * as Net from "node:net"
import { FileSystem } from "@effect/platform/FileSystem"
import { Path } from "@effect/platform/Path"
import * as Effect from "effect/Effect"
import { systemReason } from "../../domain/errors/reason.ts"
import { ServerNotStarted } from "../../domain/errors/server.ts"
import { sha256 } from "../files.ts"
import { ServerFolder } from "./ServerFolder.ts"

const LONGEST_SOCKET_PATH = 100

/**
 * Keeps a data directory to one server. The lock is a listening socket, so it dies with its process and can never be
 * stale, and it is a file, so it is seen from a sandbox that has its own network. Each candidate listens on a name of
 * its own and then looks for the others: of two that start together, at least one sees the other.
 */
export class ServerLock extends Effect.Service<ServerLock>()("ServerLock", {
  effect: Effect.gen(function* () {
    const fs = yield* FileSystem
    const path = yield* Path
    const { folder } = yield* ServerFolder
    const isWindows = process.platform === "win32"

    const at = <A>(name: string, use: (address: string) => A): A => {
      const address = path.join(folder, name)
      if (isWindows) return use(`\\\\.\\pipe\\plannotator-${sha256(folder.toLowerCase())}`)
      if (Buffer.byteLength(address) <= LONGEST_SOCKET_PATH) return use(address)
      // The system cuts longer addresses short. Binding and connecting are synchronous, so nothing sees this detour.
      const before = process.cwd()
      process.chdir(folder)
      try {
        return use(name)
      } finally {
        process.chdir(before)
      }
    }

    const isHeld = (name: string): Effect.Effect<boolean> =>
      Effect.async((resume) => {
        const socket = at(name, (address) => Net.connect(address))
        socket.on("connect", () => {
          socket.destroy()
          resume(Effect.succeed(true))
        })
        // Any other error, such as a sandbox's refusal, is no proof that the holder is gone.
        socket.on("error", ({ code }: NodeJS.ErrnoException) =>
          resume(Effect.succeed(code !== "ECONNREFUSED" && code !== "ENOENT"))
        )
      })

    /** Asks the holder to exit, and returns when it has. */
    const evict = (name: string): Effect.Effect<void> =>
      Effect.async((resume) => {
        const socket = at(name, (address) => Net.connect(address))
        socket.on("error", () => {}).on("close", () => resume(Effect.void))
        socket.resume().write("exit")
        return Effect.sync(() => socket.destroy())
      })

    const listen = (name: string, onEvicted: () => void) =>
      Effect.async<Net.Server | undefined, ServerNotStarted>((resume) => {
        const server = Net.createServer((socket) => socket.on("error", () => {}).on("data", onEvicted))
        server.on("listening", () => resume(Effect.succeed(server)))
        server.on("error", (error: NodeJS.ErrnoException) =>
          resume(
            error.code === "EADDRINUSE"
              ? Effect.succeed(undefined)
              : new ServerNotStarted({ reason: `${folder}: ${systemReason(error)}` })
          )
        )
        at(name, (address) => server.listen(address))
      })

    /** Takes the lock for the life of this process and gives its name, or nothing if there is a rival. */
    const tryTake = Effect.fn("ServerLock.tryTake")(function* (onEvicted: () => void) {
      const name = `${randomBytes(4).toString("hex")}.sock`
      const server = yield* listen(name, onEvicted)
      if (!server) return undefined
      const names = yield* Effect.mapError(
        fs.readDirectory(folder),
        (error) => new ServerNotStarted({ reason: systemReason(error) })
      )
      const others = names.filter((other) => other.endsWith(".sock") && other !== name)
      const hasRival = yield* Effect.exists(others, isHeld)
      if (hasRival) server.close()
      yield* Effect.forEach(hasRival ? [name] : others, (dead) => Effect.ignore(fs.remove(path.join(folder, dead))))
      return hasRival ? undefined : name
    })

    return { isHeld, evict, tryTake }
  })
}) {}
