import { once } from "node:events"
import type { Server } from "node:http"
import type { AddressInfo } from "node:net"
import * as Effect from "effect/Effect"
import { NotLive } from "../../domain/errors/liveApp.ts"
import { systemReason } from "../../domain/errors/reason.ts"
import { ServerNotStarted } from "../../domain/errors/server.ts"
import { hostNameOf, isOwnRequest, LOOPBACK } from "../../domain/machine/network.ts"
import { BRIDGE_FILE } from "../../domain/protocol/frameProtocol.ts"
import { APP_HOSTS, appAddress } from "../../domain/protocol/liveApp.ts"
import type { Review } from "../../domain/review/review.ts"
import { kindOf } from "../../domain/review/subjectKinds.ts"
import type { ReviewId } from "../../domain/text/ids.ts"
import { sha256 } from "../../services/files.ts"
import { Reviews } from "../../services/store/Reviews.ts"
import { builtFile } from "./pageRoutes.ts"

interface Proxy {
  readonly port: number
  readonly framedBy: Set<string>
  readonly users: Set<ReviewId>
}

/** The same for an app in every review and after a restart, so that it keeps its storage and its open connections. */
const usualPort = (upstream: URL): number => 20000 + (Number.parseInt(sha256(upstream.origin).slice(0, 6), 16) % 12000)

const listen = (server: Server, port: number) =>
  Effect.tryPromise({
    try: () => once(server.listen(port, LOOPBACK), "listening"),
    catch: (cause) => new ServerNotStarted({ reason: `cannot listen for the app: ${systemReason(cause)}` })
  })

/** A proxy for each live app that a tab shows. Its port makes it an origin apart from the review page's. */
export class AppProxies extends Effect.Service<AppProxies>()("AppProxies", {
  effect: Effect.gen(function* () {
    const running = new Map<string, Proxy>()
    const reviews = yield* Reviews
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)

    const start = Effect.fn(function* (upstream: URL, id: ReviewId) {
      const { createProxy } = yield* Effect.promise(() => import("./appProxy.lazy.ts"))
      const [framedBy, users] = [new Set<string>(), new Set([id])]
      const server = createProxy({
        upstream,
        bridge: yield* builtFile(BRIDGE_FILE),
        isAllowed: ({ host, origin }) => isOwnRequest({ host, origin }, []),
        framedBy: () => [...framedBy]
      })
      yield* Effect.orElse(listen(server, usualPort(upstream)), () => listen(server, 0))
      const proxy = { port: (server.address() as AddressInfo).port, framedBy, users }
      running.set(upstream.origin, proxy)

      const allForgotten = Effect.map(
        Effect.exists(users, (user) => Effect.isSuccess(reviews.get(user))),
        (remains) => (remains ? undefined : true)
      )
      const stop = (): void => {
        running.delete(upstream.origin)
        server.close().closeAllConnections()
      }
      yield* reviews
        .watch((changed) => users.has(changed), allForgotten)
        .pipe(Effect.map(stop), Effect.interruptible, Effect.forkDaemon)
      return proxy
    })

    /** The origin at which the review page on `pageHost` finds its app. */
    const originFor = Effect.fn(function* ({ id, subject }: Review, pageHost: string) {
      const upstream = kindOf(subject).isLive ? appAddress(String(subject.target)) : undefined
      const name = hostNameOf(pageHost) ?? ""
      if (!upstream) return yield* new NotLive({ reason: "address" })
      if (!APP_HOSTS.includes(name)) return yield* new NotLive({ reason: "remote" })
      const proxy = running.get(upstream.origin) ?? (yield* start(upstream, id))
      proxy.users.add(id)
      proxy.framedBy.add(`http://${pageHost}`)
      // Under the page's own host name the frame is no third party, so the app's cookies work.
      return `http://${name}:${proxy.port}`
    }, oneAtATime)

    return { originFor }
  })
}) {}
